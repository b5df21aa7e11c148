"""How much work a game's multiplier cards are, known before any of it is done."""

from math import ceil

from cutcard.maths.reveals.shapes import Draw
from cutcard.rules.game import Game

SHAPES_A_BATCH, SAMPLED_LANES, OUTCOME_SAMPLES = 64, 8, 24
RESPLITS = 6  # About how much longer a reveal takes to solve with them.

_QUICK_SHAPES, _QUICK_REVEALS = 250, 25_000
# Sampling stops by cost and not by the clock, so that one rule file always gives one answer.
_MOST_SAMPLED_COST, _MOST_SAMPLED_SHAPES = 49_152, 4096  # About three minutes of one core.
_SECONDS_A_SHAPE, _SECONDS_A_LANE = 3e-3, 5e-5  # For each unit of cost, on a desktop's core.
_FORMS_SAVE = 4  # About how much quicker a lane is by linear forms, which resplits rule out.


def cost_of(game: Game, cards: int) -> int:
    """Of solving one reveal. Each card shown doubles it."""
    return (1 << cards) * (RESPLITS if game.max_split_hands > 2 else 1)


def is_quick(draw: Draw) -> bool:
    """Whether it has so few reveals that they are always enumerated."""
    return draw.count_reveals() <= _QUICK_REVEALS and len(draw.shapes()) <= _QUICK_SHAPES


def most_sampled_shapes(game: Game, draw: Draw) -> int:
    shapes = min(_MOST_SAMPLED_COST / cost_of(game, draw.cards), _MOST_SAMPLED_SHAPES)
    return SHAPES_A_BATCH * ceil(shapes / SHAPES_A_BATCH)


def least_seconds(game: Game, exact: bool) -> float:
    """Roughly, for one core to analyse the whole game if the first sample of each kind will do."""
    if not (multipliers := game.multipliers):
        return 0
    draws = [Draw.of(multipliers, kind, game.deck) for kind in multipliers.drawn_rounds]
    return sum(_seconds(game, draw, exact) for draw in draws)


def _seconds(game: Game, draw: Draw, exact: bool) -> float:
    shapes, lanes = SHAPES_A_BATCH, SHAPES_A_BATCH * SAMPLED_LANES
    if exact or is_quick(draw):
        shapes = len(draw.shapes())
        lanes = draw.count_reveals() // (1 if game.max_split_hands > 2 else _FORMS_SAVE)
    at_unit_cost = (shapes + OUTCOME_SAMPLES) * _SECONDS_A_SHAPE + lanes * _SECONDS_A_LANE
    return cost_of(game, draw.cards) * at_unit_cost
