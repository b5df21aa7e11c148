"""Reads a file of results, and adds them up by day."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from cutcard.rules.errors import CutcardError, counted, listed, quoted
from cutcard.studies.floor import MOST_ROUNDS
from cutcard.studies.floor.days.dates import When, is_date, read_dates
from cutcard.studies.floor.days.headings import headings_in
from cutcard.studies.floor.days.rows import Result, SheetReader, result_rows
from cutcard.studies.floor.form import FloorForm
from cutcard.studies.floor.table import FloorTable
from cutcard.studies.sheets.cells import SheetLimits
from cutcard.studies.sheets.files import grids_of

LIMITS = SheetLimits("days", rows=10_000, cells=100_000, unpacked_bytes=10_000_000, tags=500_000)
_TOO_FAST = 2  # Times the pace that was given.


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
        sheets = _sheets(content, form)
        notes = [*_leave_out_repeats(sheets)]
        results = [(sheet, each) for sheet, its in sheets.items() for each in its]
        if not results:
            raise CutcardError("it has headings, but no day with a result under them")
        days = _by_day(results, table)
        if (rounds := sum(day.rounds for day in days)) > MOST_ROUNDS:
            raise CutcardError(f"it comes to {rounds:,.0f} rounds, and {MOST_ROUNDS:,} is the most")
    except CutcardError as error:
        raise CutcardError(f"{name}: {error}") from None
    where = f", on {listed(map(quoted, sheets), 'and')}" if len(sheets) > 1 else ""
    read = f"Read {counted(len(days), 'day')} from {counted(len(results), 'row')} of {name}{where}."
    return days, [read, *notes, *_doubts(results, table)]


def _sheets(content: bytes, form: FloorForm) -> dict[str, list[Result]]:
    grids = grids_of(content, LIMITS, headings_in, "\t;|,")
    if not grids:
        raise CutcardError(
            'found no column of results; head it "Win", "Win/Loss", "Net" or "Result", beside '
            '"Date" and, if you have them, "Drop" and "Hours" or "Rounds"'
        )
    rows = {sheet: list(result_rows(grid)) for sheet, grid in grids.items()}
    # Beside dated rows, others are a summary of them.
    if any(is_dated for its in rows.values() for _, is_dated in its):
        rows = {sheet: [row for row in its if row[1]] for sheet, its in rows.items()}
    cells = (cells["date"] for its in rows.values() for cells, _ in its if "date" in cells)
    dates = read_dates(filter(is_date, cells), form.date_order)
    read = {
        name: SheetReader(its, dates, form.decimal_mark).results() for name, its in rows.items()
    }
    return {sheet: results for sheet, results in read.items() if results}


def _leave_out_repeats(sheets: dict[str, list[Result]]) -> Iterator[str]:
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
            yield f"The sheet {quoted(sheet)} repeats what the others hold, and is left out."


def _by_day(results: list[tuple[str, Result]], table: FloorTable) -> list[Day]:
    # A name such as "Monday" comes round again, so only neighbours that share one are one day.
    if all(isinstance(each.when, date) for _, each in results):
        results = sorted(results, key=lambda pair: pair[1].when)
    days = []
    for when, its in groupby(results, key=lambda pair: pair[1].when):
        rows = list(its)
        shifts = Counter((sheet, each.table) for sheet, each in rows)
        rounds = sum(
            each.rounds
            or table.rounds_an_hour * (each.hours or table.hours_a_day / shifts[sheet, each.table])
            for sheet, each in rows
        )
        drops = [each.drop for _, each in rows]
        drop = None if None in drops else float(sum(filter(None, drops)))
        days.append(Day(when, float(sum(each.win for _, each in rows)), float(rounds), drop))
    return days


def _doubts(results: list[tuple[str, Result]], table: FloorTable) -> Iterator[str]:
    if unknown := [each for _, each in results if not (each.hours or each.rounds)]:
        which = "The file has" if len(unknown) == len(results) else f"{len(unknown):,} of them have"
        yield (
            f"{which} no hours or rounds, so each table is taken to be open "
            f"{table.hours_a_day:g} hours a day, over all its shifts."
        )
    if 0 < len(no_drop := [each for _, each in results if each.drop is None]) < len(results):
        yield f"There is no drop beside the win in {no_drop[0].cell.place}, so no hold is given."
    both = [(each.rounds, each.hours) for _, each in results if each.rounds and each.hours]
    if both:
        pace = float(sum(rounds for rounds, _ in both) / sum(hours for _, hours in both))
        if pace > _TOO_FAST * table.rounds_an_hour:
            yield (
                f"The file's rounds come to {pace:,.0f} an hour. If they count each player's "
                "hand, remove that column, and the hours will be used."
            )
    firsts: dict[object, Result] = {}
    for sheet, each in results:
        first = firsts.setdefault((sheet, each.when, each.table, each.shift, each.win), each)
        if first is not each and each.win and isinstance(each.when, date):
            yield f"The row at {each.cell}, repeats that at {first.cell.place}. Both are counted."
            break
