"""Ratios of sums, with honest standard errors, in memory that does not grow.

Rounds from one shoe, or under one reveal, are not independent. So errors are taken across samples
that are: groups of shoes, or whole reveals. Each kind of round is a stratum with a known weight.
"""

from collections.abc import Sequence
from math import isfinite, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Floats

_TOP, _BOTTOM, _ROUNDS, _ONE = range(4)


class Figure(NamedTuple):
    """Either part is None where there is too little to tell."""

    value: float | None
    error: float | None  # One standard error.

    @classmethod
    def of(cls, value: float, error: float) -> "Figure":
        return cls(*(float(each) if isfinite(each) else None for each in (value, error)))

    def times(self, factor: float) -> "Figure":
        return Figure(*(None if each is None else factor * each for each in self))


def products(top: ArrayLike, bottom: ArrayLike, rounds: ArrayLike) -> Floats:
    """All that a ratio needs to know of some samples, which are the last axis. These add up."""
    columns = np.array(np.broadcast_arrays(top, bottom, rounds, np.greater(rounds, 0)), float)
    summed: Floats = np.einsum("i...s,j...s->...ij", columns, columns)
    return summed


def total_of_top(sums: Floats) -> Floats:
    return sums[..., _TOP, _ONE]


def ratio(strata: Sequence[tuple[float, Floats]]) -> tuple[Floats, Floats]:
    """The ratio and its error, by the delta method, from each stratum's weight and `products`."""
    weights = np.array([weight for weight, _ in strata])
    sums = np.stack([each for _, each in strata], axis=-3)
    rounds, samples = sums[..., _ROUNDS, _ONE], sums[..., _ONE, _ONE]
    with np.errstate(divide="ignore", invalid="ignore"):
        tops, bottoms = sums[..., _TOP, _ONE] / rounds, sums[..., _BOTTOM, _ONE] / rounds
        value = (tops @ weights) / (bottoms @ weights)
        # A sample's residual is top - value * bottom - drift * rounds.
        drift = tops - value[..., None] * bottoms
        terms = np.stack(np.broadcast_arrays(1.0, -value[..., None], -drift, 0.0), axis=-1)
        squares = np.einsum("...i,...ij,...j->...", terms, sums, terms).clip(min=0)
        variance = (squares * samples / (samples - 1) / rounds**2) @ weights**2
        return value, np.sqrt(variance) / (bottoms @ weights)


def error_of_mean(samples: Floats) -> float:
    """One standard error, where they are independent and of equal weight."""
    return float(samples.std(ddof=1)) / sqrt(len(samples))
