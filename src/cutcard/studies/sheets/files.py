"""Opens a file of cells as whichever kind it turns out to be."""

import csv
import re
from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path

from cutcard.rules.errors import CutcardError
from cutcard.rules.files.text import decoded
from cutcard.studies.sheets.cells import (
    MAX_COLUMNS,
    MAX_LINE_CHARACTERS,
    Grid,
    Row,
    SheetLimits,
    cell_name,
)

_TOP_LINES = 200  # That a separator is chosen by.
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# Byte-order marks of joined files, the end mark of DOS, and the colours of a terminal.
_NOT_TEXT = re.compile(r"[\ufeff\x1a]|\x1b\[[\d;]{0,20}m")


def read_bytes(path: Path, limits: SheetLimits) -> bytes:
    """With a byte past the limit, if there is one, so that the reader can refuse it."""
    try:
        with path.open("rb") as opened:
            return opened.read(limits.file_bytes + 1)
    except OSError as error:
        raise CutcardError(f"cannot read {path}: {error.strerror}") from None


def contents_of(data: bytes | str, limits: SheetLimits) -> str | dict[str, Grid]:
    """Text, or the sheets of a workbook."""
    if len(data) > limits.file_bytes:
        raise CutcardError(f"a file of {limits.of} is at most {limits.file_bytes:,} bytes")
    if isinstance(data, str):
        return data
    if data.startswith(b"PK\x03\x04"):
        from cutcard.studies.sheets.workbook import workbook_grids  # openpyxl is slow to load.

        return workbook_grids(data, limits)
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise CutcardError(f"this is {kind}; save it as xlsx or CSV, or as plain text")
    return decoded(data)


def lines_of(text: str, limits: SheetLimits) -> list[str]:
    lines = _NOT_TEXT.sub("", text).splitlines()
    while lines and not lines[-1].strip(" \t,;"):
        lines.pop()
    if len(lines) > limits.rows or len(re.findall(r"[^\s,;|]+", text)) > 4 * limits.cells:
        raise limits.exceeded()
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise CutcardError(f"line {number} is over {MAX_LINE_CHARACTERS:,} characters long")
    return lines


def separated(lines: list[str], separator: str) -> list[list[str]]:
    tidied = (re.sub(rf'(^|[{separator}]) +"', r'\1"', line) + "\n" for line in lines)
    try:
        return list(csv.reader(tidied, delimiter=separator))
    except csv.Error:
        raise CutcardError("a quotation mark is never closed") from None


def grids_of(
    data: bytes, limits: SheetLimits, headings_in: Callable[[Row], Sized], separators: str
) -> dict[str, Grid]:
    """The sheets that have headings, by name. Text is cut at the separator that brings out most."""

    def most_headings(grid: Grid) -> int:
        return max(map(len, map(headings_in, grid)), default=0)

    if not isinstance(contents := contents_of(data, limits), str):
        return {name: grid for name, grid in contents.items() if most_headings(grid)}
    lines = lines_of(contents, limits)
    top = lines[:_TOP_LINES]
    # Of equals, one that the text has.
    separator = max(
        separators,
        key=lambda each: (most_headings(_cut(top, each, limits, MAX_COLUMNS)), each in contents),
    )
    limits.check(grid := _cut(lines, separator, limits))
    return {"": grid} if most_headings(grid) else {}


def _cut(lines: list[str], separator: str, limits: SheetLimits, columns: int | None = None) -> Grid:
    rows = enumerate(separated(lines, separator))
    return [limits.row_of(row[:columns], partial(cell_name, number)) for number, row in rows]
