"""Reads the rows of a sheet that hold results."""

import re
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import groupby

from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.amounts import is_dash
from cutcard.studies.floor.days.blocks import Block, Cells, Line
from cutcard.studies.floor.days.dates import When
from cutcard.studies.floor.days.figures import read_figures
from cutcard.studies.floor.days.headings import COUNTS, FIGURES, LABELS, Field
from cutcard.studies.sheets.cells import Cell

_LENGTHS: tuple[Field, ...] = ("hours", "rounds", "hands")
_ACTIVITY: tuple[Field, ...] = (*_LENGTHS, "drop")
_MEANT_AS_DATE = re.compile(r"\d[./-]\d")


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
    number: int  # Of the row.
    block: Block
    cells: Cells

    @property
    def cell(self) -> Cell:
        return _cell_of_win(self.cells)

    @property
    def has_length(self) -> bool:
        return bool(self.hours or self.rounds)


def by_day(results: list[Result]) -> list[list[Result]]:
    # A name such as "Monday" comes round again, so only neighbours that share one are one day.
    if all(isinstance(each.when, date) for each in results):
        results = sorted(results, key=lambda each: each.when)
    return [list(rows) for _, rows in groupby(results, key=lambda each: each.when)]


class SheetReader:
    """Reads one sheet's rows in order, since a row may lean on those above it."""

    def __init__(self, lines: list[Line], dates: dict[Cell, When], mark: str) -> None:
        self._lines, self._dates = lines, dates
        self._figures: dict[Cell, Fraction] = {}
        for field in FIGURES:
            column = (line.cells[field] for line in lines if field in line.cells)
            self._figures |= read_figures(column, mark, are_hours=field == "hours")

    def results(self) -> list[Result]:
        results, when = list[Result](), None
        so_far, sums_before = 0, set[int]()  # In hundredths.
        labels: dict[tuple[Block, Field], str] = {}  # A blank one is the one above it.
        for number, block, cells, _ in self._lines:
            is_a_day = cells.get("date") in self._dates
            when = self._dates[cells["date"]] if is_a_day else when
            labels |= {(block, field): cells[field].text for field in LABELS if field in cells}
            if (win := self._win(cells, is_a_day)) is None:
                continue
            is_part = "date" not in cells and when and cells.keys() & LABELS
            if not block.is_dated:
                when = f"the day at {_cell_of_win(cells).place}"
            elif not (is_a_day or is_part):
                # A total that does not say so adds up the rows just above it.
                is_mistyped = "date" in cells and _MEANT_AS_DATE.search(cells["date"].text)
                if so_far - round(100 * win) in sums_before and not is_mistyped:
                    continue
                raise _undated(cells)
            assert when is not None
            table, shift, game = (labels.get((block, field), "") for field in LABELS)
            table, shift = _bare(table or block.table or game), _bare(shift or block.shift)
            hours, rounds, hands, drop = (self._size(cells, field) for field in _ACTIVITY)
            results.append(
                Result(when, table, shift, win, drop, hours, rounds or hands, number, block, cells)
            )
            sums_before.add(so_far)
            so_far += round(100 * win)
        if all(each.win >= 0 for each in results):
            self._check_no_loss_is_hidden(results)
        return results

    def _check_no_loss_is_hidden(self, results: list[Result]) -> None:
        remedy = "give the house's win in one column, with a minus for a loss"
        for line in self._lines:
            if line.sign_of_loss and line.cells:
                raise CutcardError(
                    f"{line.sign_of_loss}, may stand for a loss, as no win has a minus; {remedy}, "
                    "and remove that cell's column"
                )
        for each in results:
            if each.win and each.cell.is_red:
                raise CutcardError(
                    f"{each.cell}, is red, but has no minus; {remedy}, and no win in red"
                )

    def _win(self, cells: Cells, is_a_day: bool) -> Fraction | None:
        """None where the table was closed."""
        figures = {field: self._figures[cells[field]] for field in FIGURES if field in cells}
        used = [cells[field] for field in _ACTIVITY if figures.get(field)]
        given = [cells[field] for field in ("win", "loss", "closer", "opener") if field in cells]
        win = figures.get("win", Fraction()) - abs(figures.get("loss", Fraction()))
        if cells.keys() & {"opener", "closer"}:
            win = self._counted_win(cells)
        if not given and used and is_a_day:
            raise CutcardError(f"{used[0]}, is for a day with no win; give it one, even if 0")
        for field in _LENGTHS:
            if win and figures.get(field) == 0:
                raise CutcardError(f"{cells[field]}, says that nothing was played, beside a result")
        is_blank = all(is_dash(cell.text) for cell in given) or figures.keys() - {"win", "loss"}
        return win if given and (win or used or not is_blank) else None

    def _counted_win(self, cells: Cells) -> Fraction:
        win = Fraction(sum(sign * (self._size(cells, f) or 0) for f, sign in COUNTS.items()))
        if win and (missing := {"opener", "closer", "drop"} - cells.keys()):
            cell = _cell_of_win(cells)
            raise CutcardError(f"{cell}, has no {min(missing)} beside it; give one, even if 0")
        return win

    def _size(self, cells: Cells, field: Field) -> Fraction | None:
        if field in cells and self._figures[cells[field]] < 0:
            raise CutcardError(f"{cells[field]}, cannot be below 0")
        return self._figures[cells[field]] if field in cells else None


def _cell_of_win(cells: Cells) -> Cell:
    return cells.get("win") or cells.get("loss") or cells.get("closer") or cells["opener"]


def _bare(label: str) -> str:
    """So that "BJ 1" and "bj-1" are one table."""
    return re.sub(r"(?<!\d)[ -]+(?=\d)", "", label).upper()


def _undated(cells: Cells) -> CutcardError:
    win = _cell_of_win(cells)
    what = f"{cells['date']}, is not a date" if "date" in cells else f"{win}, has no date beside it"
    return CutcardError(f"{what}; write one such as 2026-03-14, or Total if the row is a total")
