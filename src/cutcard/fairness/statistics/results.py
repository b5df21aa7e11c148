"""What a test finds, and the chance that a fair shuffle gives as much."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, fsum, lgamma, log, sqrt


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    observed: int
    expected: float


@dataclass(frozen=True, slots=True)
class Mean:
    """A figure that each shoe has, such as its number of runs, averaged over the shoes."""

    name: str
    observed: float
    expected: float
    z: float  # How many standard errors lie between them.


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    samples: int
    chi_square: float
    degrees_of_freedom: int
    cells: Sequence[Cell] = ()  # Where there are few enough to read.
    means: Sequence[Mean] = ()

    @property
    def p_value(self) -> float:
        return chi_square_tail(self.chi_square, self.degrees_of_freedom)


def chi_square_tail(statistic: float, degrees: int) -> float:
    """With whole degrees of freedom the integral is a finite sum (Abramowitz and Stegun, 26.4)."""
    if statistic <= 0:
        return 1.0
    half, start = statistic / 2, degrees % 2 / 2
    powers = (start + term for term in range(degrees // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(terms + (erfc(sqrt(half)) if start else 0), 1.0)
