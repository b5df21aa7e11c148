"""Jinja as every page uses it: users' text is escaped, and a misspelt name is an error."""

from fractions import Fraction
from math import floor, log10

from jinja2 import Environment, PackageLoader, StrictUndefined

from cutcard.reports.numbers import one_in, places, rounded
from cutcard.reports.text import xml_safe
from cutcard.rules.money import FUN

_TINY = 1e-6  # Below this, eight decimals would show two digits or none.


def _number(value: float, decimals: int = 4, error: float = 0.0) -> str:
    """Cut to its error, which the page prints apart."""
    return rounded(value, error, decimals).replace("-", "−")


def _percent(value: float, decimals: int = 4, error: float = 0.0) -> str:
    return f"{_number(100 * value, decimals, 100 * error)}%"


def _probability(value: float, error: float = 0.0) -> str:
    """Cut to its error, which the page prints apart."""
    if not 0 < value < _TINY:
        return rounded(value, error, 8)
    decimals = places(error / 10 ** floor(log10(value)), 3)
    return f"{value:.{max(decimals, 0)}e}"


def _one_in(chance: float, error: float = 0.0) -> str:
    return one_in(chance, error, 2 if chance > 1e-3 else 0)


def _times(profit: Fraction) -> str:
    return _number(float(profit)).rstrip("0").rstrip(".")


def environment_of(package: str) -> Environment:
    """For the package's `templates`. Each caller gets its own, to add filters to."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=_number, percent=_percent, probability=_probability)
    environment.filters.update(one_in=_one_in, times=_times, money=FUN.figure)
    return environment


def rendered(template: str, **values: object) -> bytes:
    """A report, which needs no other file."""
    page = environment_of("cutcard.reports").get_template(template).render(values)
    return xml_safe(page).encode()
