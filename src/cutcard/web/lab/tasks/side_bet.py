"""A side bet's figures."""

from cutcard.maths.side_bets.analysis import SideBetOdds, side_bet_odds, side_bet_of
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.rules.game import MAIN, Game
from cutcard.studies.paytables.pricing import counted_chances
from cutcard.web.lab.asks import AboutBet, Answer, Draft
from cutcard.web.lab.cost import check_cost
from cutcard.web.lab.tasks.fragments import fragment
from cutcard.web.lab.tasks.headline import Headline, figures_answer


def warm_up(_: None, __: Work) -> Answer:
    return figures_answer(None, "")


def figures(ask: AboutBet, _: Work) -> Answer:
    odds = odds_of(ask.draft.rules().game, ask.bet)
    return figures_answer(Headline.of(odds.returns), fragment("side_bet", odds=odds))


def vet(about: tuple[Draft, str], _: Work) -> Answer:
    """Refuses a draft that is too costly to analyse for one of its bets."""
    draft, bet = about
    game = draft.rules().game
    check_cost(game)
    if bet != MAIN:
        odds_of(game, bet)
    return {}


def odds_of(game: Game, id: str) -> SideBetOdds:
    bet = side_bet_of(game, id)
    try:
        return side_bet_odds(game, id, counted_chances(game, bet))
    except CutcardError as error:  # The analyser has that one reason to refuse a valid bet.
        raise Refusal("too-costly", str(error)) from None
