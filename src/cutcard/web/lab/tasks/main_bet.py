"""The main bet's figures: at once for an ordinary game, and as a long job with multiplier cards."""

from dataclasses import replace

from cutcard.house.memo import Memo
from cutcard.maths.main_bet.analysis import MainBet, analyse_main_bet
from cutcard.maths.work import Work
from cutcard.reports.par_sheet.method import method, statistics
from cutcard.rules.game import MAIN, Game
from cutcard.studies.exposure.largest_win import largest_win
from cutcard.web.lab.asks import AboutDraft, Answer, Draft
from cutcard.web.lab.cost import check_cost
from cutcard.web.lab.tasks.fragments import fragment
from cutcard.web.lab.tasks.headline import Headline, figures_answer
from cutcard.web.lab.tasks.stamps import figures_stamp

_SOLVED: Memo[str, MainBet] = Memo(64)


def warm_up(_: None, work: Work) -> Answer:
    """Loads the kernels, or compiles them if nothing has yet."""
    draft = Draft(name="game.toml", source="decks = 1\nmax_split_hands = 2")
    return figures(AboutDraft(draft=draft), work)


def figures(ask: AboutDraft, work: Work) -> Answer:
    game = ask.draft.rules().game
    check_cost(game)
    if game.multipliers:
        return figures_answer(None, fragment("main_bet", main=None))
    return _answer(game, work)


def solve(ask: AboutDraft, work: Work) -> Answer:
    return _answer(ask.draft.rules().game, work)


def _answer(game: Game, work: Work) -> Answer:
    main = solved(game, work)
    notes = list(method(main))
    detail = fragment("main_bet", main=main, statistics=statistics(main), notes=notes)
    return figures_answer(headline_of(game, work), detail)


def solved(game: Game, work: Work) -> MainBet:
    def tell(what: str, done: int, total: int) -> None:
        work.tell(what.replace("Solving", "Solving each kind of round in turn:", 1), done, total)

    stamp, told = figures_stamp(game, MAIN), replace(work, progress=tell)
    return _SOLVED.get(stamp) or _SOLVED.keep(stamp, analyse_main_bet(game, None, told))


def headline_of(game: Game, work: Work) -> Headline:
    main, most = solved(game, work), largest_win(game, None, ())
    how = "The best round" if most.reached_by else "An upper bound"
    # Not beside the RTP, which counts doubles and splits as stakes and so is not 100% less this.
    edge, spread = main.returns.house_edge, main.standard_deviation
    errors = {
        "edge": main.returns.ev_error,
        "hit_rate": main.outcome_errors.win,
        "volatility": main.standard_deviation_error,
    }
    hit_rate, top_prize = main.outcomes.win, most.main.profit
    return Headline(edge, "Of the opening bet", hit_rate, spread, top_prize, how, errors)
