"""Reveals, grouped as the solver wants them: by the values of their cards, which is their shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice, product
from math import comb, factorial, prod
from typing import Self

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.hands import VALUES, value_counts, value_of
from cutcard.rules.cards import Card
from cutcard.rules.multipliers import Multipliers, Reveal, RoundKind

Shape = tuple[int, ...]  # Values, rising.


@dataclass(frozen=True)
class Reveals:
    """Some reveals of one shape, one to a lane."""

    shape: Shape
    times: Floats  # [card, lane]

    @classmethod
    def of(cls, reveal: Reveal) -> Self:
        shown = in_order(reveal)
        times = np.array([float(each.times) for each in shown]).reshape(-1, 1)
        return cls(tuple(value_of(each.card) for each in shown), times)

    def __str__(self) -> str:
        return f"{self.shape} {self.times.tolist()}"


def in_order(reveal: Reveal) -> Reveal:
    return tuple(sorted(reveal, key=lambda shown: value_of(shown.card)))


def bit_of(card: Card, reveal: Reveal) -> int:
    """The card as a set of multiplier cards held: empty if it is not one."""
    return sum(1 << bit for bit, shown in enumerate(in_order(reveal)) if shown.card == card)


def sets_of(shape: Shape) -> Ints:
    """[held, card]: 1 where the set holds the card."""
    return np.arange(1 << len(shape))[:, None] >> np.arange(len(shape)) & 1


@dataclass(frozen=True)
class Draw:
    """How one kind of round draws its reveal."""

    cards: int
    times: tuple[float, ...]
    chances: tuple[float, ...]  # Of each of `times`, for each card on its own.
    deck: tuple[int, ...]  # The cards of each value that it is drawn from.

    @classmethod
    def of(cls, multipliers: Multipliers, kind: RoundKind, deck: Sequence[Card]) -> Self:
        times = tuple(map(float, multipliers.values(kind)))
        weights = [1] if kind.times else [each.weight for each in multipliers.mix if each.weight]
        chances = tuple(weight / sum(weights) for weight in weights)
        return cls(kind.cards, times, chances, tuple(value_counts(deck).tolist()))

    @property
    def mean_times(self) -> float:
        return float(np.dot(self.times, self.chances))

    def shapes(self) -> list[Shape]:
        every = combinations_with_replacement(range(VALUES), self.cards)
        return [shape for shape in every if self.chance_of(shape)]

    def chance_of(self, shape: Shape) -> float:
        ways = prod(comb(self.deck[value], count) for value, count in Counter(shape).items())
        return ways / comb(sum(self.deck), len(shape))

    def count_reveals(self) -> int:
        """Up to suits, which are all alike to the main bet."""
        ways = np.ones(1, dtype=object)  # By the number of cards so far.
        for in_deck in self.deck:
            counts = range(min(in_deck, self.cards) + 1)
            of_value = [comb(max(len(self.times), 1) + count - 1, count) for count in counts]
            ways = np.convolve(ways, np.array(of_value, dtype=object))
        return int(ways[self.cards])

    def assignments(self, shape: Shape) -> tuple[Ints, Floats]:
        """Each way to give the shape its multipliers, as indexes [card, way] into `times`, and the
        number of ways that each stands for once cards of one value are told apart.
        """
        choices = range(len(self.times))
        by_value = [
            list(combinations_with_replacement(choices, n)) for n in Counter(shape).values()
        ]
        orders = [[_orders(choice) for choice in group] for group in by_value]
        picks = [sum(parts, ()) for parts in product(*by_value)]
        stands_for = [prod(parts) for parts in product(*orders)]
        return np.array(picks, np.int64).reshape(len(picks), -1).T, np.array(stands_for, float)

    def every_reveal(self) -> list[Reveals]:
        times = np.array(self.times)
        return [Reveals(shape, times[self.assignments(shape)[0]]) for shape in self.shapes()]

    def sample(self, random: np.random.Generator, lanes: int) -> Iterator[Reveals]:
        values = np.repeat(np.arange(VALUES), self.deck)
        while True:
            shape = np.sort(random.choice(values, self.cards, replace=False))
            times = random.choice(self.times, (self.cards, lanes), p=self.chances)
            yield Reveals(tuple(shape.tolist()), times)

    def weighted_sample(
        self, random: np.random.Generator, size: int
    ) -> tuple[list[Reveals], Floats]:
        """Reveals of one lane, and the weight of each, which makes a mean over them a fair one.

        A rare, large multiplier can bring most of the variance and be missing from a plain sample.
        So in every other reveal, one card's multiplier is drawn by its share of the mean square.
        """
        sample, squares = list(islice(self.sample(random, 1), size)), np.square(self.times)
        mean_square = squares @ self.chances
        for reveal in sample[::2]:
            large = random.choice(self.times, p=squares * self.chances / mean_square)
            reveal.times[random.integers(self.cards)] = large
        return sample, np.array([2 / (1 + np.mean(each.times**2) / mean_square) for each in sample])


def _orders(items: Sequence[int]) -> int:
    return factorial(len(items)) // prod(map(factorial, Counter(items).values()))


def draws_of(multipliers: Multipliers, deck: Sequence[Card]) -> dict[str, tuple[float, Draw]]:
    """Each kind of round that can come up: its chance, and how it draws its reveal."""
    weights = sum(kind.weight for kind in multipliers.drawn_rounds)
    return {
        id: (kind.weight / weights, Draw.of(multipliers, kind, deck))
        for id, kind in multipliers.rounds.items()
        if kind.weight
    }
