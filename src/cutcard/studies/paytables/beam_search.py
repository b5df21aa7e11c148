"""Chooses odds for a chain of lines, each paying no less than the last, to reach a return.

A beam search takes the lines from the commonest to the rarest. It keeps the partial tables with
the least lower bound on their final cost, which comes from relaxing the target with Lagrange
multipliers. It is exhaustive while the partial tables fit in the beam.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats
from cutcard.rules.odds import MAX_ODDS

_WORK = 18_000  # The width of the beam times the number of lines.
_SLOPES = 2.0 ** np.arange(-1, 20, 1.25)  # Up to the slope of BEYOND_COST.
_MULTIPLIERS = np.concatenate([-_SLOPES, [0], _SLOPES])

# What it costs a table to stray from the present one. Doubling a line's odds costs about 0.5.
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
# The odds that casinos print, to 1, and the cost of each for being less round than others.
RUNGS = {
    float(odds): cost for cost, rungs in _BY_COST.items() for odds in rungs if odds <= MAX_ODDS
}


@dataclass(frozen=True, slots=True)
class Link:
    present: float
    chance: float  # Of being the line that is paid.
    by_upcard: tuple[float, ...]  # The same, given each up-card, if it is seen before betting.
    choices: tuple[float, ...]  # Rising.
    above_last: bool  # Whether it must pay more than the link before, and not just as much.


def extremes(chain: Sequence[Link]) -> tuple[list[float], list[float]] | None:
    """The meanest odds and the most generous, if any are in order."""
    least: list[float] = []
    for link in chain:
        fits = [o for o in link.choices if not least or _follows(o, least[-1], link.above_last)]
        if not fits:
            return None
        least.append(fits[0])
    most = [chain[-1].choices[-1]]
    for link, higher in zip(chain[-2::-1], chain[:0:-1], strict=True):
        most.append(max(o for o in link.choices if _follows(most[-1], o, higher.above_last)))
    return least, most[::-1]


def _follows(odds: float, last: float, strictly: bool) -> bool:
    return odds > last if strictly else odds >= last


def search(
    chain: Sequence[Link], target: float, break_even: Sequence[float]
) -> list[tuple[float, list[float]]]:
    """Tables, the least costly first, each with how far its winnings are above the target.

    `break_even` is the winnings, given each up-card, above which the player has the edge.
    """
    top = max(link.present for link in chain)
    wins = [link.chance * np.array(link.choices) for link in chain]
    steps = [_steps(last, link, top) for last, link in zip([None, *chain], chain, strict=False)]
    bounds = _bounds(steps, wins)
    width = _WORK // len(chain)
    rungs = np.zeros(1, dtype=np.intp)
    costs, excess = np.zeros(1), np.array([-target])
    # The player's edge on each up-card, with the lines still to come at their present odds.
    now = sum(link.present * np.array(link.by_upcard) for link in chain)
    leads = now - np.array([break_even])
    trail = []
    for link, step, win, bound in zip(chain, steps, wins, bounds, strict=True):
        parents, next_rungs = np.nonzero(np.isfinite(step[rungs] + bound[0]))
        costs = costs[parents] + step[rungs[parents], next_rungs]
        rungs, excess = next_rungs, excess[parents] + win[next_rungs]
        if bound is bounds[-1]:
            to_come = miss_cost(excess)
        else:
            to_come = np.full(len(rungs), -np.inf)
            for multiplier, least in zip(_MULTIPLIERS, bound, strict=True):
                np.maximum(to_come, least[rungs] + multiplier * excess, out=to_come)
        raised = np.array(link.choices) - link.present
        leads = leads[parents] + np.outer(raised, link.by_upcard)[rungs]
        kept = _least(costs + to_come + WEAK_COST * np.count_nonzero(leads > 0, axis=1), width)
        rungs, costs, excess, leads = rungs[kept], costs[kept], excess[kept], leads[kept]
        trail.append((parents[kept], rungs))

    places = np.arange(len(rungs))
    columns = []
    for link, (parents, rungs) in zip(chain[::-1], trail[::-1], strict=True):
        columns.append([link.choices[rung] for rung in rungs[places].tolist()])
        places = parents[places]
    return list(zip(excess.tolist(), map(list, zip(*columns[::-1], strict=True)), strict=True))


def move(present: float, odds: float) -> float:
    return log(odds / present)


def line_cost(present: float, odds: float, present_top: float) -> float:
    if odds == present:
        return 0.0
    square = move(present, odds) ** 2
    # The fourth power spreads a large change over several lines.
    cost = CHANGE_COST + RUNGS.get(odds, 0.0) + square + square**2 / 4
    return cost + TOP_WEIGHT * max(move(present_top, odds), 0) ** 2


def miss_cost(excess: Floats) -> Floats:
    misses = np.abs(excess) / TOLERANCE
    return MISS_COST * np.minimum(misses, 1) + BEYOND_COST * np.maximum(misses - 1, 0)


def _least(scores: Floats, count: int) -> NDArray[np.intp]:
    some = np.argpartition(scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return some[np.argsort(scores[some], kind="stable")]


def _steps(last: Link | None, link: Link, top: float) -> Floats:
    """The cost of each choice for a link, by the choice for the link before."""
    own = np.array([[line_cost(link.present, odds, top) for odds in link.choices]])
    if last is None:
        return own
    before, after = (np.array([move(n.present, odds) for odds in n.choices]) for n in (last, link))
    rise = np.array(link.choices) - np.array(last.choices)[:, None]
    in_order = rise > 0 if link.above_last else rise >= 0
    return np.where(in_order, own + GAP_WEIGHT * (after - before[:, None]) ** 2, np.inf)


def _bounds(steps: list[Floats], wins: list[Floats]) -> list[Floats]:
    """After each link, by multiplier and choice: the least cost plus priced winnings to come."""
    free = np.maximum(np.abs(_MULTIPLIERS) * TOLERANCE - MISS_COST, 0)  # Within the tolerance.
    bounds = [np.zeros(len(wins[-1])) - free[:, None]]
    for step, win in zip(steps[:0:-1], wins[:0:-1], strict=True):
        ahead = bounds[-1] + _MULTIPLIERS[:, None] * win
        bounds.append((step[None] + ahead[:, None]).min(axis=2))
    return bounds[::-1]
