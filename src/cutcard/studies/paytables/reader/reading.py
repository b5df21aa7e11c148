"""Reads pay tables from a file or from pasted text."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.odds_notation import looks_like_odds
from cutcard.rules.side_bets import SideBet
from cutcard.studies.paytables.paytable_odds import PaytableOdds
from cutcard.studies.paytables.reader.blocks import Block
from cutcard.studies.paytables.reader.columns import Column, columns_of
from cutcard.studies.paytables.reader.entries import table_in, unknown_lines
from cutcard.studies.paytables.reader.layout import blocks_in
from cutcard.studies.paytables.reader.limits import LIMITS, MAX_TABLES
from cutcard.studies.paytables.reader.names import Names
from cutcard.studies.paytables.reader.text import text_grid
from cutcard.studies.sheets.cells import Grid
from cutcard.studies.sheets.files import contents_of, read_bytes


@dataclass(frozen=True, slots=True)
class Reading:
    tables: tuple[PaytableOdds, ...]
    notes: tuple[str, ...]  # What was left out.


def read_file(path: Path) -> bytes:
    return read_bytes(path, LIMITS)


def read_tables(data: bytes | str, name: str, bet: SideBet) -> Reading:
    """From CSV, TSV, xlsx or typed text. `name` is what to call it in a message."""
    try:
        contents = contents_of(data, LIMITS)
        # Names come first, so that a heading such as "Pair" is not taken for a line.
        with suppress(CutcardError):
            return _read(contents, Names(bet))
        return _read(contents, Names(bet, described=True))
    except CutcardError as error:
        raise CutcardError(f"{name}: {error}") from None


def _read(contents: str | dict[str, Grid], names: Names) -> Reading:
    grids = {"": text_grid(contents, names)} if isinstance(contents, str) else contents
    sheets = {sheet: list(blocks_in(grid, names)) for sheet, grid in grids.items()}
    sheets = {sheet: blocks for sheet, blocks in sheets.items() if blocks}
    every = (
        columns_of(blocks, sheet if len(sheets) > 1 else "") for sheet, blocks in sheets.items()
    )
    columns = list(islice(chain.from_iterable(every), MAX_TABLES + 1))
    blocks = list(chain.from_iterable(sheets.values()))
    passed = [
        note
        for block in blocks
        for note in _passed_over(block, {each.number for each in columns if each.block is block})
    ]
    if not columns and passed:
        raise CutcardError(f'{passed[0]} Head the odds "Pays to 1" or "Pays for 1".')
    if not columns:
        raise CutcardError(
            f"found no line of {names.bet.name} with odds beside it; give odds for "
            f"{listed(map(quoted, names.lines), 'and')}"
        )
    if len(columns) > MAX_TABLES:
        raise CutcardError(f"a file holds at most {MAX_TABLES} pay tables")
    tables, others = [], []
    decks = {count for table in names.bet.paytables.values() for count in table.decks}
    for column in columns:
        if column.decks and decks.isdisjoint(column.decks) and unknown_lines(column):
            others.append(column)
        else:
            tables.append(table_in(column, names, alone=len(columns) == 1))
    notes = [_left_out(others)] if others else []
    if not tables:
        raise CutcardError(notes[0])
    return Reading(_named_apart(tables), (*notes, *passed))


def _left_out(columns: list[Column]) -> str:
    tables = listed((quoted(column.name) for column in columns), "and")
    line = unknown_lines(columns[0])[0].label
    return f"Left out, as meant for other decks: {tables}. This bet has no line for {line}."


def _passed_over(block: Block, read: set[int]) -> Iterator[str]:
    """Figures outside the tables might have been meant as part of them."""
    for number, cells in block.columns.items():
        figures = [cell for cell in cells if looks_like_odds(cell.text)]
        if figures and number not in read:
            yield f"The figures that start at {figures[0]}, are not taken for a pay table."
    for cell in block.strays:
        yield f"The row at {cell}, is no line of the bet, and is left out."
    for cell in block.asides:
        if looks_like_odds(cell.text) and re.search(r"\d ?(?:to|for|:) ?\d+$", cell.text):
            yield f"The odds at {cell}, belong to no line, and are left out."


def _named_apart(tables: list[PaytableOdds]) -> tuple[PaytableOdds, ...]:
    times = Counter(table.name for table in tables)
    return tuple(
        table
        if table.name and times[table.name] == 1
        else replace(table, name=f"{table.name} ({number})" if table.name else str(number))
        for number, table in enumerate(tables, start=1)
    )
