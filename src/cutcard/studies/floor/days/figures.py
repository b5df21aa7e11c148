"""Reads a column of figures. Which mark is for decimals is settled for all of it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import time, timedelta
from fractions import Fraction

from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.amounts import (
    MOST,
    Mark,
    TwoWaysError,
    currency_of,
    is_dash,
    mark_shown_by,
    read_amount,
)
from cutcard.studies.sheets.cells import Cell

_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
_CLOCK = re.compile(r"(\d{1,4})(?::| ?h ?)([0-5]\d)(?::\d\d| ?m| ?min)?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,20})?[Ee][+-]0?\d")
_HOURS = re.compile(r"(?<=\d) ?(?:h|hrs?|hours?)$")


def read_figures(cells: Iterable[Cell], mark_name: str, are_hours: bool) -> dict[Cell, Fraction]:
    """`mark_name` is blank unless the user has said which mark it is."""
    figures, texts = dict[Cell, Fraction](), dict[Cell, str]()
    for cell in cells:
        if (figure := _without_marks(cell, are_hours)) is not None:
            figures[cell] = figure
        else:
            texts[cell] = _HOURS.sub("", cell.text.lower()) if are_hours else cell.text
    marks, currencies = dict[Mark | None, Cell](), dict[str, Cell]()
    for cell, text in texts.items():
        with _naming(cell):
            marks.setdefault(mark_shown_by(text), cell)
            currencies.setdefault(currency_of(text), cell)
    for what, firsts in (("decimal marks", marks), ("currencies", currencies)):
        if len(clash := [cell for kind, cell in firsts.items() if kind]) > 1:
            raise CutcardError(f"{clash[0]}, and {clash[1]}, have different {what}; use one")
    shown = next(filter(None, marks), None)
    if shown and shown != _MARKS.get(mark_name, shown):
        raise CutcardError(f"{marks[shown]}, is not a number if the decimal mark is a {mark_name}")
    for cell, text in texts.items():
        with _naming(cell):
            figures[cell] = read_amount(text, shown or _MARKS.get(mark_name))
    return figures


def _without_marks(cell: Cell, is_hours: bool) -> Fraction | None:
    """The figure, if it does not hang on the decimal mark."""
    if isinstance(cell.value, int | float) and abs(cell.value) <= MOST:
        return Fraction(str(cell.value))
    if _EXPONENT.fullmatch(cell.text):
        return Fraction(cell.text.replace(",", "."))
    if is_dash(cell.text):
        return Fraction()
    return _length(cell) if is_hours else None


def _length(cell: Cell) -> Fraction | None:
    """In hours, if it is written as on a clock."""
    if isinstance(cell.value, timedelta):
        return Fraction(round(cell.value.total_seconds()), 3600)
    text = cell.value.isoformat("minutes") if isinstance(cell.value, time) else cell.text
    clock = _CLOCK.fullmatch(text.lower())
    return int(clock[1]) + Fraction(int(clock[2]), 60) if clock else None


@contextmanager
def _naming(cell: Cell) -> Iterator[None]:
    try:
        if cell.text.startswith("="):
            raise CutcardError(
                "is a formula with no result stored; open the file in a spreadsheet and save it"
            )
        yield
    except TwoWaysError as error:
        raise CutcardError(
            f"{cell}, {error}, and no other figure in its column settles it; give the decimal "
            "mark as point or comma, or write the amounts with two decimals"
        ) from None
    except CutcardError as error:
        raise CutcardError(f"{cell}, {error}") from None
