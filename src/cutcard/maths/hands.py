"""Every hand that a player can hold, as a count of each card value.

A value is an index: 0 for an ace, up to 9 for a ten-value card. A count of each value packs into
one integer, its key, so that adding a card is an addition.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.rules.cards import BLACKJACK, DECK, Card, Total

VALUE_NAMES = "A23456789T"
VALUES = len(VALUE_NAMES)
ACE, TEN = 0, VALUES - 1
POINTS = np.arange(1, VALUES + 1)
BUST = -1

_BITS = 5  # Enough for 21 aces and the other aces of a resplit.
_SHIFTS = _BITS * np.arange(VALUES)
CARD_KEYS = 1 << _SHIFTS


def value_of(card: Card) -> int:
    return card.points - 1


def value_counts(cards: Iterable[Card]) -> Ints:
    return np.bincount([value_of(card) for card in cards], minlength=VALUES).astype(np.int64)


DECK_COUNTS = value_counts(DECK)
CARD_VALUES = np.array([value_of(card) for card in DECK])
ONE_OF_EACH = [Card(f"{name}s") for name in VALUE_NAMES]


def counts_of(keys: Ints) -> Ints:
    return (keys[:, None] >> _SHIFTS) & ((1 << _BITS) - 1)


def totals_of(counts: Ints) -> tuple[Ints, Ints]:
    """Each hand's total, and 1 where it is soft."""
    hard = counts @ POINTS
    soft = ((counts[:, ACE] > 0) & (hard + 10 <= BLACKJACK)).astype(np.int64)
    return hard + 10 * soft, soft


def by_total(rule: Callable[[Total], bool]) -> Bools:
    """A rule of the game as a table, indexed by softness and then by total."""
    points = range(BLACKJACK + VALUES + 1)
    return np.array([[rule(Total(total, soft)) for total in points] for soft in (False, True)])


class Hands(NamedTuple):
    """In order of size: the root first, and each hand before all that it can become."""

    keys: Ints
    counts: Ints  # [hand, value]
    size: Ints
    total: Ints
    soft: Ints
    charlie: Bools
    ended: Bools  # By itself: on 21 or a Charlie.
    after: Ints  # [hand, value]: the hand with that card added, or BUST.


def hands_from(root: Ints, charlie_cards: int) -> Hands:
    """The hand with these value counts, and all that it can be drawn to."""
    levels = [np.array([root @ CARD_KEYS])]
    while len(levels[-1]):
        drawn = _draws(levels[-1], charlie_cards)
        levels.append(np.unique(drawn[drawn != BUST]))
    keys = np.concatenate(levels)
    counts = counts_of(keys)
    size = counts.sum(axis=1)
    total, soft = totals_of(counts)
    drawn = _draws(keys, charlie_cards)
    order = np.argsort(keys)
    after = np.where(drawn == BUST, BUST, order[np.searchsorted(keys[order], drawn)])
    charlie = (size == charlie_cards) & (size > 0)
    return Hands(keys, counts, size, total, soft, charlie, charlie | (total == BLACKJACK), after)


def _draws(keys: Ints, charlie_cards: int) -> Ints:
    """The key of each hand with each card added; BUST also where the hand takes no card."""
    counts = counts_of(keys)
    takes_card = totals_of(counts)[0] < BLACKJACK
    if charlie_cards:
        takes_card &= counts.sum(axis=1) < charlie_cards
    survives = (counts @ POINTS)[:, None] + POINTS <= BLACKJACK
    return np.where(takes_card[:, None] & survives, keys[:, None] + CARD_KEYS, BUST)
