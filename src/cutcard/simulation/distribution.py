"""The distribution of one round's result, and what follows from it if rounds are independent."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple, Self

import numpy as np

from cutcard.maths.arrays import Floats, Ints

_HALVINGS = 60
_STEEPEST = 1e6  # A decay at which any bankroll is safe.


class Distribution(NamedTuple):
    chips: Ints  # Each net that came up, rising.
    chances: Floats
    chips_a_unit: int

    @classmethod
    def of(cls, rounds_by_net: Mapping[int, int], chips_a_unit: int) -> Self:
        chips, rounds = np.array(sorted(rounds_by_net.items())).T
        return cls(chips, rounds / rounds.sum(), chips_a_unit)

    @classmethod
    def mixed(cls, parts: Sequence[tuple[float, Self]]) -> Self:
        chips, places = np.unique(np.concatenate([p.chips for _, p in parts]), return_inverse=True)
        chances = np.concatenate([weight * part.chances for weight, part in parts])
        summed = np.bincount(places, chances).astype(float)
        return cls(chips, summed, parts[0][1].chips_a_unit)

    @property
    def units(self) -> Floats:
        return self.chips / self.chips_a_unit

    @property
    def mean(self) -> float:
        return float(self.chances @ self.units)

    def with_mean(self, mean: float) -> Self:
        """Leans the chances as little as it can, to take out the luck of the reveals drawn."""
        away = self.units - self.mean
        variance = self.chances @ away**2
        if not variance:
            return self
        chances = self.chances * np.maximum(1 + (mean - self.mean) / variance * away, 0)
        return self._replace(chances=chances / chances.sum())

    def for_the_house(self) -> Self:
        return self._replace(chips=-self.chips[::-1], chances=self.chances[::-1])

    def draw(self, random: np.random.Generator, rounds: int) -> Ints:
        places = np.searchsorted(np.cumsum(self.chances[:-1]), random.random(rounds), "right")
        return self.chips[places]

    def ruin_forever(self, bankroll: float) -> float:
        """Lundberg's bound: exp(-decay * bankroll), where the mean of exp(-decay * net) is 1."""
        if self.mean <= 0:
            return 1.0
        units, chances = self.units[self.chances > 0], self.chances[self.chances > 0]
        low, high = 0.0, _STEEPEST
        for _ in range(_HALVINGS):
            decay = (low + high) / 2
            with np.errstate(over="ignore"):
                too_steep = chances @ np.expm1(-decay * units) > 0
            low, high = (low, decay) if too_steep else (decay, high)
        return exp(-low * bankroll)
