"""Amounts, chances and days as the floor's reports write them."""

from datetime import date
from fractions import Fraction
from math import floor, log10

from cutcard.reports.numbers import number
from cutcard.studies.floor.days.dates import When

RAREST = 1e-6  # A simulation of some millions of rounds says nothing of smaller chances.
USUAL_SHARE, WIDE_SHARE = 0.95, 0.998  # Of periods, in the ranges that are shown.


def money(amount: float | Fraction, error: float = 0.0) -> str:
    return number(float(amount), error, decimals=2)


def plain(figure: float | Fraction, decimals: int = 2) -> str:
    """Without the decimals that it does not need."""
    return f"{float(figure):z,.{decimals}f}".rstrip("0").rstrip(".")


def roughly(amount: float) -> str:
    """To three figures."""
    return plain(round(amount, 2 - floor(log10(abs(amount) or 1))))


def span(low: float, high: float) -> str:
    return f"{roughly(low)} to {roughly(high)}"


def share(chance: float) -> str:
    if not 0.001 <= chance <= 0.999:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}"


def odds(chance: float) -> str:
    if chance < RAREST:
        return "less than 1 in a million"
    if chance > 0.2:
        return f"{chance:.0%}" if chance < 0.995 else "over 99%"
    return f"1 in {round(1 / chance, min(1 - floor(log10(1 / chance)), 0)):,.0f}"


def result(win: float) -> str:
    return f"a {'loss' if win < 0 else 'win'} of {money(abs(win))}"


def day(when: When) -> str:
    return f"{when.day} {when:%b %Y}" if isinstance(when, date) else when
