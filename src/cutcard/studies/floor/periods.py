"""The house's win over many rounds, each drawn on its own from one round's distribution.

Rare prizes skew an hour or a day too much for a normal curve. So the round is put on a lattice,
and its Fourier transform is raised to the number of rounds.
"""

from math import ceil, floor, log
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.simulation.distribution import Distribution
from cutcard.studies.exposure.reserve import lattice_moves

_POINTS = 2**15
_LEFT_OUT = 1e-12  # The chance of a sum beyond either end of the lattice.


class Period(NamedTuple):
    rounds: float
    expected: float
    wins: Floats  # Evenly spaced.
    up_to: Floats  # The chance of each of them, or less.
    least_gap: float  # Between two results that can happen.

    def at_most(self, win: float) -> float:
        # A point stands for all results within half a step of it.
        edges = self.wins + (self.wins[1] - self.wins[0]) / 2
        return float(np.interp(win + self.least_gap / 2, edges, self.up_to, left=0))

    def at_least(self, win: float) -> float:
        return 1 - self.at_most(win - self.least_gap)

    @property
    def chance_of_loss(self) -> float:
        return 1 - self.at_least(0)

    def quantile(self, chance: float) -> float:
        return float(self.wins[np.searchsorted(self.up_to, chance)])

    def middle(self, share: float) -> tuple[float, float]:
        """The range that holds so large a share of periods."""
        return self.quantile((1 - share) / 2), self.quantile((1 + share) / 2)


class Periods:
    def __init__(self, wins: Distribution, mean: float) -> None:
        """The simulated `wins` give the shape, and are moved to the `mean` that theory gives."""
        self.mean, self._chances = mean, wins.chances
        self._away = wins.units - wins.mean
        self._gap = (int(np.gcd.reduce(wins.chips)) or 1) / wins.chips_a_unit
        tilts = np.geomspace(1e-7, 500, 64) / (np.abs(self._away).max() or self._gap)
        self._tilts = np.array([-tilts, tilts])
        self._growth = np.log1p(np.expm1(self._tilts[..., None] * self._away) @ wins.chances)

    def of(self, rounds: float) -> Period:
        whole = max(round(rounds), 1)
        # Chernoff's bound on how far the sum falls below its mean, and rises above it.
        below, above = np.min((whole * self._growth - log(_LEFT_OUT)) / np.abs(self._tilts), axis=1)
        step = self._gap * ceil((below + above) / (_POINTS / 2) / self._gap)
        centre = round(self.mean / step)
        moves = lattice_moves((self._away + self.mean) / step - centre, self._chances, _POINTS)
        one = np.bincount((np.arange(len(moves)) + centre) % _POINTS, moves)
        first = floor((whole * self.mean - below) / step) - _POINTS // 4
        chances = np.roll(np.fft.irfft(np.fft.rfft(one) ** whole), -first).clip(min=0)
        wins, up_to = step * (first + np.arange(_POINTS)), np.cumsum(chances)
        return Period(rounds, rounds * self.mean, wins, up_to / up_to[-1], self._gap)
