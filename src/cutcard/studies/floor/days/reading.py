"""Reads a file of results, and adds them up by day."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cutcard.rules.errors import CutcardError, counted, listed, quoted
from cutcard.studies.floor import MOST_ROUNDS
from cutcard.studies.floor.days.blocks import Line, lines_in
from cutcard.studies.floor.days.checks import (
    check_hands,
    check_lengths,
    check_one_game,
    check_parts,
)
from cutcard.studies.floor.days.dates import When, is_date, read_dates
from cutcard.studies.floor.days.headings import headings_in, may_be_result, near_headings
from cutcard.studies.floor.days.rows import Result, SheetReader, by_day
from cutcard.studies.floor.days.totals import without_totals
from cutcard.studies.floor.form import FloorForm
from cutcard.studies.floor.table import FloorTable
from cutcard.studies.sheets.cells import SheetLimits
from cutcard.studies.sheets.files import grids_of

LIMITS = SheetLimits("days", rows=10_000, cells=100_000, unpacked_bytes=10_000_000, tags=500_000)
_SEPARATORS = "\t;|,"
_PLANS = re.compile(r"(?!.*actual).*\b(?:budget|forecast|target|plan|theo\w*)s?\b.*", re.IGNORECASE)


class Day(NamedTuple):
    when: When
    win: float
    rounds: float
    drop: float | None


def read_days(
    name: str, content: bytes, table: FloorTable, form: FloorForm
) -> tuple[list[Day], list[str]]:
    """The days in order, and notes on how they were understood."""
    try:
        lines = _lines(content)
        sheets = _results(lines, form)
        _leave_out_repeats(sheets)
        results = [each for its in sheets.values() for each in its]
        if not results:
            raise CutcardError("it has headings, but no day with a result under them")
        check_one_game(results)
        check_hands(results, table)
        check_lengths(parts := by_day(results))
        days = [_day(rows, table) for rows in parts]
        if (rounds := sum(day.rounds for day in days)) > MOST_ROUNDS:
            raise CutcardError(f"it comes to {rounds:,.0f} rounds, and {MOST_ROUNDS:,} is the most")
    except CutcardError as error:
        raise CutcardError(f"{name}: {error}") from None
    where = f", on {listed(map(quoted, sheets), 'and')}" if len(sheets) > 1 else ""
    read = f"Read {counted(len(days), 'day')} from {counted(len(results), 'row')} of {name}{where}."
    tables = Counter(len({each.table for each in rows}) for rows in parts)
    how_many = f"{min(tables)} to " * (len(tables) > 1) + counted(max(tables), "table")
    read += f" Counted {how_many} a day."
    return days, [read, *_passed_over(lines, sheets), *_doubts(results, table)]


def _lines(content: bytes) -> dict[str, list[Line]]:
    if grids := grids_of(content, LIMITS, headings_in, _SEPARATORS):
        return {sheet: list(lines_in(sheet, grid)) for sheet, grid in grids.items()}
    grids = grids_of(content, LIMITS, near_headings, _SEPARATORS)
    rows = (near_headings(row) for grid in grids.values() for row in grid)
    near = max(filter(None, rows), key=lambda r: (len(r) > 1, may_be_result(r[0].text)), default=())
    nearest = f", and the nearest heading is {near[0]}" if near else ""
    raise CutcardError(
        f'found no column of results{nearest}; head one column "Win", with the house\'s win and '
        'a minus for a loss, and give each table a row of its own; or give "Opener", "Closer", '
        '"Fills", "Credits" and "Drop"'
    )


def _results(sheets: dict[str, list[Line]], form: FloorForm) -> dict[str, list[Result]]:
    sheets = {name: its for name, its in sheets.items() if not _PLANS.fullmatch(name)} or sheets
    # Beside dated rows, others are a summary of them.
    if any(line.block.is_dated for its in sheets.values() for line in its):
        sheets = {name: [ln for ln in its if ln.block.is_dated] for name, its in sheets.items()}
    cells = (line.cells["date"] for its in sheets.values() for line in its if "date" in line.cells)
    dates = read_dates(filter(is_date, cells), form.date_order)
    read = {
        name: without_totals(SheetReader(its, dates, form.decimal_mark).results())
        for name, its in sheets.items()
    }
    return {sheet: results for sheet, results in read.items() if results}


def _leave_out_repeats(sheets: dict[str, list[Result]]) -> None:
    """A sheet may be a copy of another, or the daily totals of several."""
    wins = {sheet: Counter[When]() for sheet in sheets}
    for sheet, results in sheets.items():
        for each in results:
            wins[sheet][each.when] += round(100 * each.win)
    for sheet in reversed(wins):
        others = [wins[other] for other in sheets if other != sheet]
        is_sum = all(sum(other[day] for other in others) == win for day, win in wins[sheet].items())
        if others and (is_sum or wins[sheet] in others):
            del sheets[sheet]


def _day(rows: list[Result], table: FloorTable) -> Day:
    check_parts(rows)
    shifts = Counter(each.table for each in rows)
    rounds = sum(
        each.rounds or table.rounds_an_hour * (each.hours or table.hours_a_day / shifts[each.table])
        for each in rows
    )
    drops = [each.drop for each in rows]
    drop = None if None in drops else float(sum(filter(None, drops)))
    return Day(rows[0].when, float(sum(each.win for each in rows)), float(rounds), drop)


def _passed_over(lines: dict[str, list[Line]], read: dict[str, list[Result]]) -> Iterator[str]:
    for sheet, its in lines.items():
        left = {line.number for line in its} - {each.number for each in read.get(sheet, ())}
        if sheet not in read:
            yield f"Passed over the sheet {quoted(sheet)}: a copy, a summary, a budget or empty."
        elif left:
            rows = f"row{'s' * (len(left) > 1)} {listed(sorted(left), 'and')}"
            of = f" of {quoted(sheet)}" if len(lines) > 1 else ""
            yield f"Passed over {rows}{of}: totals, closed days or rows with no result."


def _doubts(results: list[Result], table: FloorTable) -> Iterator[str]:
    if unknown := [each for each in results if not each.has_length]:
        which = "The file has" if len(unknown) == len(results) else f"{len(unknown):,} of them have"
        yield (
            f"{which} no hours or rounds, so each table is taken to be open "
            f"{table.hours_a_day:g} hours a day, over all its shifts."
        )
    if 0 < len(no_drop := [each for each in results if each.drop is None]) < len(results):
        yield f"There is no drop beside the win in {no_drop[0].cell.place}, so no hold is given."
