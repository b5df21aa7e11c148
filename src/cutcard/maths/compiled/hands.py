"""Every hand that a player can hold, as finely as the game tells them apart."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.hands import CARD_KEYS, POINTS, counts_of, totals_of
from cutcard.rules.cards import BLACKJACK

NO_HAND = -1  # After a bust, or after a card that the hand cannot take.


class Hands(NamedTuple):
    """In order of size, so each comes before all that it can become.

    Most are known by their cards' values alone. An exact one is known by the kind of each card.
    """

    keys: Ints
    counts: Ints  # [hand, value]
    size: Ints
    total: Ints
    soft: Ints
    exact: Bools
    kinds: Ints  # [hand, kind]: how many an exact hand holds.
    after: Ints  # [hand, kind]

    def only(self, wanted: Ints) -> "Hands":
        """These hands, in this order."""
        place = np.full(len(self.keys) + 1, NO_HAND)  # The spare one is where NO_HAND looks.
        place[wanted] = np.arange(len(wanted))
        columns: list[Any] = [column[wanted] for column in self]
        return Hands(*columns)._replace(after=place[self.after[wanted]])


def every_hand(values: Sequence[int], pools: dict[tuple[int, ...], int]) -> Hands:
    """For kinds of card with these values. A hand is exact while it lies within one of `pools`."""
    plain, after_value = _by_values()
    if not pools:
        return _hands(plain, np.zeros((0, len(values)), np.int64), after_value)
    exact = _exact_hands(values, pools)
    kinds = np.array([np.bincount(hand, minlength=len(values)) for hand in exact], np.int64)
    keys, rising = kinds @ CARD_KEYS[list(values)], np.argsort(plain)
    alike = rising[np.searchsorted(plain[rising], keys)]
    after = np.concatenate([after_value, after_value[alike]])[:, list(values)]
    for hand, place in exact.items():
        for card, kind in enumerate(hand):
            after[len(plain) + exact[hand[:card] + hand[card + 1 :]], kind] = len(plain) + place
    hands = _hands(np.concatenate([plain, keys]), kinds, after)
    return hands.only(np.argsort(hands.size, kind="stable")[1:])  # The exact empty hand is first.


def _hands(keys: Ints, kinds: Ints, after: Ints) -> Hands:
    """The exact ones come last, and have `kinds`."""
    counts, plain = counts_of(keys), len(keys) - len(kinds)
    exact, kinds = np.arange(len(keys)) >= plain, np.pad(kinds, ((plain, 0), (0, 0)))
    return Hands(keys, counts, counts.sum(axis=1), *totals_of(counts), exact, kinds, after)


@cache
def _by_values() -> tuple[Ints, Ints]:
    """Their keys, and [hand, value]: the hand with that card added."""
    levels = [np.zeros(1, np.int64)]
    while len(levels[-1]):
        drawn = _draws(levels[-1])
        levels.append(np.unique(drawn[drawn != NO_HAND]))
    keys = np.concatenate(levels)
    drawn, rising = _draws(keys), np.argsort(keys)
    return keys, np.where(drawn == NO_HAND, NO_HAND, rising[np.searchsorted(keys[rising], drawn)])


def _draws(keys: Ints) -> Ints:
    survives = (counts_of(keys) @ POINTS)[:, None] + POINTS <= BLACKJACK
    return np.where(survives, keys[:, None] + CARD_KEYS, NO_HAND)


def _exact_hands(
    values: Sequence[int], pools: dict[tuple[int, ...], int]
) -> dict[tuple[int, ...], int]:
    """Each as its kinds, rising, with its place. The empty hand is the first."""

    def grown(pool: Sequence[int], room: int, cards: int) -> Iterable[tuple[int, ...]]:
        yield ()
        for place, kind in enumerate(pool if cards else ()):
            if values[kind] < room:
                for rest in grown(pool[place:], room - values[kind] - 1, cards - 1):
                    yield kind, *rest

    hands = (hand for pool, most in pools.items() for hand in grown(pool, BLACKJACK, most))
    return {hand: place for place, hand in enumerate(dict.fromkeys(hands))}
