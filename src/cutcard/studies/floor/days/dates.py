"""Reads a column of dates. Whether the day or the month comes first is settled for all of it."""

import re
from calendar import day_name, month_name
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from time import strptime

from cutcard.rules.errors import CutcardError
from cutcard.studies.sheets.cells import Cell

When = date | str  # Text names a day that has no full date: "Monday", "Day 3" or "4 Mar".

_DAY_FIRST, _MONTH_FIRST = "day-first", "month-first"
_FORMATS = {
    _DAY_FIRST: ("%d %m %Y", "%d %m %y"),
    _MONTH_FIRST: ("%m %d %Y", "%m %d %y"),
    "": ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d"),
}
_TIME = re.compile(r"[ t]\d\d?:\d\d.*")
_SERIALS, _SERIAL_ZERO = range(30_000, 80_000), date(1899, 12, 30)  # As a spreadsheet counts days.
_NAMES = re.compile(r"(?:day )?\d{1,3}|\d\d? [a-z]{3}|[a-z]{3} \d\d?")
_YEARS = range(1950, 2200)


def is_date(cell: Cell) -> bool:
    return bool(_readings(cell.text))


def read_dates(cells: Iterable[Cell], order: str) -> dict[Cell, When]:
    """Each cell `is_date`. `order` is blank unless the user has said which comes first."""
    readings = {cell: _readings(cell.text) for cell in cells}
    # The first cell that can be read in that order alone.
    settles = {next(iter(its)): cell for cell, its in reversed(readings.items()) if len(its) == 1}
    settles.pop("", None)
    if len(settles) > 1:
        raise CutcardError(
            f"{settles[_DAY_FIRST]}, has the day first, but {settles[_MONTH_FIRST]}, has the "
            "month first; write all the dates one way, such as 2026-03-14"
        )
    for its_order, cell in settles.items():
        if order not in ("", its_order):
            raise CutcardError(f"{cell}, is not a date if the date order is {order}")
        order = its_order
    for cell, its in readings.items():
        if not order and len(set(its.values())) > 1:
            one, other = (f"{each:%d %B %Y}".lstrip("0") for each in its.values())
            raise CutcardError(
                f"{cell}, could be {one} or {other}, and no other date settles it; give the date "
                f"order as {_DAY_FIRST} or {_MONTH_FIRST}, or write the dates like 2026-03-14"
            )
    return {cell: its.get(order) or next(iter(its.values())) for cell, its in readings.items()}


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, When]:
    """By the order that each assumes, which is blank where there is no choice."""
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", _TIME.sub("", text.lower()))
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", bare))
    kept = [word for word in words if not _abbreviates(word, day_name)]
    plain = " ".join(word[:3] if _abbreviates(word, month_name) else word for word in kept)
    if re.fullmatch(r"\d{5}", plain) and int(plain) in _SERIALS:
        return {"": _SERIAL_ZERO + timedelta(int(plain))}
    found: dict[str, When] = {}
    for order, formats in _FORMATS.items():
        for each in formats:
            with suppress(ValueError):
                if (read := date(*strptime(plain, each)[:3])).year in _YEARS:
                    found.setdefault(order, read)
    is_month_or_day = any(word == "day" or _abbreviates(word, month_name) for word in kept)
    is_name = _NAMES.fullmatch(plain) and (plain.isdigit() or is_month_or_day)
    return found or ({"": text} if is_name or (words and not kept) else {})


def _abbreviates(word: str, names: Iterable[str]) -> bool:
    return len(word) >= 3 and any(name.lower().startswith(word) for name in names)
