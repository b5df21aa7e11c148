"""Cuts typed or pasted text into cells, where only spaces or dots stand between them."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from cutcard.rules.errors import CutcardError
from cutcard.rules.odds_notation import folded, looks_like_odds
from cutcard.studies.paytables.reader.headings import (
    bases_in,
    decks_in,
    heads_the_lines,
    is_an_aside,
)
from cutcard.studies.paytables.reader.limits import LIMITS
from cutcard.studies.paytables.reader.names import LONGEST_LABEL, Names
from cutcard.studies.sheets.cells import MAX_COLUMNS, Cell, Grid, Row

_LEADER = re.compile(r"(?:[.·_] ?){2,}[.·_]?|…+|-{3,}|={2,}|-?->|=>|→|[│┃║]")
_BULLET = re.compile(r"^\s*(?:[-*•·▪]|\d\d?[.)])(?= +[^\W\d])")
# "250 to 1 (max $5,000)", but not "2 to 1 (3 to 1 on Sundays)".
_REMARK = re.compile(r"(?i)(\d ?(?:to|for|:) ?\d+) \((?![^()]*(?:to|for|:) ?\d)[^()]*\)\s*$")
_RUN = re.compile(r"\S+(?:\s\S+)*")
_WORD = re.compile(r"[^ ]+")  # A no-break space is inside a number.
_IN_ODDS = re.compile(r"(?i)[-−]?\d|(?:to|for|one|push|lose)$")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b(?! ?(?:to|for|:))")
_TABLE = r"\b(?:\d(?: (?:or|and) \d)? decks?:? )?(?:pay ?)?table \w+"
_HEADING = re.compile(rf"(?i){_TABLE}|(?<=\d )\d\b(?! decks?)")  # "2 decks: table 1 2 3".
_MOST_WORDS_IN_ODDS = 5  # "1 000 000 to 1".


class _Piece(NamedTuple):
    text: str
    start: int
    end: int


def typed_grid(lines: list[tuple[int, str]], names: Names) -> Grid:
    """Each line comes after its number."""
    cut = [_pieces(_tidied(line), names) for _, line in lines]
    full = max((row for row in cut if row and names.line(row[0].text)), key=len, default=None)
    full = full or max(cut, key=len)
    shoe = _columns_of_most_decks(cut, len(full))
    sizes = [len(full) - 1, len(shoe)]
    cut = [_ending_in_odds(_as_headings(row, len(full)), sizes, names) for row in cut]
    places = (f"line {number}" for number, _ in lines)
    grid = [_placed(row, full, shoe, place, names) for row, place in zip(cut, places, strict=True)]
    return _with_odds_from_below(grid, names)


def _tidied(line: str) -> str:
    line = _REMARK.sub(r"\1", line)
    line = _BULLET.sub(lambda bullet: " " * len(bullet[0]), line.expandtabs())
    return _LEADER.sub(lambda leader: " " * max(len(leader[0]), 2), line)


def _pieces(line: str, names: Names) -> list[_Piece]:
    runs = [_Piece(run[0], *run.span()) for run in _RUN.finditer(line)]
    if len(runs) > MAX_COLUMNS:
        raise LIMITS.exceeded()
    if not runs or (names.line(runs[0].text) and all(looks_like_odds(r.text) for r in runs[1:])):
        return runs
    if words := _name_and_odds(line, names):
        return words
    if len(runs) > 1:
        return runs
    if not (first := re.search(f"(?i){_TABLE}", line)):
        return runs
    tables = [_Piece(each[0], 0, 0) for each in _HEADING.finditer(line, first.start())]
    return [_Piece(line[: first.start()], 0, 0), *tables] if len(tables) > 1 else runs


def _columns_of_most_decks(rows: list[list[_Piece]], columns: int) -> list[int]:
    """If headings group the tables by decks. Some lines can be hit only in the largest shoe."""
    for row in rows:
        decks = [decks_in(piece.text) for piece in row[1:]]
        if len(row) == columns and len(set(decks) - {()}) > 1:
            most = [0]
            for each in decks:  # A heading that names none is of the group before it.
                most.append(max(each, default=most[-1]))
            return [n for n, each in enumerate(most) if each == max(most)]
    return []


def _name_and_odds(line: str, names: Names) -> list[_Piece]:
    """The longest name that leaves only odds: "Suited 21 15" is not "Suited" at 21 and at 15."""
    gaps = [gap.span() for gap in re.finditer(r"\s+|(?<=\w[:=])", line[:LONGEST_LABEL])]
    for end, start in reversed(gaps):
        label = line[:end].strip()
        # Across a run of spaces, "unsuited   3" is more likely two cells than "3 up, bust".
        named = names.line(label) and ("  " not in label or names.is_spelled_out(label))
        if (named or names.several(label)) and (odds := _odds_in(line, start)):
            return [_Piece(line[:end], 0, end), *odds]
    if folded(line).startswith(folded(names.bet.name)):  # The title "Push 22" is no push on 22.
        return []
    for end, start in gaps:  # The odds may come first.
        if looks_like_odds(line[:end]) and names.line(line[start:].strip()):
            return [_Piece(line[:end], 0, end), _Piece(line[start:], start, len(line))]
    return []


def _ending_in_odds(row: list[_Piece], sizes: list[int], names: Names) -> list[_Piece]:
    """A line that the bet does not have, so that it is refused and not taken for a title.

    `sizes` is how many odds a row may have, the likeliest first.
    """
    if len(row) != 1 or names.line(line := row[0].text) or looks_like_odds(line):
        return row
    words = list(_WORD.finditer(line))
    tail = list(takewhile(lambda word: _IN_ODDS.match(word[0]), words[:0:-1]))
    while tail and tail[-1][0].casefold() in ("to", "for"):
        tail.pop()
    odds = _odds_in(line, tail[-1].start()) if tail else []
    if len(odds) > 2 and names.shares_a_word(line) and not is_an_aside(line):
        sizes = [*sizes, len(odds) - 1]
    size = next((size for size in sizes if 0 < size <= len(odds)), 0)
    if not size or _YEAR.search(odds[-1].text):
        return row
    odds = odds[-size:]
    return [_Piece(text, 0, 0) for text in (line[: odds[0].start], *(each.text for each in odds))]


def _odds_in(line: str, start: int) -> list[_Piece]:
    """All of the rest of the line as odds, or nothing."""
    words = [_Piece(word[0], *word.span()) for word in _WORD.finditer(line, start)]
    found: list[_Piece] = []
    while words:
        if len(found) > MAX_COLUMNS:
            raise LIMITS.exceeded()
        for size in range(min(_MOST_WORDS_IN_ODDS, len(words)), 0, -1):
            text = line[words[0].start : words[size - 1].end]
            if _is_one_cell(text):
                found.append(_Piece(text, words[0].start, words[size - 1].end))
                words = words[size:]
                break
        else:
            return []
    return found


def _is_one_cell(text: str) -> bool:
    # "250 200" is two tables, but no odds start with 0, so "1 000" is one number.
    return not re.search(r"  |\d [1-9]", text) and looks_like_odds(text)


def _as_headings(row: list[_Piece], columns: int) -> list[_Piece]:
    """Such as "Event Pays Probability", when there is a word for each column."""
    words = " ".join(piece.text for piece in row).split()
    one_each = len(row) < columns == len(words) > 2
    if one_each and heads_the_lines(words[0]) and not bases_in(" ".join(words)):
        return [_Piece(word, 0, 0) for word in words]
    return row


def _placed(
    row: list[_Piece], full: list[_Piece], shoe: list[int], place: str, names: Names
) -> Row:
    """A short row's cells go under those of a full row that they line up with, or else fill the
    columns of the largest `shoe`.
    """
    if len(row) < len(full):
        is_odds = _is_odds_row(row, names)
        if under := _lined_up(row, full, exactly=is_odds):
            return {n: Cell(piece.text.strip(), place) for n, piece in under.items()}
        if is_odds and len(row) == len(shoe) + 1:
            return {n: Cell(at.text.strip(), place) for n, at in zip([0, *shoe], row, strict=True)}
        if row and row[0].start >= full[0].end and len(row) == len(full) - 1:
            row = [_Piece("", 0, 0), *row]  # Headings, with none over the names.
        elif is_odds:
            raise CutcardError(
                f"{place} has odds for {len(row) - 1} of {len(full) - 1} tables, and nothing shows "
                'which; write "lose" for a table that does not pay the line'
            )
    return LIMITS.row_of((piece.text for piece in row), lambda _: place)


def _lined_up(row: list[_Piece], full: list[_Piece], exactly: bool) -> dict[int, _Piece]:
    """By column. Odds must be flush left, flush right or centred: they may overlap by chance."""
    under = {}
    for piece in row:
        over = [n for n, at in enumerate(full) if piece.start < at.end and at.start < piece.end]
        if len(over) == 1:
            under[over[0]] = piece
    if len(under) < len(row) or any(b.start - a.end < 2 for a, b in pairwise(row)):
        return {}
    shifts = [(at.start - full[n].start, at.end - full[n].end) for n, at in under.items() if n]
    flush = (
        all(left == 0 for left, _ in shifts)
        or all(right == 0 for _, right in shifts)
        or all(abs(left + right) <= 1 for left, right in shifts)
    )
    return under if flush or not exactly else {}


def _is_odds_row(row: list[_Piece], names: Names) -> bool:
    odds = [piece for piece in row[1:] if looks_like_odds(piece.text)]
    return len(odds) > 1 or bool(odds and names.line(row[0].text))


def _with_odds_from_below(grid: Grid, names: Names) -> Grid:
    """Text copied from a page often has each cell on a line of its own."""
    rows = [row for row in grid if row]
    if any(len(row) > 1 and names.line(next(iter(row.values())).text) for row in rows):
        return grid
    joined: Grid = []
    for row in rows:
        cell, *others = row.values()
        last = joined[-1] if joined else {}
        follows = 0 in last and names.line(last[0].text) and not others
        if follows and looks_like_odds(cell.text) and not names.line(cell.text):
            last[len(last)] = cell
        else:
            joined.append(dict(row))
    return joined
