"""Cuts text into cells, at whichever separator brings out the most of the bet's lines."""

import re
from collections.abc import Iterator
from functools import partial

from cutcard.rules.errors import CutcardError
from cutcard.rules.odds_notation import looks_like_odds
from cutcard.studies.paytables.reader.layout import lines_found
from cutcard.studies.paytables.reader.limits import LIMITS
from cutcard.studies.paytables.reader.names import Names
from cutcard.studies.paytables.reader.typed_text import typed_grid
from cutcard.studies.sheets.cells import Grid, cell_name
from cutcard.studies.sheets.files import lines_of, separated

_WORD = re.compile(r"(?i)\S+(?: (?:to|for|with) \S+)?")  # As one: "3 to 1", "8, with 888".
_MOST_PARTS = 5  # Of a name with commas in it.
_RULES = set(" \t|:+=-─═┼├┤┌┐└┘┬┴")


def text_grid(text: str, names: Names) -> Grid:
    lines = _lines(text)
    most, best = _best(_cuttings(lines, names), names, (0, []))
    # Typists mix tabs with spaces, but not with the other separators.
    if most * 2 <= len(names.lines) or "\t" in text:
        most, best = _best(_typings(lines, names), names, (most, best))
    return best


def _best(grids: Iterator[Grid], names: Names, best: tuple[int, Grid]) -> tuple[int, Grid]:
    """The first that has the most lines, after their number. None is tried once all are found."""
    while best[0] < len(names.lines) and (grid := next(grids, None)) is not None:
        LIMITS.check(grid)
        if (found := lines_found(grid, names)) > best[0]:
            best = found, grid
    return best


def _typings(lines: list[str], names: Names) -> Iterator[Grid]:
    numbered = list(enumerate(lines, start=1))
    if names.by_upcard:  # A grid of up-cards has a word to a cell.
        yield [LIMITS.row_of(_WORD.findall(line), partial(_place, n)) for n, line in numbered]
    yield typed_grid(numbered, names)
    # "Straight 10 to 1, Flush 5 to 1", as in a sentence.
    clauses = [(n, part) for n, line in numbered for part in re.split(r"(?<=\d)[,;](?: +|$)", line)]
    if len(lines) < len(clauses) <= LIMITS.rows:
        yield typed_grid(clauses, names)


def _lines(text: str) -> list[str]:
    if not (lines := lines_of(text, LIMITS)):
        raise CutcardError("it is empty; give each line's name and its odds")
    return ["" if set(line) <= _RULES else line for line in lines]


def _cuttings(lines: list[str], names: Names) -> Iterator[Grid]:
    if any("|" in line for line in lines):
        yield [
            LIMITS.row_of(_between_bars(line), partial(_place, number))
            for number, line in enumerate(lines, start=1)
        ]
    for separator in "\t;,":
        if any(separator in line for line in lines):
            rows = separated(lines, separator)
            if separator == ",":
                rows = [_with_thousands(_with_commas_in_names(row, names)) for row in rows]
            if separator == "\t":
                rows = _without_lining_up(rows)
            yield [
                LIMITS.row_of(row, partial(cell_name, number)) for number, row in enumerate(rows)
            ]


def _place(line: int, column: int) -> str:
    return f"line {line}, column {column + 1}"


def _between_bars(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [cell.replace("**", "") for cell in cells]


def _with_commas_in_names(row: list[str], names: Names) -> list[str]:
    """Someone who types `Ace up, bust,3` puts no quotes round the name."""
    spaced = [cell.startswith(" ") and not looks_like_odds(cell) for cell in row[:_MOST_PARTS]]
    for end in range(min(len(row) - 1, _MOST_PARTS), 1, -1):
        if all(spaced[1:end]) and names.line(name := ",".join(row[:end])):
            return [name, *row[end:]]
    return row


def _with_thousands(row: list[str]) -> list[str]:
    """No odds start with 000, so `Jackpot,1,000` has one number in it."""
    joined = row[:2]
    for cell in row[2:]:
        if re.match(r"0\d\d\b", cell) and re.fullmatch(r" *[1-9]\d{0,2}(?:,\d{3})*", joined[-1]):
            joined[-1] += f",{cell}"
        else:
            joined.append(cell)
    return joined


def _without_lining_up(rows: list[list[str]]) -> list[list[str]]:
    """Typists press Tab until the columns line up. Then no row is really shorter than another."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    shapes = {tuple(bool(cell.strip()) for cell in row) for row in rows}
    shapes = {shape for shape in shapes if sum(shape) > 1}
    return filled if len(shapes) > 1 and len(set(map(sum, shapes))) == 1 else rows
