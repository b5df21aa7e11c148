"""The odds that casinos print, and what it costs a pay table to stray from the present one.

Costs are on one scale, on which doubling or halving one line's odds costs about a half.
"""

from math import log

from cutcard.rules.odds import MAX_ODDS

TOLERANCE = 0.001  # An edge this near the target, a tenth of a point, hits it.
MISS_COST = 0.15  # Of missing by all of the tolerance.
BEYOND_COST = 1_000.0  # Of each tolerance beyond that: so much that the nearest table wins.
CHANGE_COST = 0.05  # Of changing a line at all.
TOP_WEIGHT = 1.0  # Of going above the present top prize, which is the house's exposure.
WEAK_COST = 50.0  # Of each up-card on which a bet placed after the deal favours the player.
GAP_WEIGHT = 0.5  # Of a change in the ratio of neighbouring lines, beside a change in one line.


def _scaled(*leading: int) -> list[float]:
    return [first * 10**power for first in leading for power in range(1, 6)]


_BY_COST: dict[float, list[float]] = {
    0.8: [*range(21, 30), 3.5, 4.5, 7.5],
    0.45: [13, 17, 19, 1.5, 2.5, *_scaled(70, 90)],
    0.25: [11, 14, 16, 18, 45, 55, 65, 70, 90, 175, 350, 450],
    0.08: [12, 35, 60, 80, 125, *_scaled(60, 80)],
    0.0: [*range(1, 11), 15, 20, 25, 30, 40, 50, 75, *_scaled(10, 15, 20, 25, 30, 40, 50, 75)],
}
# Each rung, to 1, and the cost of its being less round than others.
RUNGS = {
    float(odds): cost for cost, rungs in _BY_COST.items() for odds in rungs if odds <= MAX_ODDS
}


def move(present: float, odds: float) -> float:
    return log(odds / present)


def line_cost(present: float, odds: float, present_top: float) -> float:
    if odds == present:
        return 0.0
    square = move(present, odds) ** 2
    # The fourth power spreads a large change over several lines.
    cost = CHANGE_COST + RUNGS.get(odds, 0.0) + square + square**2 / 4
    return cost + TOP_WEIGHT * max(move(present_top, odds), 0) ** 2
