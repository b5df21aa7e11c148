"""A sheet of cells, wherever it came from, and the limits on its size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cutcard.rules.errors import CutcardError, quoted

MAX_BYTES = 1_000_000
MAX_ROWS = 500
MAX_COLUMNS = 100
MAX_CELLS = 5_000
MAX_LINE_CHARACTERS = 2_000
MAX_TABLES = 50


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    place: str  # Such as "cell B3" or "line 4".

    def __str__(self) -> str:
        return f"{self.place}, {quoted(self.text)}"


Row = dict[int, Cell]  # By column, from 0, in order. A blank cell is left out.
Grid = list[Row]


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet has it; both count from 0."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return f"cell {letters}{row + 1}"


def row_of(texts: Iterable[str], place_of: Callable[[int], str]) -> Row:
    filled = {column: text for column, text in enumerate(texts) if text.strip()}
    if max(filled, default=0) >= MAX_COLUMNS:
        raise too_large()
    return {n: Cell(" ".join(text.split()), place_of(n)) for n, text in filled.items()}


def turned(grid: Grid) -> Grid:
    """Rows for columns."""
    columns = sorted({column for row in grid for column in row})
    return [{n: row[column] for n, row in enumerate(grid) if column in row} for column in columns]


def too_large() -> CutcardError:
    return CutcardError(
        f"pay tables take at most {MAX_ROWS} rows, {MAX_COLUMNS} columns and {MAX_CELLS:,} cells; "
        "copy the tables alone to a new file"
    )


def check_size(grid: Grid) -> None:
    if len(grid) > MAX_ROWS or sum(map(len, grid)) > MAX_CELLS:
        raise too_large()
