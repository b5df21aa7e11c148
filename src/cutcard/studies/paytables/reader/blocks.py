"""Tells the rows of a pay table from the titles, headings and footnotes around them."""

from dataclasses import dataclass
from functools import cached_property

from cutcard.rules.odds_notation import folded, looks_like_odds, says_its_basis
from cutcard.studies.paytables.reader.headings import heads_the_lines, is_an_aside
from cutcard.studies.paytables.reader.names import Names
from cutcard.studies.sheets.cells import Cell, Grid, Row

_MOST_WORDS_IN_A_NAME = 8


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of a table: a label, the line that it names if any, and the cells beside it."""

    label: Cell
    line: str | None
    cells: Row


@dataclass(frozen=True)
class Block:
    """Tables that stand side by side."""

    above: list[Row]  # Titles and headings.
    entries: list[Entry]
    label_column: int
    asides: list[Cell]  # Titles, headings, footnotes and totals.
    strays: list[Cell]  # The labels of asides that have a figure beside them for no known reason.

    @cached_property
    def columns(self) -> dict[int, list[Cell]]:
        """What stands beside the lines."""
        columns: dict[int, list[Cell]] = {}
        for entry in self.entries:
            for number, cell in entry.cells.items():
                columns.setdefault(number, []).append(cell)
        return columns


def line_of(row: Row, column: int, names: Names) -> str | None:
    """A name with nothing like odds beside it may be a title: bets are named after their lines."""
    if column not in row or not (line := names.line(row[column].text)):
        return None
    may_be_title = folded(line) == folded(names.bet.name) or names.is_described(row[column].text)
    return None if may_be_title and not _has_odds(row, column) else line


def _has_odds(row: Row, column: int) -> bool:
    return any(looks_like_odds(cell.text) for n, cell in row.items() if n != column)


def block_of(rows: Grid, column: int, names: Names) -> Block | None:
    named = [number for number, row in enumerate(rows) if line_of(row, column, names)]
    if not named:
        return None
    first, last = named[0], named[-1]
    block = Block([], [], column, [], [])
    for number, row in enumerate(rows):
        cells = {n: cell for n, cell in row.items() if n != column}
        label = row.get(column)
        if label and number in named:
            block.entries.append(Entry(label, names.line(label.text), cells))
            continue
        if not label and first < number < last and _has_odds(row, column):
            block.entries.append(Entry(Cell("", next(iter(row.values())).place), None, cells))
            continue
        if label and _could_be_a_line(label.text, cells, names, above=number < first):
            if first - 1 <= number <= last + 1 or _must_be_a_line(label.text, cells, names):
                block.entries.append(Entry(label, None, cells))
                continue
            block.strays.append(label)
        block.asides.extend(row.values())
        if row and number < first:
            block.above.append(row)
    return block


def _could_be_a_line(label: str, cells: Row, names: Names, above: bool) -> bool:
    beside = [cell.text for cell in cells.values()]
    if not any(map(looks_like_odds, beside)) or len(label.split()) > _MOST_WORDS_IN_A_NAME:
        return False
    # A grid's "suited, to 1" speaks of bare numbers as a heading does.
    if is_an_aside(label) or (heads_the_lines(label) and (above or not names.shares_a_word(label))):
        return False
    _, title, rest = folded(" ".join([label, *beside])).partition(folded(names.bet.name) or "\0")
    if title and folded(label).startswith(title[: len(label)]) and not names.shares_a_word(rest):
        return False
    if not above:
        return True
    if len(beside) > 1 and beside == [str(n + 1) for n in range(len(beside))]:
        return False
    return all(map(looks_like_odds, beside)) or _must_be_a_line(label, cells, names)


def _must_be_a_line(label: str, cells: Row, names: Names) -> bool:
    """Wherever it stands, and whatever else is in its row."""
    first = next(iter(cells.values())).text
    in_words = says_its_basis(first) and any(mark in folded(first) for mark in ("to", "for", ":"))
    return looks_like_odds(first) and (in_words or names.shares_a_word(label))
