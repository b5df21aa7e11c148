"""How the dealer's hand ends, for many shoes at once.

The chance of drawing some cards in one order is a product of falling factorials, and is the same
for every order. So each finished hand is listed once, with the number of orders in which the dealer
can reach it from each up-card. Long busts, which are the most numerous, are what is left over.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.hands import CARD_KEYS, VALUES, by_total, counts_of, totals_of
from cutcard.maths.jit import kernel, kernel_part
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.game import DEALER_STANDS_ON, Game

OUTCOME_NAMES = ("17", "18", "19", "20", "21", "bust on 3 cards", "bust on more", "blackjack")
OUTCOMES = len(OUTCOME_NAMES)
THREE_CARD_BUST, LONGER_BUST, DEALER_BLACKJACK = 5, 6, 7

_LONGEST_HAND = 13  # Six aces, a five and six more, where soft 17 is hit.
_MOST_VALUES = 6  # Five different values make 15 at least, so only one more card can follow.
_BLOCK = 128  # Shoes worked on side by side.


class _FinishedHands(NamedTuple):
    upcards: Ints
    factors: Ints  # [hand, _MOST_VALUES]: rows of `ways`; a value that it lacks gives a 1.
    size: Ints
    outcome: Ints
    orders: Floats  # [hand, up-card]


class _Workspace(NamedTuple):
    """For one block of shoes, which are the last axis."""

    ways: Floats  # [n * VALUES + value]: to draw n cards of the value, in order.
    one_order: Floats  # [n]: the chance of n given cards, in order.
    chance: Floats
    with_upcard: Floats  # [up-card, outcome]: the chance of both together.


def dealer_odds(game: Game, shoes: Ints, upcards: Sequence[int]) -> Floats:
    """[shoe, up-card, outcome]. A shoe is its value counts before the up-card is taken from it."""
    odds = np.empty((len(shoes), len(upcards), OUTCOMES))
    work = _Workspace(
        ways=aligned((_LONGEST_HAND + 1) * VALUES, _BLOCK),
        one_order=aligned(_LONGEST_HAND + 1, _BLOCK),
        chance=aligned(_BLOCK),
        with_upcard=aligned(len(upcards), OUTCOMES, _BLOCK),
    )
    work.ways[:] = work.one_order[:] = 1
    _fill_odds(
        _finished_hands(game, np.array(upcards)),
        np.maximum(shoes, 0).astype(np.float64),
        odds,
        work,
    )
    return odds


def _finished_hands(game: Game, upcards: Ints) -> _FinishedHands:
    draws = by_total(game.dealer_draws_on)
    keys, orders = CARD_KEYS[upcards], np.eye(len(upcards))
    finished_keys, finished_orders = [], []
    while len(keys):
        keys, place = np.unique(keys[:, None] + CARD_KEYS, return_inverse=True)
        earlier, orders = orders, np.zeros((len(keys), len(upcards)))
        for value in range(VALUES):
            orders[place[:, value]] += earlier
        total, soft = totals_of(counts_of(keys))
        goes_on = draws[soft, total]
        finished_keys.append(keys[~goes_on])
        finished_orders.append(orders[~goes_on])
        keys, orders = keys[goes_on], orders[goes_on]
    counts = counts_of(np.concatenate(finished_keys))
    size, total = counts.sum(axis=1), totals_of(counts)[0]
    outcome = np.select(
        [(total == BLACKJACK) & (size == 2), total <= BLACKJACK, size == 3],
        [DEALER_BLACKJACK, total - DEALER_STANDS_ON, THREE_CARD_BUST],
        LONGER_BUST,
    )
    values = np.argsort(-counts)[:, :_MOST_VALUES]
    factors = np.take_along_axis(counts, values, axis=1) * VALUES + values
    columns = factors, size, outcome, np.concatenate(finished_orders)
    return _FinishedHands(upcards, *(column[outcome != LONGER_BUST] for column in columns))


@kernel
def _fill_odds(hands: _FinishedHands, shoes: Floats, odds: Floats, work: _Workspace) -> None:
    for start in range(0, len(shoes), _BLOCK):
        block = shoes[start : start + _BLOCK]
        _count_ways(block, work)
        _add_up_hands(hands, work)
        for shoe in range(len(block)):
            cards = block[shoe].sum()
            for up, value in enumerate(hands.upcards):
                given_up = cards / block[shoe, value] if block[shoe, value] else 0.0
                left_over = 1.0 if given_up else 0.0
                for outcome in range(OUTCOMES):
                    odds[start + shoe, up, outcome] = work.with_upcard[up, outcome, shoe] * given_up
                    left_over -= odds[start + shoe, up, outcome]
                odds[start + shoe, up, LONGER_BUST] = max(left_over, 0.0)


@kernel_part
def _count_ways(shoes: Floats, work: _Workspace) -> None:
    for shoe in range(len(shoes)):
        cards = shoes[shoe].sum()
        for drawn in range(_LONGEST_HAND):
            work.one_order[drawn + 1, shoe] = work.one_order[drawn, shoe] / (cards - drawn)
            for value in range(VALUES):
                row, left = drawn * VALUES + value, shoes[shoe, value] - drawn
                work.ways[row + VALUES, shoe] = work.ways[row, shoe] * left


@kernel_part
def _add_up_hands(hands: _FinishedHands, work: _Workspace) -> None:
    work.with_upcard.fill(0.0)
    for hand in range(len(hands.size)):
        rows, ways = hands.factors[hand], work.ways
        a, b, c, d, e, f = rows[0], rows[1], rows[2], rows[3], rows[4], rows[5]
        size, outcome = hands.size[hand], hands.outcome[hand]
        for shoe in range(_BLOCK):
            half = ways[a, shoe] * ways[b, shoe] * ways[c, shoe] * work.one_order[size, shoe]
            work.chance[shoe] = half * ways[d, shoe] * ways[e, shoe] * ways[f, shoe]
        for up in range(len(hands.upcards)):
            orders = hands.orders[hand, up]
            if orders:
                for shoe in range(_BLOCK):
                    work.with_upcard[up, outcome, shoe] += orders * work.chance[shoe]
