"""A calculated figure and a simulated one, and whether they agree."""

from collections.abc import Iterator
from enum import Enum, auto
from math import hypot, sqrt
from typing import NamedTuple, Self

import numpy as np

from cutcard.maths.side_bets.analysis import Returns
from cutcard.simulation.findings import BetFindings
from cutcard.simulation.ratios import Figure

MOST_APART = 4  # Standard errors. Chance takes a figure further about once in 16,000.

_ROUNDING = 1e-12  # The error of a figure that chance cannot move.


class Part(Enum):
    """What a check's name is the name of."""

    FIGURE = auto()
    LINE = auto()
    RESULT = auto()
    KIND = auto()  # Of round: its EV.
    KIND_RTP = auto()
    HANDS = auto()  # A line of the main bet, as `line_name` gives it.
    MULTIPLIER = auto()  # A kind of round: its hands that are paid the largest.
    TENS = auto()  # How many the seat holds: the hit rate of insurance.
    # The rest are named by `within`.
    PAYTABLE = auto()  # One that is not in use, and a figure.
    UPCARD = auto()  # What the dealer shows, and a figure of a side bet.
    UPCARD_LINE = auto()
    DEALER = auto()  # What the dealer shows, and an outcome.


class Subject(NamedTuple):
    bet: str
    part: Part
    name: str


def line_name(name: str, odds: object) -> str:
    return f"{name}, {odds}"


def within(group: str, name: str) -> str:
    return f"{group}: {name}"


class Check(NamedTuple):
    calculated: float
    calculated_error: float  # 0 unless it was itself sampled.
    simulated: float
    error: float
    rounds: int

    @classmethod
    def of(
        cls, calculated: float, own_error: float, found: Figure, expected_error: float, rounds: int
    ) -> Self:
        """A run that misses a rare win understates its own error, and a normal curve overstates
        the surprise of one that meets it. So the error is the larger of its own and that expected.
        """
        error = max(found.error or 0, expected_error, _ROUNDING)
        return cls(calculated, own_error, found.value or 0, error, rounds)

    @property
    def apart(self) -> float:
        """In standard errors; above 0 if the simulated figure is the higher."""
        return (self.simulated - self.calculated) / hypot(self.error, self.calculated_error)

    @property
    def agrees(self) -> bool:
        return abs(self.apart) <= MOST_APART


Named = Iterator[tuple[Part, str, Check]]


def check_chance(chance: float, own_error: float, found: Figure, rounds: int) -> Check:
    """One hit of what is said never to happen is a disagreement."""
    if not (chance or own_error):
        found = found._replace(error=0)
    return Check.of(chance, own_error, found, sqrt(abs(chance * (1 - chance)) / rounds), rounds)


def variance_of(found: BetFindings, units: float = 1.0) -> Figure:
    """`units` are staked in a round. The simulator's error is that of the mean square alone."""
    value, error = found.variance
    from_mean = 2 * units**2 * abs(found.ev.value or 0) * (found.ev.error or 0)
    return Figure(value, (error or 0) + from_mean)


def square_root(variance: Figure) -> Figure:
    deviation = sqrt(variance.value or 0)
    return Figure(deviation, deviation and (variance.error or 0) / (2 * deviation))


def side_bet_checks(
    returns: Returns, found: BetFindings, rounds: int, stake: float = 1.0
) -> Iterator[tuple[str, Check]]:
    """Its figures, by name. `found` is for one bet a round, of `stake` units."""
    nets, chances = map(np.array, returns.results)
    deviation, ev = returns.standard_deviation, found.ev
    ev_check = Check.of(returns.ev, returns.ev_error, ev, deviation / sqrt(rounds), rounds)
    yield "RTP", ev_check._replace(calculated=returns.rtp, simulated=1 + ev_check.simulated)
    yield "House edge", house_edge(ev_check)
    yield "Hit rate", check_chance(returns.hit_rate, returns.hit_rate_error, found.won, rounds)
    swing = sqrt(chances @ ((nets - returns.ev) ** 2 - returns.variance) ** 2 / rounds)
    simulated = square_root(variance_of(found, stake)).times(1 / stake)
    own_error, expected = returns.standard_deviation_error, deviation and swing / (2 * deviation)
    yield "Standard deviation", Check.of(deviation, own_error, simulated, expected, rounds)


def house_edge(ev: Check) -> Check:
    return ev._replace(calculated=-ev.calculated, simulated=-ev.simulated)
