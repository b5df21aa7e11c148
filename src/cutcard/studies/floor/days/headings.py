"""Finds the row of headings, and what each column under it holds."""

import re
from functools import lru_cache
from typing import Literal

from cutcard.rules.errors import CutcardError
from cutcard.studies.sheets.cells import Grid, Row

Field = Literal["date", "win", "loss", "drop", "hours", "rounds", "table", "shift"]
Columns = dict[Field, int]

# Only whole headings count, so that "Theo win", "Win %" and "Win to date" are other columns.
# Where two patterns of a field both fit a heading, the earlier is taken.
_HEADINGS: dict[Field, tuple[str, ...]] = {
    "date": ("(?:(?:business|trading|shift|day) )?date(?: time)?", "(?:(?:business|trading) )?day"),
    "win": ("(?:net )?(?:wins?(?: loss(?:es)?)?|w ?l|won(?: lost)?|results?|profit(?: loss)?|p ?l)"
            "|net|ggr",),
    "loss": ("loss(?:es)?|lost",),
    "drop": ("drop|buy ?ins?", "cash drop"),
    "hours": ("(?:open )?(?:hours?|hrs?)(?: open(?:ed)?| played)?",),
    "rounds": ("rounds?(?: hands)?(?: dealt| played)?", "hands?(?: rounds)?(?: dealt| played)?"),
    "table": ("(?:table|tbl)(?: id| name)?",),
    "shift": ("shift",),
}  # fmt: skip
_FILLERS = re.compile(
    r"\b(?:total|actual|gross|daily|house|casino|gaming|game|amount|amt|number|no|of|or|and|in"
    r"|usd|eur|gbp|cad|aud|chf|table(?= (?!id|name|no|number)))\b"
)
_SCALED = re.compile(r"000|\b(?:k|m|thousands?|millions?)\b")
_FIGURE = re.compile(r"\W*\d[\W\d]*")
# Brackets hold a unit, as in "Win ($)", unless they hold a word that matters: "Win (theo)".
_UNIT = re.compile(
    r"[(\[](?:[^a-z%]*|[a-z]{0,2}\W*000s?|[a-z]{0,2}\$|\W?[hkm]|[dmy/.-]{6,}|thousands)[)\]]"
)
_SAMPLE = 20  # Rows under a heading, which show whether it is over figures.


def headings_in(row: Row) -> set[Field]:
    """None, unless the win is one. A row of results may say "Win" too, but beside figures."""
    if any(_FIGURE.fullmatch(cell.text) for cell in row.values()):
        return set()
    fields = {field for cell in row.values() for field, _ in _meanings(cell.text)}
    return fields if "win" in fields else set()


def columns_of(grid: Grid, number: int) -> Columns:
    """For the heading in that row."""
    found: dict[Field, list[tuple[bool, int, int]]] = {}
    row, below = grid[number], grid[number + 1 : number + 1 + _SAMPLE]
    for column, cell in row.items():
        is_figures = any(_has_figure(each[column].text) for each in below if column in each)
        for field, rank in _meanings(cell.text):
            if field in ("win", "loss", "drop") and _SCALED.search(cell.text.lower()):
                raise CutcardError(f"{cell}, is in thousands or millions; give the amounts in full")
            # A heading that is merged across columns is the first one's.
            if column - 1 not in row or row[column - 1].place != cell.place:
                found.setdefault(field, []).append((not is_figures, rank, column))
    for field, (first, *others) in ((field, sorted(each)) for field, each in found.items()):
        if others and first[:2] == others[0][:2] and field not in ("table", "shift"):
            one, other = row[first[2]], row[others[0][2]]
            raise CutcardError(
                f"{one}, and {other}, could each be the {field}; keep that heading for one column, "
                "and give each table or shift a row of its own"
            )
    return {field: min(each)[2] for field, each in found.items()}


@lru_cache(maxsize=1024)
def _meanings(heading: str) -> list[tuple[Field, int]]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80]).lower()
    words = " ".join(re.findall(r"[a-z\d%]+", _UNIT.sub(" ", text)))
    words = " ".join(_FILLERS.sub(" ", words).split())
    return [
        (field, rank)
        for field, patterns in _HEADINGS.items()
        for rank, pattern in enumerate(patterns)
        if re.fullmatch(pattern, words)
    ]


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))
