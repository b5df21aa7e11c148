"""The main bet's figures: at once for most games, and as a long job for the rest."""

from dataclasses import replace

from cachetools import LRUCache, cached

from cutcard.maths.compiled.tables import compiled
from cutcard.maths.main_bet.analysis import MainBet, analyse_main_bet
from cutcard.maths.reveals.cost import cost_of
from cutcard.maths.work import Work
from cutcard.reports.main_bet import method, statistics
from cutcard.reports.rule_worth import notes, points
from cutcard.rules.game import MAIN, Game
from cutcard.studies.exposure.largest_win import largest_win
from cutcard.studies.rule_worth import rule_worths
from cutcard.web.lab.bodies import Draft, DraftBody
from cutcard.web.lab.tasks.answers import Answer, Headline, figures_answer, figures_stamp, fragment
from cutcard.web.lab.tasks.cost import check_cost
from cutcard.web.lab.tasks.differences import rule_in_words

_MOST_AT_ONCE = 2e8  # Of the size in `is_long`: some seconds, and ten times an ordinary game's.


def warm_up(_: None, work: Work) -> Answer:
    """Loads the kernels, or compiles them if nothing has yet."""
    draft = Draft(name="game.toml", source="decks = 1\nmax_split_hands = 2")
    return figures(DraftBody(draft=draft), work)


def is_long(game: Game) -> bool:
    """Tests of suits add hands, and kinds of card, each pair of which is split separately."""
    if game.multipliers:
        return True
    tables = compiled(game)
    size = len(tables.hands.keys) * len(tables.dealer.starts) * len(tables.values) ** 2
    return size * cost_of(game, 0) > _MOST_AT_ONCE


def figures(body: DraftBody, work: Work) -> Answer:
    game = body.game()
    check_cost(game)
    if is_long(game):
        return figures_answer(None, fragment("main_bet", main=None, game=game))
    return solve(body, work)


def solve(body: DraftBody, work: Work) -> Answer:
    game = body.game()
    main = solved(game, work)
    detail = fragment("main_bet", main=main, statistics=statistics(main), notes=list(method(main)))
    return figures_answer(headline_of(game, work), detail)


def worth(body: DraftBody, work: Work) -> Answer:
    game = body.game()
    found = rule_worths(game, solved(game, work).returns, None, work)
    in_words = [rule_in_words(game, *each.rule) for each in found.rules]
    shown = {"found": found, "in_words": in_words, "points": points, "notes": list(notes(found))}
    return {"html": fragment("worth", **shown)}


@cached(LRUCache(64), key=lambda game, _: figures_stamp(game, MAIN))
def solved(game: Game, work: Work) -> MainBet:
    def tell(what: str, done: int, total: int) -> None:
        work.tell(what.replace("Solving", "Solving each kind of round in turn:", 1), done, total)

    return analyse_main_bet(game, None, replace(work, progress=tell))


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
