"""Hands as a count of each card value.

A value is an index: 0 for an ace, up to 9 for a ten-value card. A count of each value packs into
one integer, its key, so that adding a card is an addition.
"""

from collections.abc import Iterable

import numpy as np

from cutcard.maths.arrays import Ints
from cutcard.rules.cards import BLACKJACK, DECK, Card

VALUE_NAMES = "A23456789T"
VALUES = len(VALUE_NAMES)
ACE, TEN = 0, VALUES - 1
POINTS = np.arange(1, VALUES + 1)

_BITS = 5  # Enough for 21 aces and the other aces of a resplit.
_SHIFTS = _BITS * np.arange(VALUES)
CARD_KEYS = 1 << _SHIFTS


def value_of(card: Card) -> int:
    return card.points - 1


def value_counts(cards: Iterable[Card]) -> Ints:
    return np.bincount([value_of(card) for card in cards], minlength=VALUES).astype(np.int64)


CARD_VALUES = np.array([value_of(card) for card in DECK])
ONE_OF_EACH = [Card(f"{name}s") for name in VALUE_NAMES]


def counts_of(keys: Ints) -> Ints:
    return (keys[:, None] >> _SHIFTS) & ((1 << _BITS) - 1)


def totals_of(counts: Ints) -> tuple[Ints, Ints]:
    """Each hand's total, and 1 where it is soft."""
    hard = counts @ POINTS
    soft = ((counts[:, ACE] > 0) & (hard + 10 <= BLACKJACK)).astype(np.int64)
    return hard + 10 * soft, soft
