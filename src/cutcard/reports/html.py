"""Fills the template of a page that needs no other file."""

from collections.abc import Callable
from fractions import Fraction

from cutcard.reports.numbers import rounded
from cutcard.reports.printable import printable
from cutcard.reports.templating import environment_of
from cutcard.rules.money import FUN

_TINY = 1e-6  # Below this, eight decimals would show two digits or none.


def _number(value: float, decimals: int = 4, error: float = 0.0) -> str:
    """Cut to its error, which the page prints apart."""
    return rounded(value, error, decimals).replace("-", "−")


def _percent(value: float, decimals: int = 4, error: float = 0.0) -> str:
    return f"{_number(100 * value, decimals, 100 * error)}%"


def _probability(value: float) -> str:
    return f"{value:.3e}" if 0 < value < _TINY else f"{value:.8f}"


def _one_in(chance: float) -> str:
    return _number(1 / chance, 2 if chance > 1e-3 else 0) if chance else "never"


def _times(profit: Fraction) -> str:
    return _number(float(profit)).rstrip("0").rstrip(".")


FILTERS: dict[str, Callable[..., str]] = {
    "number": _number,
    "percent": _percent,
    "probability": _probability,
    "one_in": _one_in,
    "times": _times,
    "money": FUN.figure,
}


def rendered(template: str, **values: object) -> bytes:
    environment = environment_of("cutcard.reports")
    environment.filters |= FILTERS
    return printable(environment.get_template(template).render(values)).encode()
