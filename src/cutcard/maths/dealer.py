"""How the dealer's hand ends, for many shoes at once.

The chance of drawing some cards in one order is a product of falling factorials, and is the same
for every order. So each finished hand is listed once, with the number of orders in which the dealer
can reach it from each start. The outcome with the most hands is what is left over.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.compiled.dealer_hands import DealerHands
from cutcard.maths.hands import CARD_KEYS, VALUES, counts_of
from cutcard.maths.jit import kernel, kernel_part

_LONGEST_HAND = 13  # Six aces, a five and six more, where soft 17 is hit.
_MOST_VALUES = 6  # Five different values make 15 at least, so only one more card can follow.
_BLOCK = 64  # Shoes worked on side by side.


class _Hands(NamedTuple):
    factors: Ints  # [hand, _MOST_VALUES]: rows of `ways`; a value that it lacks gives a 1.
    size: Ints


class _Finished(NamedTuple):
    hands: _Hands
    outcome: Ints
    orders: Floats  # [hand, start]
    starts: _Hands
    left_over: int


class _Workspace(NamedTuple):
    """For one block of shoes, which are the last axis."""

    left: Floats  # [value]: how many cards of it, and last how many in all.
    ways: Floats  # [n * VALUES + value]: to draw n cards of the value, in order.
    one_order: Floats  # [n]: the chance of n given cards, in order.
    chance: Floats
    with_start: Floats  # [start, outcome]: the chance of both together.


def dealer_odds(dealer: DealerHands, shoes: Ints, starts: Sequence[int]) -> Floats:
    """[start, shoe, outcome]. A shoe is its value counts before the start is taken from it."""
    outcomes, orders = len(dealer.examples), dealer.orders[:, list(starts)]
    left_over = int(np.bincount(dealer.outcome).argmax())
    listed = np.flatnonzero((dealer.outcome != left_over) & orders.any(axis=1))
    # Neighbours then read and write the same rows, which stay in the processor's nearest cache.
    listed = listed[np.lexsort((dealer.keys[listed], dealer.outcome[listed]))]
    showing = CARD_KEYS[np.array(dealer.starts)[list(starts)]].sum(axis=1)
    finished = _Finished(
        _hands(dealer.keys[listed]),
        dealer.outcome[listed],
        np.ascontiguousarray(orders[listed]),
        _hands(showing),
        left_over,
    )
    odds = aligned(len(starts), len(shoes), outcomes)
    work = _Workspace(
        left=aligned(VALUES + 1, _BLOCK),
        ways=aligned((_LONGEST_HAND + 1) * VALUES, _BLOCK),
        one_order=aligned(_LONGEST_HAND + 1, _BLOCK),
        chance=aligned(_BLOCK),
        with_start=aligned(len(starts), outcomes, _BLOCK),
    )
    work.left[:] = work.ways[:] = work.one_order[:] = 1
    _fill_odds(finished, np.maximum(shoes, 0).astype(np.float64), odds, work)
    return odds


def _hands(keys: Ints) -> _Hands:
    counts = counts_of(keys)
    values = np.argsort(-counts)[:, :_MOST_VALUES]
    return _Hands(np.take_along_axis(counts, values, axis=1) * VALUES + values, counts.sum(axis=1))


@kernel
def _fill_odds(finished: _Finished, shoes: Floats, odds: Floats, work: _Workspace) -> None:
    for first in range(0, len(shoes), _BLOCK):
        block = shoes[first : first + _BLOCK]
        _count_ways(block, work)
        _add_up_hands(finished, work)
        for start in range(len(odds)):
            _weigh(finished.starts, start, work)
            for shoe in range(len(block)):
                found = odds[start, first + shoe]
                given_start = 1 / work.chance[shoe] if work.chance[shoe] else 0.0
                left_over = 1.0 if given_start else 0.0
                for outcome in range(len(found)):
                    found[outcome] = work.with_start[start, outcome, shoe] * given_start
                    left_over -= found[outcome]
                found[finished.left_over] = max(left_over, 0.0)


@kernel_part
def _count_ways(shoes: Floats, work: _Workspace) -> None:
    ways, one_order, left = work.ways, work.one_order, work.left
    for shoe in range(len(shoes)):
        left[VALUES, shoe] = shoes[shoe].sum()
        for value in range(VALUES):
            left[value, shoe] = shoes[shoe, value]
    for drawn in range(_LONGEST_HAND):
        for shoe in range(_BLOCK):
            one_order[drawn + 1, shoe] = one_order[drawn, shoe] / max(left[VALUES, shoe] - drawn, 1)
        for value in range(VALUES):
            row = drawn * VALUES + value
            for shoe in range(_BLOCK):
                ways[row + VALUES, shoe] = ways[row, shoe] * (left[value, shoe] - drawn)


@kernel_part
def _add_up_hands(finished: _Finished, work: _Workspace) -> None:
    work.with_start.fill(0.0)
    for hand, outcome in enumerate(finished.outcome):
        _weigh(finished.hands, hand, work)
        for start in range(finished.orders.shape[1]):
            orders = finished.orders[hand, start]
            if orders:
                for shoe in range(_BLOCK):
                    work.with_start[start, outcome, shoe] += orders * work.chance[shoe]


@kernel_part
def _weigh(hands: _Hands, hand: int, work: _Workspace) -> None:
    """Sets `work.chance` to that of the hand's cards in one order."""
    rows, size, ways = hands.factors[hand], hands.size[hand], work.ways
    a, b, c, d, e, f = rows[0], rows[1], rows[2], rows[3], rows[4], rows[5]
    for shoe in range(_BLOCK):
        half = ways[a, shoe] * ways[b, shoe] * ways[c, shoe] * work.one_order[size, shoe]
        work.chance[shoe] = half * ways[d, shoe] * ways[e, shoe] * ways[f, shoe]
