"""A table of figures, described once for both the page and the workbook."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cutcard.studies.cross_check.checks import Check


class Style(Enum):
    NUMBER = auto()
    PERCENT = auto()
    CHANCE = auto()
    ONE_IN = auto()  # Its value is the chance.


class Amount(NamedTuple):
    value: float
    style: Style = Style.NUMBER
    decimals: int = 4  # At most.
    error: float = 0.0  # One standard error.
    formula: str | None = None  # For the workbook, with {row} for its own row.


class Row(NamedTuple):
    name: str
    cells: Sequence[Amount | str]
    check: Check | None = None  # It is printed as the first cell is.
    is_total: bool = False


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    simulated: str = "Simulated"  # The heading of its rows' checks.

    def holds_text(self, column: int) -> bool:
        """Counted from the first of a row's `cells`."""
        return all(isinstance(row.cells[column], str) for row in self.rows)


def percent(value: float, error: float = 0.0, decimals: int = 4) -> Amount:
    return Amount(value, Style.PERCENT, decimals, error)


def chance_and_odds(chance: float, error: float = 0.0) -> tuple[Amount, Amount]:
    return Amount(chance, Style.CHANCE, 8, error), Amount(chance, Style.ONE_IN, 2, error)
