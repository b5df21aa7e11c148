"""Finds a bet's lines on a sheet, whether they run down it, across it, or both ways at once."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from cutcard.rules.odds_notation import folded, looks_like_odds
from cutcard.studies.paytables.reader.blocks import Block, block_of, line_of
from cutcard.studies.paytables.reader.headings import is_an_aside
from cutcard.studies.paytables.reader.names import Names
from cutcard.studies.sheets.cells import Cell, Grid, Row, turned


def lines_found(grid: Grid, names: Names) -> int:
    return _count(_upright(grid, names), names)[0]


def blocks_in(grid: Grid, names: Names) -> Iterator[Block]:
    grid = _upright(grid, names)
    found, column = _count(grid, names)
    if found:
        for part, label_column in _beside_each_other(grid, column, names):
            for rows in _under_each_other(part, label_column, names):
                if block := block_of(rows, label_column, names):
                    yield block


def _upright(grid: Grid, names: Names) -> Grid:
    """The sheet with one line a row."""
    grid = [each for row in grid for each in _one_a_line(_with_odds_whole(row), names)]
    grids = (grid, _turned_below_titles(grid), _crossed(grid, names))
    return max(grids, key=lambda grid: _count(grid, names)[0])


def _count(grid: Grid, names: Names) -> tuple[int, int]:
    """The most lines that one column names, with odds beside them, and which column that is."""
    found = {
        (column, line)
        for row in grid
        if len(row) > 1
        for column, cell in row.items()
        if (line := names.line(cell.text))
    }
    columns = Counter(sorted(column for column, _ in found))
    return next(((lines, column) for column, lines in columns.most_common(1)), (0, 0))


def _one_a_line(row: Row, names: Names) -> Grid:
    """The row, or a copy of it for each line of a label such as "3 or 4 cards"."""
    if len(row) < 2:
        return [row]
    label = row[first := min(row)]
    return [row | {first: Cell(line, label.place)} for line in names.several(label.text)] or [row]


def _with_odds_whole(row: Row) -> Row:
    """Some sheets have "250" in one cell and "to 1" in the next, or take three cells for it."""
    whole = dict(row)
    for column, cell in row.items():
        mark = re.fullmatch(r"(?:to|for|:)( ?1| one)?", folded(cell.text))
        span = range(column - 1, column + (1 if mark and mark[1] else 2))
        if mark and all(n in whole for n in span):
            text = " ".join(whole[n].text for n in span)
            if looks_like_odds(text):
                whole[span[0]] = Cell(text, whole[span[0]].place)
                for n in span[1:]:
                    del whole[n]
    return whole


def _turned_below_titles(grid: Grid) -> Grid:
    """Titles and footnotes stay as they are, or they would become headings of empty tables."""
    prose = [row for row in grid if len({cell.place + cell.text for cell in row.values()}) == 1]
    asides = [{-1: next(iter(row.values()))} for row in prose]
    if len(prose) == sum(map(bool, grid)):  # A bet of one line, with its odds under its name.
        return turned(grid)
    return [*turned([row for row in grid if row and row not in prose]), *asides]


def _crossed(grid: Grid, names: Names) -> Grid:
    """A grid such as up-cards against "suited" and "unsuited", where each cell is a line."""
    rows = [row for row in grid if row]
    for top, (headings, first) in enumerate(pairwise(rows)):
        side = min(first)
        if sum(bool(names.line(cell.text)) for cell in _labels(headings, first).values()) < 2:
            continue
        crossed: Grid = [{-1: cell} for row in rows[:top] for cell in row.values()]
        crossed += [{-1: headings[side]}] if side in headings else []
        for row in rows[top + 1 :]:
            if min(row) != side or len(row) == 1 or is_an_aside(row[side].text):
                crossed += [{-1: cell} for cell in row.values()]
            else:
                crossed += [{0: label, 1: row[n]} for n, label in _labels(headings, row).items()]
        return crossed
    return []


def _labels(headings: Row, row: Row) -> Row:
    side, *columns = row
    return {
        n: Cell(f"{headings[n].text if n in headings else '?'}, {row[side].text}", row[n].place)
        for n in columns
    }


def _beside_each_other(grid: Grid, column: int, names: Names) -> Iterator[tuple[Grid, int]]:
    """Tables side by side may each have a column of names, and in an order of its own."""
    named = Counter(
        n
        for row in grid
        for n, cell in row.items()
        if names.line(cell.text) and not looks_like_odds(cell.text)
    )
    starts = sorted({column} | {n for n in named if n >= 0 and named[n] * 2 > named[column] > 0})
    if len(starts) == 1:
        yield grid, column
        return
    for start, end in pairwise([*starts, max(max(row, default=0) for row in grid) + 1]):
        yield [{n: cell for n, cell in row.items() if start <= n < end} for row in grid], start


def _under_each_other(grid: Grid, column: int, names: Names) -> Iterator[Grid]:
    """A line that comes again after a gap or a heading starts another table."""
    start = last = 0
    seen: set[str] = set()
    for number, row in enumerate(grid):
        if line := line_of(row, column, names):
            if line in seen and number > last + 1 and len(seen) * 2 > len(names.lines):
                yield grid[start : last + 1]
                start, seen = last + 1, set()
            seen.add(line)
            last = number
    yield grid[start:]
