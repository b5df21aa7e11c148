"""Was it luck? How likely a result is if the game is dealt as written and played as described."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import expm1, log, log1p, sqrt
from typing import NamedTuple

import numpy as np

from cutcard.studies.floor.days.reading import Day
from cutcard.studies.floor.periods import Period, Periods

_CANDIDATES = 8  # Of the days furthest out, so many are given their exact chance.
_FEWEST_DAYS = 10  # That tell anything of how much days vary.
# The log of the range between the quartiles of n normal figures has this error, over √n.
_QUARTILES_ERROR = 1.17
_LEAST_MISFIT = log(1.25)


class OddDay(NamedTuple):
    day: Day
    chance: float  # Of a result as far out, on that day.
    among_all: float  # Of some day being as unlikely.


@dataclass(frozen=True)
class Luck:
    win: float
    period: Period
    days: Sequence[Day] = ()  # None for a typed result.
    worst_day: OddDay | None = None
    best_day: OddDay | None = None
    # How many times as much the days vary as they should, if that is more than chance explains.
    misfit: float | None = None
    no_loss: float | None = None  # The chance of having no losing day, if there was none.

    @property
    def as_bad(self) -> float:
        return self.period.at_most(self.win)

    @property
    def as_good(self) -> float:
        return self.period.at_least(self.win)

    @property
    def drop(self) -> float | None:
        """If every day has one."""
        drops = [day.drop for day in self.days]
        return None if None in drops else sum(filter(None, drops)) or None


def luck_of_days(days: Sequence[Day], periods: Periods) -> Luck:
    win, period = sum(day.win for day in days), periods.of(sum(day.rounds for day in days))
    if len(days) == 1:
        return Luck(win, period, days)
    away = np.array([(day.win - day.rounds * periods.mean) / sqrt(day.rounds) for day in days])
    ranked = [days[place] for place in np.argsort(away, kind="stable")]

    def oddest(candidates: list[Day], chance_of: Callable[[Period, float], float]) -> OddDay:
        chances = [chance_of(periods.of(day.rounds), day.win) for day in candidates]
        chance = min(chances)
        among_all = -expm1(len(days) * log1p(-chance)) if chance < 1 else 1.0
        return OddDay(candidates[chances.index(chance)], chance, among_all)

    worst = oddest(ranked[:_CANDIDATES], Period.at_most)
    best = oddest(ranked[::-1][:_CANDIDATES], Period.at_least)
    usual = periods.of(float(np.median([day.rounds for day in days])))
    spread = float(np.ptp(np.percentile(away, (25, 75))))
    no_loss = (1 - usual.chance_of_loss) ** len(days) if min(d.win for d in days) >= 0 else None
    return Luck(win, period, days, worst, best, _misfit(spread, usual, len(days)), no_loss)


def _misfit(spread: float, usual: Period, days: int) -> float | None:
    """By the quartiles, which one jackpot does not move."""
    low, high = usual.middle(0.5)
    if days < _FEWEST_DAYS or not spread or low == high:
        return None
    times = spread * sqrt(usual.rounds) / (high - low)
    allowed = max(3 * _QUARTILES_ERROR / sqrt(days), _LEAST_MISFIT)
    return times if abs(log(times)) > allowed else None
