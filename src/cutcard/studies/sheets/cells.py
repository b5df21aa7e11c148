"""A sheet of cells, wherever it came from, and the limits on its size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cutcard.rules.errors import CutcardError, quoted

MAX_COLUMNS = 100
MAX_LINE_CHARACTERS = 2_000


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    place: str  # Such as "cell B3" or "line 4".
    value: object = field(default=None, compare=False)  # A workbook's own number, date or time.
    is_red: bool = field(default=False, compare=False)  # As a ledger may show a loss.

    def __str__(self) -> str:
        return f"{self.place}, {quoted(self.text)}"


Row = dict[int, Cell]  # By column, from 0, in order. A blank cell is left out.
Grid = list[Row]


@dataclass(frozen=True, slots=True)
class SheetLimits:
    of: str  # What the file holds, in the plural.
    rows: int
    cells: int
    file_bytes: int = 1_000_000
    unpacked_bytes: int = 2_000_000
    tags: int = 100_000  # Of a workbook's XML, where cells that are only coloured are stored too.

    @property
    def remedy(self) -> str:
        return f"copy the {self.of} alone to a new file"

    def exceeded(self) -> CutcardError:
        return CutcardError(
            f"{self.of} take at most {self.rows:,} rows, {MAX_COLUMNS} columns and "
            f"{self.cells:,} cells; {self.remedy}"
        )

    def check(self, grid: Grid) -> None:
        if len(grid) > self.rows or sum(map(len, grid)) > self.cells:
            raise self.exceeded()

    def row_of(self, texts: Iterable[str], place_of: Callable[[int], str]) -> Row:
        filled = {column: text for column, text in enumerate(texts) if text.strip()}
        if max(filled, default=0) >= MAX_COLUMNS:
            raise self.exceeded()
        return {n: Cell(" ".join(text.split()), place_of(n)) for n, text in filled.items()}


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet has it; both count from 0."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return f"cell {letters}{row + 1}"


def turned(grid: Grid) -> Grid:
    """Rows for columns."""
    columns = sorted({column for row in grid for column in row})
    return [{n: row[column] for n, row in enumerate(grid) if column in row} for column in columns]
