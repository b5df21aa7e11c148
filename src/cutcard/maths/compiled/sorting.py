"""Sorts many hands into the classes that a game's conditions tell apart."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.hands import POINTS, totals_of
from cutcard.rules.cards import BLACKJACK, Card
from cutcard.rules.conditions import CardTests, Evidence, Span, passes

_CARD_TESTS = {*CardTests.model_fields, "count", "bust"}


class Sorter:
    def __init__(self, counts: Ints, cards_of: Callable[[int], tuple[Card, ...]]) -> None:
        """`counts` is [hand, value]."""
        self._cards_of = cards_of
        self.size, (self.total, soft) = counts.sum(axis=1), totals_of(counts)
        self.two_card_21 = (self.size == 2) & (self.total == BLACKJACK)
        # Only for speed: a test that is not here is asked of each hand in turn.
        self._measures = {
            "count": self.size,
            "total": self.total,
            "hard_total": counts @ POINTS,
            "soft": soft,
            "bust": self.total > BLACKJACK,
        }

    def passing(self, case: Sequence[CardTests], among: Bools | None = None) -> Bools:
        """Which pass its tests on their cards, but for `blackjack`, which a split undoes."""
        found, others = self.size > 0 if among is None else among.copy(), []
        for test, wanted in (item for tests in case for item in tests.given.items()):
            if (measure := self._measures.get(test)) is not None:
                least, most = (wanted.min, wanted.max) if isinstance(wanted, Span) else [wanted] * 2
                found &= (least <= measure) & (measure <= most)
            elif test in _CARD_TESTS and test != "blackjack":
                others.append((test, wanted))
                if test == "cards":
                    found &= self.size == len(wanted)
        for hand in np.flatnonzero(found).tolist() if others else ():
            cards = self._cards_of(hand)
            evidence = Evidence(cards, (), cards[0], False)
            found[hand] = all(passes(test, wanted, evidence) for test, wanted in others)
        return found


def classes_by(features: Iterable[Ints | Bools]) -> tuple[Ints, Ints]:
    """The first hand of each class, and each hand's class. Classes rise as their features do."""
    number = np.zeros(1, np.int64)
    for feature in features:
        number = number * (int(feature.max()) + 1) + feature
        if number.max() >= 1 << 48:
            number = np.unique(number, return_inverse=True)[1]
    _, firsts, classes = np.unique(number, return_index=True, return_inverse=True)
    return firsts, classes
