"""Tells which columns beside the lines are pay tables, and what their headings make of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.rules.odds_notation import looks_like_odds
from cutcard.studies.paytables.reader.blocks import Block
from cutcard.studies.paytables.reader.headings import Bases, bases_of, decks_in, heads_other_figures
from cutcard.studies.sheets.cells import Cell, Row

_LONGEST_NAME = 60
_NUMBERED = re.compile(r"(.*\W)(?:\d\d?|[A-Z])")
_NEXT = re.compile(r"(?i:table )?(\d\d?|[A-Z])(?:\.0)?")
_FAILED_ODDS = re.compile(r"[#=].*|\W*\d[\d\W]*")  # Such as "#REF!" and "$250".


@dataclass(frozen=True, slots=True)
class Column:
    block: Block
    number: int
    name: str  # Empty if nothing heads it.
    decks: tuple[int, ...]
    own_bases: Bases
    shared_bases: Bases  # From the heading over the names, or else from titles and footnotes.
    neighbours_bases: Bases


def columns_of(blocks: list[Block], sheet: str) -> Iterator[Column]:
    """Of the blocks on one sheet. `sheet` is its name, where that tells its tables from others."""
    heading_rows = [_heading_rows(block) for block in blocks]
    heads = {cell for rows in heading_rows for row in rows for cell in row.values()}
    of_sheet = bases_of(cell for block in blocks for cell in block.asides if cell not in heads)
    for block, rows in zip(blocks, heading_rows, strict=True):
        cells = block.columns
        headings = _headings(rows, sorted(cells), block.label_column)
        paying = [n for n in sorted(cells) if _holds_odds(cells[n], headings[n])]
        # To the left of the names stand their serial numbers, unless the odds do.
        paying = [n for n in paying if n > block.label_column] or paying
        corner = bases_of(cell for row in rows for n, cell in row.items() if n not in cells)
        beside = bases_of(cell for n in paying for cell in headings[n])
        titles = [next(iter(row.values())).text for row in block.above if row not in rows]
        prefix = ([sheet] if sheet else []) + (titles[-1:] if len(blocks) > 1 else [])
        for number in paying:
            name = ", ".join([*prefix, *(cell.text for cell in headings[number])])
            shown = "".join(filter(str.isprintable, name[:_LONGEST_NAME]))
            own = bases_of(headings[number])
            yield Column(block, number, shown, decks_in(name), own, corner or of_sheet, beside)


def _holds_odds(cells: list[Cell], headings: list[Cell]) -> bool:
    """Otherwise it holds remarks, or other figures."""
    if headings and heads_other_figures(headings[-1].text):
        return False
    if all(cell.text.endswith("%") for cell in cells):
        return False
    return any(looks_like_odds(cell.text) or _FAILED_ODDS.fullmatch(cell.text) for cell in cells)


def _heading_rows(block: Block) -> list[Row]:
    """The row over the odds, after one that groups them if there is one."""
    side, numbers = block.label_column, block.columns.keys()
    rows = [
        row
        for row in block.above
        # A title that is merged across the sheet heads nothing, and nor does a row of dashes.
        if any(n in numbers and c != row.get(side) and c.text.strip("-") for n, c in row.items())
    ][-2:]
    if len(rows) == 2 and side in rows[0] and side in rows[1] and rows[0][side] != rows[1][side]:
        groups = [cell for n, cell in rows[0].items() if n in numbers and decks_in(cell.text)]
        return rows if len(groups) > 1 else rows[1:]
    return rows


def _headings(rows: list[Row], numbers: list[int], label_column: int) -> dict[int, list[Cell]]:
    found: dict[int, list[Cell]] = {number: [] for number in numbers}
    if len(rows) == 2:
        for number in numbers:  # A group's name stands over its first column.
            if over := [cell for n, cell in rows[0].items() if label_column < n <= number]:
                found[number].append(over[-1])
    stem = ""
    for number in numbers:
        if not rows or not (cell := rows[-1].get(number)) or cell in found[number]:
            continue
        if stem and (next_one := _NEXT.fullmatch(cell.text)):  # "2 decks: table 1", "2", "table 3".
            cell = Cell(stem + next_one[1], cell.place)
        stem = match[1] if (match := _NUMBERED.fullmatch(cell.text)) else ""
        found[number].append(cell)
    return found
