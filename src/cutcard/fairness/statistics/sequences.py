"""Tests of the order that things come in: runs and serial correlation.

Each takes a figure from every shoe, whose mean and variance under a fair shuffle are exact. Only
its average over the shoes is taken to be normal.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from cutcard.fairness.statistics.results import Mean, Result
from cutcard.rules.cards import RANKS, Card
from cutcard.rules.game import Game

_MOST_LAGS = 10  # At a full table, a seat's two cards are eight apart.


class _Averages:
    """A test of figures that share a mean and variance, with one `covariance` between any two."""

    def __init__(
        self,
        name: str,
        mean: float,
        variance: float,
        labels: Sequence[str] = ("",),
        covariance: float = 0,
    ) -> None:
        self._name, self._labels = name, labels
        self._mean, self._variance, self._covariance = mean, variance, covariance
        self._sums, self._shoes = np.zeros(len(labels)), 0

    def add(self, figures: float | NDArray[np.float64]) -> None:
        self._sums += figures
        self._shoes += 1

    def result(self) -> Result:
        observed = self._sums / self._shoes
        errors = (observed - self._mean) * sqrt(self._shoes)
        covariances = np.where(np.eye(len(errors)), self._variance, self._covariance)
        statistic = float(errors @ np.linalg.solve(covariances, errors))
        means = [
            Mean(label, float(seen), self._mean, float(error) / sqrt(self._variance))
            for label, seen, error in zip(self._labels, observed, errors, strict=True)
        ]
        return Result(self._name, self._shoes, statistic, len(means), means=means)


class NumberSequences:
    """The words that a shoe's shuffle reads, which should be independent and uniform."""

    def __init__(self, size: int) -> None:
        self._runs = _Averages("number-runs", (2 * size - 1) / 3, (16 * size - 29) / 90)
        self._serial = _Averages("number-correlation", 0, 1 / size, _lags(size))

    def add(self, raw: bytes) -> None:
        words = np.frombuffer(raw, ">u8")
        self._runs.add(_runs(words[1:] > words[:-1]))
        self._serial.add(_correlations((words / 2.0**64 - 0.5) * sqrt(12)))

    def results(self) -> Iterator[Result]:
        yield self._runs.result()
        yield self._serial.result()


class CardSequences:
    """A shoe's cards, which are not independent: each one dealt is one fewer of its kind."""

    def __init__(self, game: Game) -> None:
        size = game.shoe_size
        self._places = {card: place for place, card in enumerate(game.deck)}
        self._is_red = np.array([card.is_red for card in game.deck])
        self._colour_runs = _runs_of_two_kinds("colour-runs", size, self._is_red.mean())
        ranks = np.array([RANKS.index(card.rank) for card in game.deck])
        self._has_ranks = bool(ranks.std())  # A game may remove all but one.
        self._ranks = (ranks - ranks.mean()) / (ranks.std() or 1)
        self._rank_runs = _runs_of_two_kinds("rank-runs", size, (self._ranks > 0).mean())
        self._serial = _serial_correlation("card-correlation", size, (self._ranks**4).mean())
        self._between = _Averages("shoe-correlation", 0, 1 / (size - 1))
        self._last: NDArray[np.float64] | None = None

    def add(self, shoe: Sequence[Card]) -> None:
        places = np.array([self._places[card] for card in shoe])
        ranks = self._ranks[places]
        self._colour_runs.add(_runs(self._is_red[places]))
        self._rank_runs.add(_runs(ranks > 0))
        self._serial.add(_correlations(ranks))
        if self._last is not None:
            self._between.add(ranks @ self._last / len(ranks))
        self._last = ranks

    def results(self) -> Iterator[Result]:
        yield self._colour_runs.result()
        if self._has_ranks:
            yield from (each.result() for each in (self._rank_runs, self._serial, self._between))


def _runs_of_two_kinds(name: str, size: int, share: float) -> _Averages:
    """The Wald–Wolfowitz test, in which a fixed `share` of the cards are of one kind."""
    changes = float(2 * size * share * (1 - share))
    return _Averages(name, changes + 1, changes * (changes - 1) / (size - 1))


def _serial_correlation(name: str, size: int, kurtosis: float) -> _Averages:
    """Its mean and variance are over every order of the same values."""
    mean = -1 / (size - 1)
    variance = float(size - 1 - kurtosis) / ((size - 1) * (size - 2)) - mean**2
    # The correlations at all lags have a fixed sum, so each takes a little from the others.
    return _Averages(name, mean, variance, _lags(size), -2 * variance / (size - 3))


def _lags(size: int) -> list[str]:
    return [f"lag {lag}" for lag in range(1, _lag_count(size) + 1)]


def _lag_count(size: int) -> int:
    """Round a circle, a lag past halfway repeats a shorter one."""
    return min(_MOST_LAGS, size // 4)


def _runs(marks: NDArray[np.bool_]) -> int:
    return 1 + int(np.count_nonzero(marks[1:] != marks[:-1]))


def _correlations(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """At each lag, round a circle, of values scaled to a mean of 0 and a variance of 1."""
    wrapped = np.concatenate([values[1:], values[: _lag_count(len(values))]])
    return np.correlate(wrapped, values) / len(values)
