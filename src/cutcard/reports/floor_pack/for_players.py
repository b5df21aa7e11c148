"""The rack card and the posted sign: a few of the rulebook's sentences, and the odds in use.

Each is written in full if that fits its paper, and briefly if not. If even that is too long it
gets more pages, because no odds are ever left off.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor
from textwrap import wrap
from typing import NamedTuple

from cutcard.reports.floor_pack.document import Block, Drawing, Heading, Paper, Part, Table, Text
from cutcard.reports.floor_pack.drawings import fan
from cutcard.reports.floor_pack.pay_tables import paid
from cutcard.reports.pay_grid import HEADINGS, SUITED, pay_grid
from cutcard.reports.pay_rows import Row, main_rows
from cutcard.rules import wording
from cutcard.rules.condition_wording import tests_in_words
from cutcard.rules.game import MAIN, Game
from cutcard.rules.money import FUN
from cutcard.rules.odds import LOSE
from cutcard.rules.rulebook import Rulebook, Topic

Group = list[Block]  # What stays on one page, if it can.
Page = list[Group]


class _Room(NamedTuple):
    """Of a page, in lines of its small type. It allows for wide fonts."""

    lines: float
    line_pt: float
    characters: int  # In a line.
    heading: float
    row: float
    title: float  # For each line of it after the first.


_ROOMS = {
    Paper.CARD: _Room(lines=46, line_pt=12, characters=52, heading=2, row=1.2, title=2),
    Paper.SIGN: _Room(lines=43, line_pt=14.5, characters=76, heading=2.4, row=1.5, title=3),
}
_TITLE_HOLDS, _ROW_HOLDS = 23, 36  # Characters in a line, on either paper.
_MOST_LEADING = 0.6  # Of a row's own height.
_OF_THE_DEALER = (Topic.DEALER_DRAWS, Topic.DEALER_BLACKJACK)
_OF_MULTIPLIERS = (Topic.REVEAL, Topic.MULTIPLIER)
_OF_THE_MAIN_BET = (Topic.BUST, Topic.WINS, Topic.LINE, Topic.INSURANCE)
_BEFORE_THE_DEAL = (
    Topic.PLACING,
    Topic.WINS,
    Topic.BEST_LINE,
    Topic.SETTLED_WHEN,
    Topic.SEAT_OUT,
    Topic.PUSH,
)
_AFTER_THE_DEAL = (Topic.PLACING, Topic.WINS, Topic.CAP, Topic.SETTLED_SEAT, Topic.PUSH)


def rack_card(game: Game, book: Rulebook) -> Iterator[Part]:
    moves = [Topic(move) for move, _ in wording.moves(game)]
    groups: list[Group] = [[fan(game), *([Text(game.summary, "lead")] if game.summary else [])]]
    groups.append(_listed("How to play", [wording.BASICS[0], *_said(book, None, moves)]))
    if game.multipliers:
        groups.append(_listed("Multiplier cards", _said(book, None, _OF_MULTIPLIERS)))
    groups.append(_listed("The dealer", _said(book, None, _OF_THE_DEALER)))
    odds = [_on_the_card(game, book, MAIN, in_full=False)] if game.side_bets else []
    front = _pages([*groups, *odds], _room(game, Paper.CARD))[0]

    def backs(in_full: bool) -> list[Group]:
        bets = (_on_the_card(game, book, id, in_full) for id in (MAIN, *game.side_bets))
        return [*groups, *bets][len(front) :]

    yield _part(Paper.CARD, game, "A player's guide", front)
    for back in _best_fit(backs, _room(game, Paper.CARD)):
        yield _part(Paper.CARD, game, "What it pays", back)


def _on_the_card(game: Game, book: Rulebook, id: str, in_full: bool) -> Group:
    if id == MAIN:
        said = _said(book, None, _OF_THE_MAIN_BET) if in_full else []
        return [*_listed(game.bet_name(MAIN), said), _main_odds(game)]
    bet = game.side_bets[id]
    if bet.after_deal or in_full:
        said = _said(book, id, _AFTER_THE_DEAL if bet.after_deal else _BEFORE_THE_DEAL)
    else:
        said = [*_gist(game, book, id), *_said(book, id, [Topic.PUSH])]
    if grid := pay_grid(game, bet):
        meanings = grid.meanings
    else:
        meanings = {line.name: wording.line_meaning(bet, line) for line, _ in bet.prizes if in_full}
    notes = (Text(f"{name}: {meaning}") for name, meaning in meanings.items())
    return [*_listed(bet.name, said), _side_odds(game, id), *notes]


def sign(game: Game, book: Rulebook) -> Iterator[Part]:
    def bets(in_full: bool) -> list[Group]:
        return [_on_the_sign(game, book, id, in_full) for id in (MAIN, *game.side_bets)]

    for page in _best_fit(bets, _room(game, Paper.SIGN)):
        yield _part(Paper.SIGN, game, "Pay table", page)


def _on_the_sign(game: Game, book: Rulebook, id: str, in_full: bool) -> Group:
    if id == MAIN:
        odds, notes = _main_odds(game), _said(book, None, [Topic.DEALER_DRAWS, Topic.MULTIPLIER])
    else:
        odds, notes = _side_odds(game, id), _gist(game, book, id) if in_full else []
        notes += _said(book, id, [Topic.CAP, Topic.PUSH])
        if grid := pay_grid(game, game.side_bets[id]):
            notes.append(f"{SUITED}: {grid.meanings[SUITED]}")
        elif in_full:
            notes += _said(book, id, [Topic.BEST_LINE])
    least, most = game.bet_limits(id).min, game.bet_limits(id).max
    heading = Heading(f"{game.bet_name(id)} ({FUN.figure(least)} – {FUN.figure(most)})")
    return [heading, odds, *([Text(" ".join(notes))] if notes else [])]


def _main_odds(game: Game) -> Table:
    return Table("", (), [(_with_terms(game, row), paid(row.odds)) for row in main_rows(game)])


def _with_terms(game: Game, row: Row) -> str:
    """A line's name tells its cards, but seldom that a double or a split forfeits it."""
    tests = ["doubled", "split", "split_aces", *["multiplied"] * bool(game.multipliers)]
    lines = (line for line in game.main_lines if (line.name, line.odds) == (row.name, row.odds))
    terms = [{t: line.when.given[t] for t in tests if t in line.when.given} for line in lines]
    is_shared = terms and all(each == terms[0] for each in terms)
    said = [each for each in tests_in_words(terms[0]) if each not in row.name] if is_shared else []
    return ", ".join([row.name, *said])


def _side_odds(game: Game, id: str) -> Table:
    bet = game.side_bets[id]
    if grid := pay_grid(game, bet):
        return Table("", HEADINGS, [(entry.name, *entry.cells) for entry in grid.entries])
    rows = [(line.name, paid(odds)) for line, odds in bet.prizes]
    return Table("", (), rows or [("Any hand", paid(LOSE))])


def _gist(game: Game, book: Rulebook, id: str) -> list[str]:
    summary = game.side_bets[id].summary
    return [summary] if summary else _said(book, id, [Topic.WINS])


def _said(book: Rulebook, side_bet: str | None, topics: Sequence[Topic]) -> list[str]:
    return [rule.text for rule in book.cite(*topics, side_bet=side_bet)]


def _listed(heading: str, sentences: Sequence[str]) -> Group:
    return [Heading(heading), *(Text(sentence, "bullet") for sentence in sentences)]


def _part(paper: Paper, game: Game, subtitle: str, page: Page) -> Part:
    blocks, room = [block for group in page for block in group], _room(game, paper)
    rows = sum(len(each.rows) + bool(each.headings) for each in blocks if isinstance(each, Table))
    spare = max(_left(page, room), 0) / max(rows, 1)
    leading = min(spare, _MOST_LEADING * room.row) * room.line_pt
    return Part(paper, game.name, subtitle, blocks, floor(leading))


def _room(game: Game, paper: Paper) -> _Room:
    room, title = _ROOMS[paper], wrap(game.name, _TITLE_HOLDS)
    return room._replace(lines=room.lines - room.title * len(title[1:]))


def _best_fit(written: Callable[[bool], list[Group]], room: _Room) -> list[Page]:
    in_full = written(True)
    return _pages(in_full if _left(in_full, room) >= 0 else written(False), room)


def _pages(groups: Sequence[Group], room: _Room) -> list[Page]:
    """So that each page has a title. A group that is longer than a page runs on."""
    pages: list[Page] = []
    for group in groups:
        if pages and _left([*pages[-1], group], room) >= 0:
            pages[-1].append(group)
        else:
            pages.append([group])
    return pages


def _left(page: Page, room: _Room) -> float:
    return room.lines - sum(_lines(block, room) for group in page for block in group)


def _lines(block: Block, room: _Room) -> float:
    match block:
        case Text(text, style):
            return ceil(len(text) / room.characters) * (1.4 if style == "lead" else 1) + 0.2
        case Table(_, headings, rows):
            wrapped = sum(ceil(len(name) / _ROW_HOLDS) for name, *_ in rows)
            return (wrapped + bool(headings)) * room.row
        case Drawing(inches=(_, height)):
            return height * 72 / room.line_pt + 0.5
    return room.heading
