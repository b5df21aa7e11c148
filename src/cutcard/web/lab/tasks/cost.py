"""Refuses a draft that is too costly to analyse, for its multiplier cards or for a side bet."""

from cutcard.maths.reveals.cost import RESPLITS, cost_of
from cutcard.maths.side_bets.analysis import SideBetOdds, side_bet_of
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.rules.game import MAIN, Game
from cutcard.studies.side_bets.pricing import price_side_bet
from cutcard.web.lab.bodies import BetBody, CompareBody, DraftBody, FloorBody
from cutcard.web.lab.tasks.answers import Answer

MOST_COST = 500


def check_cost(game: Game) -> None:
    kinds = game.multipliers.drawn_rounds if game.multipliers else []
    resplits = game.max_split_hands > 2
    cost = sum(cost_of(game, kind.cards) for kind in kinds)
    if cost > MOST_COST:
        raise Refusal(
            "too-costly",
            f"these multiplier cards are too costly to analyse: they count {cost:,}, and the lab's "
            f"limit is {MOST_COST}. A kind of round counts 2 for one card, and twice as much for "
            f"each card more; resplits multiply the sum by {RESPLITS}. Show fewer cards, have "
            f"fewer kinds of round{', or allow only one split' if resplits else ''}",
        )


def check(body: DraftBody, _: Work) -> Answer:
    game = body.game()
    check_cost(game)
    if isinstance(body, CompareBody):
        check_cost(body.other.rules().game)
    if isinstance(body, BetBody) and body.bet != MAIN:
        odds_of(game, body.bet)
    return {}


def check_floor(body: FloorBody, _: Work) -> Answer:
    table = body.form.table(body.game())
    body.form.typed_result(table)
    check_cost(table.game)
    for id in table.bets.keys() - {MAIN}:
        odds_of(table.game, id)
    return {}


def odds_of(game: Game, id: str) -> SideBetOdds:
    side_bet_of(game, id)
    try:
        return price_side_bet(game, id)
    except CutcardError as error:  # The analyser has that one reason to refuse a valid bet.
        raise Refusal("too-costly", str(error)) from None
