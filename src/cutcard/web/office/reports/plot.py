"""Lays out a bet's return over time, for an SVG that is 100 units each way."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor, log10

from cutcard.house.office.reports.return_checks import ReturnCheck

_STEPS = 5  # Of the scale, at most; rounding its ends can add one.


@dataclass(frozen=True)
class Plot:
    """Lines are SVG `points`. Those of theory are empty until it is known."""

    ticks: list[str]  # From the top down, evenly spaced.
    days: list[date]  # Likewise, from the left.
    actual: str
    theoretical: str
    band: str


def plot_of(history: Sequence[ReturnCheck]) -> Plot:
    days = [point.last_day for point in history if point.last_day]
    span = (days[-1] - days[0]).days
    across = [100 * (day - days[0]).days / span for day in days] if span else [0.0, 100.0]
    points = history if span else [*history] * 2
    # The band starts far too wide to show whole, so the later days set the scale.
    later = points[len(points) // 4 :]
    shown = [v for p in later for v in (p.actual, p.low, p.high) if v is not None]
    step = _round_step(max(max(shown) - min(shown), 0.001) / _STEPS)
    bottom = floor(min(shown) / step)
    top = max(ceil(max(shown) / step), bottom + 1)

    def line(name: str) -> list[str]:
        values = (getattr(point, name) for point in points)
        return [
            f"{x:.2f},{100 * (top - value / step) / (top - bottom):.2f}"
            for x, value in zip(across, values, strict=True)
            if value is not None
        ]

    decimals = max(-floor(log10(step * 100) + 1e-9), 0)
    return Plot(
        [f"{tick * step:,.{decimals}%}" for tick in range(top, bottom - 1, -1)],
        [days[0], days[-1]] if span else days,
        " ".join(line("actual")),
        " ".join(line("theoretical")),
        " ".join(line("high") + line("low")[::-1]),
    )


def _round_step(least: float) -> float:
    unit = 10.0 ** floor(log10(least))
    return next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
