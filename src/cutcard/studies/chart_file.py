"""Reads a user's strategy chart: a grid of plays, with the dealer's cards along its top."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cutcard.maths.hands import ACE, VALUE_NAMES
from cutcard.maths.main_bet.best_chart import best_chart, solver_for_chart
from cutcard.maths.main_bet.chart import NO_PLAY, PAIR_PLAYS, PLAYS, Chart, Page
from cutcard.maths.model import GameModel
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.errors import CutcardError, counted, listed
from cutcard.rules.game import Game
from cutcard.studies.sheets.cells import Cell, Grid, Row, SheetLimits
from cutcard.studies.sheets.files import grids_of

LIMITS = SheetLimits("strategy charts", rows=500, cells=5_000)

_NO_SPLIT = "N"
_SPELLINGS = {play.lower(): play for play in (*PLAYS, *PAIR_PLAYS, _NO_SPLIT) if play} | {
    **{"hit": "H", "stand": "S", "d": "Dh", "double": "Dh", "r": "Rh", "surrender": "Rh"},
    **{"split": "P", "sp": "P", "y": "P", "-": ""},
}
_CARD = "10|[atjqk2-9]"
_TWO_CARDS = re.compile(rf"({_CARD}) ?[ ,-]? ?({_CARD})")
_TOTALS = re.compile(r"(hard|soft|) ?(\d\d?)(?: ?(?:-|–|to) ?(\d\d?)| ?(\+))?")
_KIND = re.compile(r"\b(hard|soft|pair)")
_TEN = re.compile("10|[jqk]")


class _Hand(NamedTuple):
    soft: bool
    total: int
    pair: int | None = None  # The value of both its cards.


class _Entry(NamedTuple):
    hand: _Hand
    column: str  # As a `Chart` names it.
    play: str
    cell: Cell


def read_chart(name: str, content: bytes, game: Game) -> tuple[Chart, list[str]]:
    """With notes on it. Whatever it leaves out is played as the game's best chart plays it."""
    try:
        grids = grids_of(content, LIMITS, _headings, "\t;, ")
        entries = [entry for grid in grids.values() for entry in _entries(grid, game)]
        if not entries:
            raise CutcardError(
                "found no strategy chart; give a row of the dealer's cards, 2 to A, and under it "
                'a row for each hand, such as "16", "A,7" or "8,8", with a play in each cell'
            )
        return _laid_over(best_chart(solver_for_chart(GameModel(game), None)), entries)
    except CutcardError as error:
        raise CutcardError(f"{name}: {error}") from None


def _headings(row: Row) -> dict[int, str]:
    """By column, if this is a row of what the dealer shows."""
    texts = {column: _TEN.sub("t", cell.text.lower()) for column, cell in row.items()}
    names = "[at2-9]|ace|(?:hard |soft )?[12]?[t1-9]|(?:hard |soft )?20"
    shown = {column: text for column, text in texts.items() if re.fullmatch(names, text)}
    is_of_plays = any(text in _SPELLINGS for text in texts.values())
    return {} if is_of_plays or len(shown) < max(len(row) / 2, 2) else shown


def _column(heading: str, game: Game) -> str:
    if not game.dealer_cards_face_up:
        return "A" if heading in ("ace", "1", "11") else heading.upper()
    kind, _, total = heading.rpartition(" ")
    return f"{kind or 'hard'} {total.replace('t', '10')}"


def _entries(grid: Grid, game: Game) -> Iterator[_Entry]:
    columns, kind = dict[int, str](), "hard"
    for row in filter(None, grid):
        cells = list(row.values())
        first = next((n for n, cell in enumerate(cells) if _play(cell) is not None), None)
        if first is None:
            words = " ".join(cell.text for cell in cells).lower()
            kind = said[1] if (said := _KIND.match(words)) else kind
            columns = {n: _column(text, game) for n, text in _headings(row).items()} or columns
            if _headings(row) or len(cells) == 1 or not _hands(cells[0].text, kind):
                continue
        if first == 0 or not columns:  # A legend, or a title.
            continue
        # A comma or a space may have cut a hand's name in two.
        named = 1 + (first != 1 and bool(_hands(f"{cells[0].text} {cells[1].text}", kind)))
        if not (hands := _hands(" ".join(cell.text for cell in cells[:named]), kind)):
            raise CutcardError(f'{cells[0]}, is not a hand; write one such as "16", "A,7" or "8,8"')
        is_full = len(cells) - named == len(columns)
        places = columns if is_full else [column - named + 1 for column in list(row)[named:]]
        for place, cell in zip(places, cells[named:], strict=True):
            if (play := _play(cell)) is None or place not in columns:
                plays = listed(["H", "S", "D", "Ds", "P", "R", "Rs"])
                raise CutcardError(f"{cell}, is not a play under a dealer's card; use {plays}")
            yield from (_Entry(hand, columns[place], play, cell) for hand in hands if play)


def _play(cell: Cell) -> str | None:
    return _SPELLINGS.get(cell.text.lower().replace("/", "") or "?")


def _hands(label: str, kind: str) -> list[_Hand]:
    """`kind` is that of the part of the chart, as its title has it."""
    label = label.lower()
    if (cards := _TWO_CARDS.fullmatch(label)) is not None:
        low, high = sorted(VALUE_NAMES.index(_TEN.sub("t", c).upper()) for c in cards.groups())
        if low in (ACE, high):  # Others, such as 5-8, are a range of totals.
            total = low + high + (12 if low == ACE else 2)
            return [_Hand(low == ACE, total, low if low == high else None)]
    if not (totals := _TOTALS.fullmatch(label)) or (totals[1] or kind) == "pair":
        return []
    soft, lowest = (totals[1] or kind) == "soft", int(totals[2])
    highest = BLACKJACK if totals[4] else int(totals[3] or lowest)
    fits = (12 if soft else 3) <= lowest <= highest <= BLACKJACK
    return [_Hand(soft, total) for total in range(lowest, highest + 1)] if fits else []


def _laid_over(best: Chart, entries: list[_Entry]) -> tuple[Chart, list[str]]:
    pages = {page: grid.copy() for page, grid in best.pages.items()}
    pairs, given = best.pairs.copy(), dict[tuple[_Hand, str], _Entry]()
    for entry in entries:
        hand, name, play, cell = entry
        if name not in best.columns:
            raise CutcardError(f"{cell}, is under {name}, which this game's dealer never shows")
        if (earlier := given.setdefault((hand, name), entry)).play != play:
            raise CutcardError(f"{cell}, and {earlier.cell}, are for the same hand; keep one")
        column = best.columns.index(name)
        if hand.pair is not None:
            pairs[:, column, hand.pair] = NO_PLAY
            pairs[0, column, hand.pair] = PAIR_PLAYS.index(play if play in PAIR_PLAYS else "")
        elif play not in PLAYS:
            raise CutcardError(f"{cell}, is about splitting, but its row is not a pair")
        # Only 2,2 and A,A have no other hand of their total.
        if play in PLAYS and hand.pair in (None, ACE, ACE + 1):
            for grid in (grid for page, grid in pages.items() if not page.doubles):
                grid[:, column, int(hand.soft), hand.total] = NO_PLAY
                grid[0, column, int(hand.soft), hand.total] = PLAYS.index(play)
    usual = pages[Page()][0]
    lost = [
        cell
        for hand, name, play, cell in given.values()
        if play in PLAYS
        and PLAYS.index(play) != usual[best.columns.index(name), int(hand.soft), hand.total]
    ]
    notes = [
        "A pair that is not split is played as its total is, which overrides "
        f"{counted(len(lost), 'cell')} of the chart, such as {cell}."
        for cell in lost[:1]
    ]
    return replace(best, pages=pages, pairs=pairs), notes
