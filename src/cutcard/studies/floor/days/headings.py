"""Finds the row of headings, and what each column under it holds."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.days.dates import is_period, is_plainly_date
from cutcard.studies.sheets.cells import Cell, Grid, Row

Field = Literal[
    "date", "period", "table", "shift", "game", "notes", "win", "loss", "drop", "hours", "rounds",
    "hands", "opener", "closer", "fills", "credits",
]  # fmt: skip
Columns = dict[Field, int]

LABELS: tuple[Field, ...] = ("table", "shift", "game")
# What the win is worked out from where no column has it, with the sign that each is added with.
COUNTS: dict[Field, int] = {"closer": 1, "opener": -1, "fills": -1, "credits": 1, "drop": 1}
FIGURES: tuple[Field, ...] = ("win", "loss", "hours", "rounds", "hands", *COUNTS)

# Only whole headings count, so that "Theo win", "Win %" and "Win to date" are other columns.
# Where two patterns of a field both fit a heading, the earlier is taken.
_HEADINGS: dict[Field, tuple[str, ...]] = {
    "date": ("(?:(?:business|trading|shift|day) )?date(?: time)?", "(?:(?:business|trading) )?day"),
    "win": ("(?:net )?(?:wins?(?: loss(?:es)?)?|w ?l|won(?: lost)?|results?|profit(?: loss)?|p ?l)"
            "|net|ggr",),
    "loss": ("loss(?:es)?|lost",),
    "drop": ("drop|buy ?ins?", "cash drop"),
    "hours": ("(?:open )?(?:hours?|hrs?)(?: open(?:ed)?| played)?",),
    "rounds": ("(?:hands? )?rounds?(?: hands)?(?: dealt| played)?",),
    "hands": ("hands?(?: dealt| played)?",),
    "table": ("(?:table|tbl)(?: id| name)?",),
    "shift": ("shift",),
    "period": ("(?:week|wk|w [ec]|month|quarter|year|period)(?: (?:end|start|beg|comm).*)?",),
    "game": ("game(?: type| name)?",),
    "notes": ("notes?|remarks?|comments?",),
    "opener": ("opener|opening(?: float| inventory| bankroll)?",),
    "closer": ("closer|closing(?: float| inventory| bankroll)?",),
    "fills": ("fills?",),
    "credits": ("credits?",),
}  # fmt: skip
_FILLERS = re.compile(
    r"\b(?:total|actual|gross|daily|house|casino|gaming|game(?= (?!type|name))"
    r"|amount|amt|number|no|of|or|and|in"
    r"|usd|eur|gbp|cad|aud|chf|table(?= (?!id|name|no|number)))\b"
)
_SCALED = re.compile(r"000|\b(?:k|m|thousands?|millions?)\b")
_FIGURE = re.compile(r"\W*\d[\W\d]*")
# Brackets hold a unit, as in "Win ($)", unless they hold a word that matters: "Win (theo)".
_UNIT = re.compile(
    r"[(\[](?:[^a-z%]*|[a-z]{0,2}\W*000s?|[a-z]{0,2}\$|\W?[hkm]|[dmy/.-]{6,}|thousands)[)\]]"
)
_RESULT = re.compile(r"\b(?:win\w*|won|los[est]\w*|paid|pay ?outs?|results?|profit|net|[wp] ?l)\b")
_DERIVED = re.compile(
    r"%|\b(?:theo\w*|expected|budget|target|[mwy]td|to date|cum\w*|running|per|avg|average"
    r"|[lp]y|last|var\w*|fills?|drop)\b"
)
_KNOWN_BY_CELLS: dict[Field, Callable[[Cell], bool]] = {
    "date": is_plainly_date,
    "period": is_period,
}
_MAKES_NEEDLESS: dict[Field, set[Field]] = {"rounds": {"hands"}, "win": COUNTS.keys() - {"drop"}}
_SAMPLE = 20  # Rows under a heading, which show whether it is over figures.


def headings_in(row: Row) -> set[Field]:
    """None, unless they give the win. A row of results may say "Win" too, but beside figures."""
    if any(is_figure(cell.text) for cell in row.values()):
        return set()
    fields = {field for cell in row.values() for field, _ in _meanings(cell.text)}
    return fields if "win" in fields or fields >= COUNTS.keys() else set()


def near_headings(row: Row) -> list[Cell]:
    """For a file that has no heading of the win. Those most like one come first."""
    near = [cell for cell in row.values() if may_be_result(cell.text) or _meanings(cell.text)]
    cells = [cell for cell in row.values() if near and not is_figure(cell.text)]
    return sorted(cells, key=lambda cell: (not may_be_result(cell.text), cell in near))


def may_be_result(heading: str) -> bool:
    """Whether a column could hold money that was won or lost."""
    return bool(_RESULT.search(_words(heading))) and not _DERIVED.search(_words(heading))


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def columns_of(grid: Grid, number: int) -> Columns:
    """For the heading in that row."""
    found: dict[Field, list[tuple[bool, int, int]]] = {}
    row, below = grid[number], grid[number + 1 : number + 1 + _SAMPLE]
    for column, cell in row.items():
        is_figures = any(_has_figure(each[column].text) for each in below if column in each)
        for field, rank in _meanings(cell.text):
            if field in ("win", "loss", *COUNTS) and _SCALED.search(cell.text.lower()):
                raise CutcardError(f"{cell}, is in thousands or millions; give the amounts in full")
            # A heading that is merged across columns is the first one's.
            if column - 1 not in row or row[column - 1].place != cell.place:
                found.setdefault(field, []).append((not is_figures, rank, column))
    needless = {other for field in found for other in _MAKES_NEEDLESS.get(field, ())}
    found = {field: each for field, each in found.items() if field not in needless}
    for field, (first, *others) in ((field, sorted(each)) for field, each in found.items()):
        if others and first[:2] == others[0][:2] and field in ("date", *FIGURES):
            one, other = row[first[2]], row[others[0][2]]
            raise CutcardError(
                f"{one}, and {other}, could each be the {field}; keep that heading for one column, "
                "and give each table or shift a row of its own"
            )
    return _with_dates({field: min(each)[2] for field, each in found.items()}, below)


def _with_dates(columns: Columns, below: Grid) -> Columns:
    """Dates, weeks and months are known by their cells too."""
    for field, fits in _KNOWN_BY_CELLS.items():
        if field not in columns and (its := _column_that(fits, below, columns)) is not None:
            columns[field] = its
    # Beside a day's date, its week or month says nothing more.
    if "date" in columns and columns.get("period") != columns["date"]:
        columns.pop("period", None)
    return columns


def _column_that(fits: Callable[[Cell], bool], rows: Grid, columns: Columns) -> int | None:
    """The one with most such cells, of those that no heading explains."""
    taken = {column for field, column in columns.items() if field != "period"}
    block = takewhile(lambda row: not headings_in(row), rows)
    found = {(at, cell.text) for row in block for at, cell in row.items() if fits(cell)}
    counts = Counter(column for column, _ in sorted(found) if column not in taken)
    return max(counts, key=counts.__getitem__, default=None)


@lru_cache(maxsize=1024)
def _words(heading: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80]).lower()
    return " ".join(re.findall(r"[a-z\d%]+", _UNIT.sub(" ", text)))


@lru_cache(maxsize=1024)
def _meanings(heading: str) -> list[tuple[Field, int]]:
    words = " ".join(_FILLERS.sub(" ", _words(heading)).split())
    return [
        (field, rank)
        for field, patterns in _HEADINGS.items()
        for rank, pattern in enumerate(patterns)
        if re.fullmatch(pattern, words)
    ]


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))
