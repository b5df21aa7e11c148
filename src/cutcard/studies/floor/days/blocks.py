"""Cuts a sheet into blocks, each under a row of headings, and picks out the cells of each row."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cutcard.rules.errors import CutcardError, quoted
from cutcard.studies.floor.days.dates import is_date
from cutcard.studies.floor.days.headings import (
    FIGURES,
    LABELS,
    Columns,
    Field,
    columns_of,
    headings_in,
    is_figure,
    may_be_result,
)
from cutcard.studies.sheets.cells import Cell, Grid, Row

Cells = dict[Field, Cell]

_SUMS = r"(?:sub)?totals?|sum|average|avg|mean|[mwy]td"
_SUMS_UP = re.compile(rf"\b(?:{_SUMS})\b", re.IGNORECASE)
# These two are for a column that may hold anything, such as a dealer's name.
_SUMS_UP_ALONE = re.compile(rf"(?:grand |daily |overall )?(?:{_SUMS})\b", re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:grand|sub|day|daily|week|weekly|month|monthly)[ -]?)?totals?:?", re.I)
_CLOSED = re.compile(r"(?:\w+ )?(?:closed?|shut|dark|not open|no play|holiday|off|n/?a)\b.*")
_CUT_AMOUNT = re.compile(r"\D*\d{1,3},\d{2,3}(?:\.\d+)?\D*")
_SCALED = re.compile(r"\b(?:thousands|millions)\b|(?<![\d,.' ])[' ]?000(?!\d)|[$€£][km]\b", re.I)
_LOST = re.compile(r"l|los[st]|lose|dr|down", re.IGNORECASE)
_OTHER_GAMES = re.compile(r"\b(?:roulette|baccarat|punto|craps|poker|pai gow|sic bo|slots)", re.I)
_TABLE = re.compile(
    r"\b(?:(?i:table|tbl|bj|blackjack)\W*(?:[A-Z]{0,4}[ -]?\d{1,3}|[A-Z])|[A-Z]{1,4}-?\d{1,3})\b"
)
_SHIFT = re.compile(
    r"\b(?:shift \w\b|\w+ shift|swing|grave(?:yard)?|nights?|morning|afternoon|evening)\b"
    r"|\b(?<!by )(?<!per )(?:days?|early|late|[ap]m)$",
    re.IGNORECASE,
)


class Block(NamedTuple):
    """Its table and shift are those that its title, or its sheet's name, gives."""

    sheet: str
    number: int
    is_dated: bool
    table: str
    shift: str


class Line(NamedTuple):
    number: int  # Of the row, from 1.
    block: Block
    cells: Cells  # Empty for a row that says that it is a total.
    sign_of_loss: Cell | None  # In a column that is not read.


def lines_in(sheet: str, grid: Grid) -> Iterator[Line]:
    """Each row under a heading that has a date or a figure."""
    columns: Columns = {}
    headings: Row = {}
    titles, places = list[Cell](), set[str]()
    name = Cell(sheet, "the sheet's name")
    block, day = Block(sheet, 0, False, "", ""), None
    for number, row in enumerate(grid):
        cells = {field: row[column] for field, column in columns.items() if column in row}
        if headings_in(row):
            columns, headings, titles = columns_of(grid, number), row, [*reversed(titles), name]
            _check_not_another_game(titles)
            day = _day_in(titles) if "date" not in columns and columns.keys() & LABELS else None
            is_dated = "date" in columns or day is not None
            block = Block(sheet, number, is_dated, _named(_TABLE, titles), _named(_SHIFT, titles))
            titles = []
        elif _is_title(row, cells):
            _check_unscaled(row)
            titles += row.values()
            day = day and (_day_in(list(row.values())) or day)
        elif _sums_up(row, cells, columns, block.is_dated):
            yield Line(number + 1, block, {}, None)
        else:
            _check_uncut(row, headings, columns)
            _check_not_another_game(cells[field] for field in LABELS if field in cells)
            cells = _without_words(row, cells | {"date": day} if day else cells)
            # A figure that is merged over several rows counts once.
            cells = {field: cell for field, cell in cells.items() if cell.place not in places}
            places.update(cells[field].place for field in FIGURES if field in cells)
            yield Line(number + 1, block, cells, _sign_of_loss(row, headings, columns))
            titles = []


def _is_title(row: Row, cells: Cells) -> bool:
    if "date" in cells and is_date(cells["date"]):
        return False
    is_merged = len(row) > 1 and len({cell.place for cell in row.values()}) == 1
    return not cells.keys() & FIGURES or (is_merged and not is_figure(row[min(row)].text))


def _named(pattern: re.Pattern[str], titles: list[Cell]) -> str:
    return next((found[0] for cell in titles if (found := pattern.search(cell.text))), "")


def _day_in(titles: list[Cell]) -> Cell | None:
    bare = (Cell(re.sub(r"(?i)^(?:\w+ )?date\W*", "", each.text), each.place) for each in titles)
    return next(filter(is_date, bare), None)


def _check_unscaled(title: Row) -> None:
    for cell in title.values():
        if _SCALED.search(cell.text):
            raise CutcardError(
                f"{cell}, speaks of thousands or millions; give the amounts in full, and remove it"
            )


def _check_not_another_game(labels: Iterable[Cell]) -> None:
    for cell in labels:
        if _OTHER_GAMES.search(cell.text):
            raise CutcardError(f"{cell}, names another game; keep only this game's results")


def _check_uncut(row: Row, headings: Row, columns: Columns) -> None:
    """An amount typed with a comma and no quotes pushes its row into the notes, or past the end."""
    beyond, note = row.get(max(headings) + 1), row.get(columns.get("notes", -1))
    pushed = beyond or (note if note and is_figure(note.text) else None)
    if not pushed or pushed.value is not None:
        return
    why = "has no heading" if beyond else "is a figure among the notes"
    for column in (columns[field] for field in FIGURES if field in columns):
        parts = [row[each].text for each in (column, column + 1) if each in row]
        if len(parts) > 1 and _CUT_AMOUNT.fullmatch(joined := ",".join(parts)):
            raise CutcardError(
                f"{pushed}, {why}, so {quoted(joined)} may be one amount; put quotation marks "
                "round it, or head that column with what it holds"
            )


def _sums_up(row: Row, cells: Cells, columns: Columns, is_dated: bool) -> bool:
    """By its labels, which stand before the figures. A remark may say anything."""
    if any(_SUMS_UP.search(cells[f].text) for f in ("date", "period", *LABELS) if f in cells):
        return True
    first = min(columns[field] for field in FIGURES if field in columns)
    before = (cell for at, cell in row.items() if at < first and at != columns.get("notes"))
    if cells.keys() & {"date", *LABELS}:
        return any(_TOTAL.fullmatch(cell.text) for cell in before)
    return any((_SUMS_UP.search if is_dated else _SUMS_UP_ALONE.match)(c.text) for c in before)


def _without_words(row: Row, cells: Cells) -> Cells:
    """Without what stands for the figures of a closed day, or under their headings in a footer."""
    figures = {field: cells[field].text for field in FIGURES if field in cells}
    is_a_day = "date" in cells and is_date(cells["date"])
    is_closed = any(_CLOSED.fullmatch(cell.text.lower()) for cell in row.values())
    is_closed &= not any(map(_is_not_zero, figures.values()))

    def is_words(text: str) -> bool:
        is_remark = not is_a_day and not re.search(r"\d|^[#=]", text)
        return is_closed or is_remark or bool(_CLOSED.fullmatch(text.lower()))

    return {f: cell for f, cell in cells.items() if f not in figures or not is_words(cell.text)}


def _sign_of_loss(row: Row, headings: Row, columns: Columns) -> Cell | None:
    """A word such as "Lost", or an amount that is headed as a result or stands in for the win."""
    if "win" not in columns:
        return None
    has_win = columns["win"] in row and _is_not_zero(row[columns["win"]].text)
    for column in sorted(row.keys() - columns.values()):
        cell, is_result = row[column], column in headings and may_be_result(headings[column].text)
        is_amount = is_figure(cell.text) and _is_not_zero(cell.text)
        stands_in = not has_win and column > columns["win"]
        if _LOST.fullmatch(cell.text) or (is_amount and (is_result or stands_in)):
            return cell
    return None


def _is_not_zero(text: str) -> bool:
    return bool(re.search("[1-9]", text))
