"""Adds up the chances of many ways to draw cards, for many shoes at once."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.jit import kernel, kernel_part
from cutcard.maths.side_bets.line_matcher import Cards
from cutcard.rules.cards import DECK

_BLOCK = 64  # Shoes worked on side by side.


class Drawn(NamedTuple):
    """So many cards in a row, from among the copies of these, once some of them have gone."""

    among: Cards
    gone: int
    cards: int


Deal = tuple[Drawn, ...]


class _Deals(NamedTuple):
    drawn: Ints  # [row]: a pile, the cards gone from it, and the cards drawn.
    rows: Ints  # Of `drawn`, deal after deal.
    starts: Ints  # [deal]: in `rows`.
    size: Ints  # [deal]
    weight: Floats  # [deal]


class _Workspace(NamedTuple):
    """For one block of shoes, which are the last axis."""

    ways: Floats  # [row of `drawn`]
    one_order: Floats  # [n]: the chance of n given cards, in order.
    chance: Floats


def pile_of(cards: Cards) -> Floats:
    """[card]: 1 for these, and 0 for the rest of the deck."""
    return np.array([card in cards for card in DECK], float)


class WeightedDeals:
    def __init__(self, weights: Mapping[Deal, float]) -> None:
        rows = {each: None for deal in weights for each in deal}
        row_of = {each: row for row, each in enumerate(rows)}
        piles = list(dict.fromkeys([DECK, *(each.among for each in rows)]))
        self._piles = np.array([pile_of(cards) for cards in piles])
        self._deals = _Deals(
            drawn=np.array([(piles.index(among), gone, cards) for among, gone, cards in rows]),
            rows=np.array([row_of[each] for deal in weights for each in deal]),
            starts=np.cumsum([0, *map(len, weights)]),
            size=np.array([sum(each.cards for each in deal) for deal in weights]),
            weight=np.array(list(weights.values()), float),
        )
        self.cost = len(self._deals.rows)  # Multiplications a shoe.

    def total(self, shoes: Floats) -> Floats:
        """[shoe]: each deal's weight times its chance. A shoe is its copies of each card."""
        blocks = -(-len(shoes) // _BLOCK)
        filled = np.pad(shoes, ((0, blocks * _BLOCK - len(shoes)), (0, 0)))
        piles = self._piles @ filled.reshape(blocks, _BLOCK, len(DECK)).transpose(0, 2, 1)
        work = _Workspace(
            aligned(len(self._deals.drawn), _BLOCK),
            aligned(self._deals.size.max() + 1, _BLOCK),
            aligned(_BLOCK),
        )
        totals = np.zeros((blocks, _BLOCK))
        _add_up(self._deals, piles, totals, work)
        return totals.ravel()[: len(shoes)]


@kernel
def _add_up(deals: _Deals, piles: Floats, totals: Floats, work: _Workspace) -> None:
    chance = work.chance
    for block in range(len(totals)):
        _count_ways(deals, piles[block], work)
        total = totals[block]
        for deal in range(len(deals.size)):
            one_order, weight = work.one_order[deals.size[deal]], deals.weight[deal]
            for shoe in range(len(chance)):
                chance[shoe] = weight * one_order[shoe]
            for place in range(deals.starts[deal], deals.starts[deal + 1]):
                ways = work.ways[deals.rows[place]]
                for shoe in range(len(chance)):
                    chance[shoe] *= ways[shoe]
            for shoe in range(len(chance)):
                total[shoe] += chance[shoe]


@kernel_part
def _count_ways(deals: _Deals, piles: Floats, work: _Workspace) -> None:
    """The first pile is the whole shoe."""
    work.one_order.fill(1.0)
    for cards in range(1, len(work.one_order)):
        for shoe in range(_BLOCK):
            left = max(piles[0, shoe] - cards + 1, 1.0)
            work.one_order[cards, shoe] = work.one_order[cards - 1, shoe] / left
    work.ways.fill(1.0)
    for row in range(len(deals.drawn)):
        pile, gone, cards = deals.drawn[row, 0], deals.drawn[row, 1], deals.drawn[row, 2]
        for taken in range(gone, gone + cards):
            for shoe in range(_BLOCK):
                work.ways[row, shoe] *= piles[pile, shoe] - taken
