"""Picks out the rows of a sheet that hold results, and reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from cutcard.rules.errors import CutcardError, quoted
from cutcard.studies.floor.amounts import is_dash
from cutcard.studies.floor.days.dates import When, is_date
from cutcard.studies.floor.days.figures import read_figures
from cutcard.studies.floor.days.headings import Columns, Field, columns_of, headings_in
from cutcard.studies.sheets.cells import Cell, Grid, Row

Cells = dict[Field, Cell]

_LABELS: tuple[Field, ...] = ("table", "shift")
_LENGTHS: tuple[Field, ...] = ("hours", "rounds")
_ACTIVITY: tuple[Field, ...] = (*_LENGTHS, "drop")
_FIGURES: tuple[Field, ...] = ("win", "loss", *_ACTIVITY)
_SUMS = r"(?:sub)?totals?|sum|average|avg|mean|[mwy]td"
_SUMS_UP = re.compile(rf"\b(?:{_SUMS})\b", re.IGNORECASE)
# The whole of a cell, since a day's remark may well say "total power cut".
_ONLY_SUMS_UP = re.compile(rf"(?:\w+[ -]){{0,2}}(?:{_SUMS}):?", re.IGNORECASE)
_ALL = re.compile(r"all(?: shifts| tables| day)?", re.IGNORECASE)
_CLOSED = re.compile(r"(?:\w+ )?(?:closed?|shut|dark|not open|no play|holiday|off|n/?a)\b.*")
_MEANT_AS_DATE = re.compile(r"\d[./-]\d")
_CUT_AMOUNT = re.compile(r"\D*\d{1,3},\d{2,3}(?:\.\d+)?\D*")


@dataclass(frozen=True)
class Result:
    """One row's: a day, or a shift or a table of one."""

    when: When
    table: str
    shift: str
    win: Fraction
    drop: Fraction | None
    hours: Fraction | None
    rounds: Fraction | None
    cell: Cell  # Of the win.

    @property
    def is_of_all(self) -> bool:
        return any(map(_ALL.fullmatch, (self.table, self.shift)))


def result_rows(grid: Grid) -> Iterator[tuple[Cells, bool]]:
    """Each row under a heading that may be a result, and whether it has a column for a date."""
    columns: Columns = {}
    width, places = 0, set[str]()
    for number, row in enumerate(grid):
        if headings_in(row):
            columns, width = columns_of(grid, number), max(row) + 1
            continue
        cells = {field: row[column] for field, column in columns.items() if column in row}
        if cells and not _sums_up(row, cells):
            _check_uncut(row, width, columns)
            cells = _without_words(row, cells)
            # A figure that is merged over several rows counts once.
            yield {f: c for f, c in cells.items() if c.place not in places}, "date" in columns
            places.update(cells[field].place for field in _FIGURES if field in cells)


def _check_uncut(row: Row, width: int, columns: Columns) -> None:
    """An amount that is typed with a comma and no quotes pushes its row past the headings."""
    if width not in row or row[width].value is not None:
        return
    for column in (columns[field] for field in _FIGURES if field in columns):
        parts = [row[each].text for each in (column, column + 1) if each in row]
        if len(parts) > 1 and _CUT_AMOUNT.fullmatch(joined := ",".join(parts)):
            raise CutcardError(
                f"{row[width]}, has no heading, so {quoted(joined)} may be one amount; put "
                "quotation marks round it, or give that column a heading"
            )


def _sums_up(row: Row, cells: Cells) -> bool:
    labels = [cells[field].text for field in _LABELS if field in cells]
    if any(map(_SUMS_UP.search, labels)):
        return True
    is_a_result = is_date(cells["date"]) if "date" in cells else labels
    says_so = _ONLY_SUMS_UP.fullmatch if is_a_result else _SUMS_UP.search
    return any(says_so(cell.text) for cell in row.values())


def _without_words(row: Row, cells: Cells) -> Cells:
    """Without what stands for the figures of a closed day, or under their headings in a footer."""
    figures = {field: cells[field].text for field in _FIGURES if field in cells}
    is_a_day = "date" in cells and is_date(cells["date"])
    is_closed = any(_CLOSED.fullmatch(cell.text.lower()) for cell in row.values())
    is_closed &= not any(re.search("[1-9]", text) for text in figures.values())

    def is_words(text: str) -> bool:
        is_remark = not is_a_day and not re.search(r"\d|^[#=]", text)
        return is_closed or is_remark or bool(_CLOSED.fullmatch(text.lower()))

    return {f: cell for f, cell in cells.items() if f not in figures or not is_words(cell.text)}


class SheetReader:
    """Reads one sheet's rows in order, since a row may lean on those above it."""

    def __init__(self, rows: list[tuple[Cells, bool]], dates: dict[Cell, When], mark: str) -> None:
        self._rows, self._dates = rows, dates
        self._figures: dict[Cell, Fraction] = {}
        for field in _FIGURES:
            column = (cells[field] for cells, _ in self._rows if field in cells)
            self._figures |= read_figures(column, mark, are_hours=field == "hours")

    def results(self) -> list[Result]:
        results, when = list[Result](), None
        so_far, sums_before = 0, set[int]()  # In hundredths.
        for cells, is_dated in self._rows:
            is_a_day = cells.get("date") in self._dates
            when = self._dates[cells["date"]] if is_a_day else when
            if (win := self._win(cells, is_a_day)) is None:
                continue
            cell = cells.get("win") or cells["loss"]
            is_part = "date" not in cells and when and cells.keys() & _LABELS
            if not is_dated:
                when = f"the day at {cell.place}"
            elif not (is_a_day or is_part):
                # A total that does not say so adds up the rows just above it.
                is_mistyped = "date" in cells and _MEANT_AS_DATE.search(cells["date"].text)
                if so_far - round(100 * win) in sums_before and not is_mistyped:
                    continue
                raise _undated(cells.get("date"), cell)
            assert when is not None
            table, shift = (cells[f].text if f in cells else "" for f in _LABELS)
            hours, rounds, drop = (self._size(cells, field) for field in _ACTIVITY)
            results.append(Result(when, table, shift, win, drop, hours, rounds, cell))
            sums_before.add(so_far)
            so_far += round(100 * win)
        # A row for "All" shifts is a total only on a day that has rows for its parts.
        parted = {each.when for each in results if not each.is_of_all}
        return [each for each in results if not (each.is_of_all and each.when in parted)]

    def _win(self, cells: Cells, is_a_day: bool) -> Fraction | None:
        """None where the table was closed."""
        figures = {field: self._figures[cells[field]] for field in _FIGURES if field in cells}
        used = [cells[field] for field in _ACTIVITY if figures.get(field)]
        given = [cells[field] for field in ("win", "loss") if field in cells]
        win = figures.get("win", Fraction()) - abs(figures.get("loss", Fraction()))
        if not given and used and is_a_day:
            raise CutcardError(f"{used[0]}, is for a day with no win; give it one, even if 0")
        for field in _LENGTHS:
            if win and figures.get(field) == 0:
                raise CutcardError(f"{cells[field]}, says that nothing was played, beside a result")
        is_blank = all(is_dash(cell.text) for cell in given) or figures.keys() & _ACTIVITY
        return win if given and (win or used or not is_blank) else None

    def _size(self, cells: Cells, field: Field) -> Fraction | None:
        if field in cells and self._figures[cells[field]] < 0:
            raise CutcardError(f"{cells[field]}, cannot be below 0")
        return self._figures[cells[field]] if field in cells else None


def _undated(date: Cell | None, win: Cell) -> CutcardError:
    what = f"{date}, is not a date" if date else f"{win}, has no date beside it"
    return CutcardError(f"{what}; write one such as 2026-03-14, or Total if the row is a total")
