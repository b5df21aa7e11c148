"""A floor pack before it has a look. The page and the Word file both write out just this."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from matplotlib.axes import Axes

from cutcard.rules.rulebook import Rule

_WIDEST_COLUMN, _WIDEST_HEADING, _GUTTER = 50, 16, 4  # Characters.
_FIGURES_TAKE = 1.25  # Times the room of words: they are wide, often bold, and must not wrap.


class Heading(NamedTuple):
    text: str
    number: str = ""


class Text(NamedTuple):
    text: str
    style: Literal["lead", "bullet", "note", "warning"] = "note"


class Table(NamedTuple):
    caption: str
    headings: Sequence[str]  # Empty if it needs none.
    rows: Sequence[Sequence[str]]  # Each starts with its name.
    totals: Sequence[Sequence[str]] = ()  # Rows that sum the others up.
    prose: int = 1  # How many columns are words. The rest are figures, and line up on the right.
    marked: int | None = None  # A column to pick out.

    @property
    def widths(self) -> list[float]:
        """Each column's share."""
        headings = [heading[:_WIDEST_HEADING] for heading in self.headings]  # The rest may wrap.
        rows = filter(None, (headings, *self.rows, *self.totals))
        longest = (max(map(len, column)) for column in zip(*rows, strict=True))
        wanted = [
            (min(length, _WIDEST_COLUMN) + _GUTTER) * (1 if place < self.prose else _FIGURES_TAKE)
            for place, length in enumerate(longest)
        ]
        return [each / sum(wanted) for each in wanted]


class Drawing(NamedTuple):
    caption: str
    description: str  # For a reader who cannot see it.
    inches: tuple[float, float]
    draw: Callable[[Axes], None]


class Blank(NamedTuple):
    """A marked place that the house fills in."""

    title: str
    prompts: Sequence[str]  # Each has a line to write on.


Block = Heading | Text | Rule | Table | Drawing | Blank


class Paper(StrEnum):
    SHEET = auto()
    CARD = auto()  # 4 by 9 inches.
    SIGN = auto()  # A sheet in large type.


class Part(NamedTuple):
    """It starts a new page."""

    paper: Paper
    title: str
    subtitle: str
    blocks: Sequence[Block]
    leading_pt: float = 0  # Added to each row of its tables, so that they fill the page.


class FloorPack(NamedTuple):
    title: str
    footer: str  # It holds none of a rule file's free text, so a stylesheet can quote it.
    colour: str  # As `#rrggbb`, and dark enough for white type.
    parts: Sequence[Part]
    warnings: Sequence[str]  # Those that the parts hold, for whoever asked for the pack.
