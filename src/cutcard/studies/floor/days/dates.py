"""Reads a column of dates. Whether the day or the month comes first is settled for all of it."""

import re
from calendar import day_name, month_name
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from cutcard.rules.errors import CutcardError
from cutcard.studies.sheets.cells import Cell

When = date | str  # Text names a day that has no full date: "Monday", "Day 3" or "4 Mar".

_DAY_FIRST, _MONTH_FIRST = "day-first", "month-first"
_EITHER = {_DAY_FIRST: "dmy", _MONTH_FIRST: "mdy"}
# By the shapes of a date's words, where n is a number of one or two digits.
_LAYOUTS = {
    **dict.fromkeys(("n n year", "n n n"), _EITHER),
    **{shape: {"": "ymd"} for shape in ("year n n", "year month n")},
    **{shape: {"": "dmy"} for shape in ("n month year", "n month n")},
    **{shape: {"": "mdy"} for shape in ("month n year", "month n n")},
}
_NAMES = {"", "n", "day n", "n n", "n month", "month n"}  # The first is a weekday alone.
_MONTHS = {month_name[n][:size].lower(): n for n in range(1, 13) for size in (3, 4, 9)}
_WEEKDAYS = {name[:size].lower() for name in day_name for size in (2, 3, 4, 5, 9)}
_PERIOD = re.compile(r"(?:week|wk|month|q) ?\d\d?\b.*|20\d\d-[01]\d")
_TIME = re.compile(r"[ t]\d\d?:\d\d.*")
_SERIALS, _SERIAL_ZERO = range(30_000, 80_000), date(1899, 12, 30)  # As a spreadsheet counts days.


def is_date(cell: Cell) -> bool:
    return bool(_readings(cell.text))


def is_plainly_date(cell: Cell) -> bool:
    """Even with no heading to say so. Digits alone may be an amount."""
    is_number = re.fullmatch(r"\W*\d+(?:\W\d+)?\W*", cell.text)
    return is_date(cell) and not is_number


def is_period(cell: Cell) -> bool:
    """Such as "March", "Jan 2026", "2026-01" or "Week 11"."""
    text = cell.text[:60].lower()
    shape = " ".join(map(_shape, re.findall(r"[0-9]+|[^\W0-9]+", text)))
    return shape in ("month", "month year") or bool(_PERIOD.fullmatch(text))


def days_apart(days: Iterable[When]) -> list[int]:
    """Between neighbours that have a date, if only one with no year."""
    readings = ({"": day} if isinstance(day, date) else _readings(f"{day} 2024") for day in days)
    dates = [day for its in readings if isinstance(day := its.get(""), date)]
    return [abs((later - earlier).days) for earlier, later in pairwise(dates)]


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
    read = {cell: its.get(order) or next(iter(its.values())) for cell, its in readings.items()}
    # Among dates, a name such as "1-7" is more likely a week's total than a day.
    return {cell: when for cell, when in read.items() if isinstance(when, date)} or read


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, When]:
    """By the order that each assumes, which is blank where there is no choice."""
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", _TIME.sub("", text[:60].lower()))
    words = re.findall(r"[0-9]+|[^\W0-9]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", bare))
    kept = [word for word in words if word not in _WEEKDAYS]
    shape = " ".join(map(_shape, kept))
    if shape == "serial" and int(kept[0]) in _SERIALS:
        return {"": _SERIAL_ZERO + timedelta(int(kept[0]))}
    if words and shape in _NAMES:
        return {"": re.sub(r"[^\w/.-]+", " ", text[:60]).strip()}
    found: dict[str, When] = {}
    for order, parts in _LAYOUTS.get(shape, {}).items():
        numbers = [_MONTHS.get(word) or int(word) for word in kept]
        year, month, day = (numbers[parts.index(part)] for part in "ymd")
        with suppress(ValueError):
            found[order] = date(year + 2000 * (year < 100), month, day)
    return found


def _shape(word: str) -> str:
    if word.isascii() and word.isdigit():
        return {1: "n", 2: "n", 4: "year", 5: "serial"}.get(len(word), "?")
    return "month" if word in _MONTHS else word if word == "day" else "?"
