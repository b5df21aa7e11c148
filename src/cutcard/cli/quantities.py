"""Reads the numbers in options as people type them: 1,000,000, 1e6, 1M, 0.05%."""

import re
from collections.abc import Callable
from decimal import Decimal

import typer

from cutcard.rules.errors import quoted

_POWERS_OF_TEN = {"": 0, "%": -2, "k": 3, "m": 6, "b": 9}
_NUMBER = re.compile(
    r"(?P<digits>(?:[1-9][0-9]{0,2}(?:[,_ ][0-9]{3})+|[0-9]+|(?=\.))(?:\.[0-9]+)?"
    r"(?:e[+-]?[0-9]{1,2})?) ?(?P<unit>[%kmb]?)"
)


def whole_between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = _read(text)
        if re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", text.strip()):
            raise typer.BadParameter(f"{quoted(text)} could be read two ways; leave out the point")
        if number is None or not least <= number <= most or number % 1:
            raise _refusal(text, f"a whole number from {least:,} to {most:,}")
        return int(number)

    return parse


def positive_up_to(most: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        number = _read(text)
        if number is None or not 0 < float(number) <= most:
            raise _refusal(text, f"a number above 0, up to {most:,}, with a point for decimals")
        return float(number)

    return parse


def _read(text: str) -> Decimal | None:
    if not (match := _NUMBER.fullmatch(text.strip().lower())) or match["digits"] in ("", "."):
        return None
    return Decimal(re.sub("[,_ ]", "", match["digits"])).scaleb(_POWERS_OF_TEN[match["unit"]])


def _refusal(text: str, wanted: str) -> typer.BadParameter:
    return typer.BadParameter(f"{quoted(text)} will not do; use {wanted}")
