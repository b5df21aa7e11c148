"""How far chance alone can take the players' net on a bet from what theory expects.

Both kinds of band come from the bet's whole distribution, not a normal curve, which would cry wolf
at every long-odds win. `band` is a Chernoff bound, which holds for stakes of any sizes and however
seats are related. `flat_bands` gives the percentiles themselves, for one seat and one stake.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, gcd, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats

RISK = 0.001  # Of an honest bet ending above its band; and as much again of ending below it.

_TILTS = np.geomspace(1e-7, 100, 500)  # For each unit of the largest stake.
_OFF_GRID = 1e-6  # The chance of a total that `flat_bands` has no room for.
_GRID = 2**14  # The most totals that it tells apart.
_PARTS = 720_720 * 1000  # Of a stake: any usual pay is a whole number of them.


class Openings(NamedTuple):
    """The opening stakes of some rounds, each round's seats together."""

    total: int
    squares: float
    largest: int


class _Tail(NamedTuple):
    furthest: float
    growth: Floats  # [tilt]: the most that log(mean of exp(t * x)) / t**2 is for t up to there.

    @classmethod
    def of(cls, away: Floats, chances: Floats) -> "_Tail":
        tilted = np.outer(_TILTS, away)
        with np.errstate(over="ignore"):
            growth = np.log1p(((np.expm1(tilted) - tilted) * chances).sum(axis=1)) / _TILTS**2
        return cls(float(away.max()), np.maximum.accumulate(growth))


@dataclass(frozen=True)
class Theory:
    """One bet on one seat, for each unit of its opening stake."""

    rtp: float
    ev: float
    nets: list[float]
    chances: list[float]
    rtp_error: float = 0.0  # One standard error, and 0 for an exact figure.

    @cached_property
    def tails(self) -> tuple[_Tail, _Tail]:
        """Below the mean, and above it."""
        chances = np.array(self.chances)
        nets, chances = np.array(self.nets)[chances > 0], chances[chances > 0]
        away = nets - np.average(nets, weights=chances)
        return _Tail.of(-away, chances), _Tail.of(away, chances)


def band(played: Sequence[tuple[Theory, Openings]]) -> tuple[float, float]:
    """The least and the most that the players' net can be by chance, but for `RISK` each way."""
    expected = sum(theory.ev * openings.total for theory, openings in played)
    below, above = (_margin([(t.tails[side], each) for t, each in played]) for side in (0, 1))
    return expected - below, expected + above


def _margin(parts: list[tuple[_Tail, Openings]]) -> float:
    largest = max(openings.largest for _, openings in parts)
    tilts, growth = _TILTS / largest, np.zeros(len(_TILTS))
    with np.errstate(over="ignore"):
        for tail, openings in parts:
            growth += openings.squares * tail.growth[_reach(openings.largest / largest)]
    # With few rounds, the bound can be past the most that the bets could have paid.
    possible = sum(tail.furthest * openings.total for tail, openings in parts)
    return min(float(np.min(tilts * growth - log(RISK) / tilts)), possible + 1)


@lru_cache(maxsize=256)
def _reach(share: float) -> NDArray[np.intp]:
    """The tilt that each comes to, or the next above, for a stake of this share of the largest."""
    return np.searchsorted(_TILTS, _TILTS * share)


def flat_bands(
    nets: Floats, chances: Floats, rounds: int, confidences: Sequence[float]
) -> list[tuple[float, float]]:
    """For each confidence, the least and the most that so many bets of 1 net in all.

    Half of the rest of the chance, at most, lies beyond each end.
    """
    nets, chances = _on_grid(nets, chances, rounds, (1 - max(confidences)) / 2)
    # Totals are counted from that of losing every time, in the steps that they can differ by.
    wins, least = nets - nets.min(), rounds * float(nets.min())
    if not (step := gcd(*(round(win * _PARTS) for win in wins.tolist())) / _PARTS):
        return [(least, least)] * len(confidences)
    low, high = -_furthest(-wins, chances, rounds), _furthest(wins, chances, rounds)
    step *= max(ceil((high - low) / step / (_GRID - 2)), 1)
    first, size = int(low // step), ceil((high - low) / step) + 2
    # The spectrum of a sum is the product of its parts'. It wraps round, so the grid can be short.
    turns = 2 * np.pi * np.fft.rfftfreq(size, step)
    spectrum = np.zeros(len(turns), complex)
    for win, chance in zip(wins, chances, strict=True):
        spectrum += chance * np.exp(-1j * win * turns)
    up_to = np.roll(np.fft.irfft(spectrum**rounds, size), -first).cumsum()

    def percentile(share: float) -> float:
        return least + (first + int(np.argmax(up_to >= share))) * step

    return [(percentile((1 - each) / 2), percentile((1 + each) / 2)) for each in confidences]


def _on_grid(nets: Floats, chances: Floats, rounds: int, tail: float) -> tuple[Floats, Floats]:
    """Without any win that is too rare to reach a band, and so large that a total with it is above
    them all. It would only make the grid coarse. The chances left add up to less than 1.
    """
    order = np.argsort(-nets)
    nets, chances = nets[order][chances[order] > 0], chances[order][chances[order] > 0]
    common = rounds * chances.cumsum() > 0.9 * tail
    usual = nets[common], chances[common]
    spread = _furthest(*usual, rounds) + _furthest(-usual[0], usual[1], rounds)
    kept = common | (nets < nets[common].max() + spread)
    return nets[kept], chances[kept]


def _furthest(nets: Floats, chances: Floats, rounds: int) -> float:
    """A total that is passed with no more than the chance `_OFF_GRID`, by Chernoff's bound."""
    tilts = np.geomspace(1e-6, 1e6, 200) / (np.ptp(nets) or 1)
    growth = np.logaddexp.reduce(np.outer(tilts, nets) + np.log(chances / chances.sum()), axis=1)
    return float(np.min((rounds * growth - log(_OFF_GRID)) / tilts))
