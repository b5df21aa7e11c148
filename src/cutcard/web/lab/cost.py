"""The limit on how much solving a game's multiplier cards may ask for."""

from cutcard.maths.reveals.cost import RESPLITS, cost_of
from cutcard.rules.errors import Refusal
from cutcard.rules.game import Game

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
