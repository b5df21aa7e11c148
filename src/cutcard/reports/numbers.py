"""Figures as text. A sampled one is cut to the places that its standard error allows."""

from collections.abc import Sequence
from math import floor, log10

from cutcard.rules.money import Currency

_ROUNDS_TO_TWO = 1.5


def places(error: float, most: int) -> int:
    """The decimals that a figure has earned: to its error's first digit, or the second after a 1.

    Negative where even the units are noise.
    """
    return min(most, -floor(log10(error / _ROUNDS_TO_TWO))) if error else most


def rounded(value: float, error: float = 0.0, decimals: int = 6) -> str:
    """Without the ±, for where the error is told apart."""
    kept = places(error, decimals)
    return f"{round(value, kept):z,.{max(kept, 0)}f}"


def number(value: float, error: float = 0.0, decimals: int = 6, unit: str = "") -> str:
    """`decimals` is the most that it is given, however small its error."""
    shown = f"{rounded(value, error, decimals)}{unit}"
    return f"{shown} ± {rounded(error, error, decimals)}" if round(error, decimals) else shown


def percent(ratio: float, error: float = 0.0, decimals: int = 4) -> str:
    return number(100 * ratio, 100 * error, decimals, "%")


def one_in(chance: float, error: float = 0.0, decimals: int = 1) -> str:
    if not chance:
        return "not seen" if error else "never"
    return rounded(1 / chance, error / chance**2, decimals)


def shares(ratios: Sequence[float], error: float = 0.0, decimals: int = 2) -> list[float]:
    """The parts of a whole, rounded so that `percent` prints figures that add up to 100%."""
    whole = 10 ** (max(places(100 * error, decimals), -2) + 2)
    parts = [floor(ratio * whole) for ratio in ratios]
    most_cut = sorted(range(len(parts)), key=lambda n: parts[n] - ratios[n] * whole)
    for n in most_cut[: whole - sum(parts)]:
        parts[n] += 1
    return [part / whole for part in parts]


def amount(
    currency: Currency, value_minor: float, error_minor: float = 0.0, digits: int = 20
) -> str:
    """An estimate of money, to at most so many digits. A real sum goes by `Currency.write`."""
    major = 10**currency.decimals
    decimals = currency.decimals + min(digits - len(f"{abs(value_minor):.0f}"), 0)
    return number(value_minor / major, error_minor / major, decimals, f" {currency.code}")
