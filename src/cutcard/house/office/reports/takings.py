"""Reads the running totals. Only production money is in them, and currencies are never added."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, Select, Table, case, func, select, union_all

from cutcard.house.games import version_store
from cutcard.house.games.catalogue import no_such_game
from cutcard.house.mistakes import Mistakes
from cutcard.house.money.takings import Money
from cutcard.house.office.players import site_players
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.schema import (
    bet_takings,
    logins,
    new_takings,
    player_takings,
    players,
    rule_versions,
    site_takings,
)
from cutcard.house.tables.lab_tables import is_lab_table
from cutcard.rules.errors import Refusal
from cutcard.rules.game import INSURANCE, MAIN

Grouping = Literal["day", "game", "bet", "player"]

MOST_LINES = 200_000
_MONEY = [field.name for field in fields(Money)]
_WINS, _COUNTS = ("gross_win", "net_win"), ("rounds", "voided")
_COLUMNS = {"day": "day", "game": "game_id", "bet": "bet", "player": "player_id"}


@dataclass(frozen=True, slots=True)
class Scope:
    """Days are in UTC, and a round belongs to the one on which it ended."""

    currency: str | None = None
    game: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    site: int | None = None

    def __post_init__(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise Mistakes("bad-request", {"last_day": "the last day is before the first"})


@dataclass(frozen=True, kw_only=True)
class Takings(Money):
    currency: str
    day: date | None = None
    game: str | None = None
    bet: str | None = None
    player: int | None = None
    player_name: str | None = None  # The office's for them, or else the one they sign in with.
    site_name: str | None = None  # Of that player's site.
    site_player: str | None = None  # Its id for them.
    gross_win: int  # Staked less returned.
    net_win: int  # Less the cost of Golden Chips too.


def takings(tx: Transaction, scope: Scope, by: Sequence[Grouping]) -> list[Takings]:
    """In order of currency, and then of `by`."""
    if {"bet", "player"} <= set(by):
        raise Refusal("bad-request", "takings are kept by bet and by player, but not by both")
    keys = {"currency": "currency"} | {name: _COLUMNS[name] for name in by}
    rows = sums(tx, scope, list(keys.values()), _MONEY)
    if len(rows) > MOST_LINES:
        raise Refusal("too-many-lines", f"that is over {MOST_LINES:,} lines; ask for fewer days")
    player_names = _player_names(tx) if "player" in by else {}
    at_sites = site_players.names(tx, {row.player_id for row in rows} if "player" in by else ())
    lines = []
    for row in rows:
        values = dict(zip([*keys, *_MONEY], row, strict=True))
        gross = row.staked - row.returned
        values |= {"gross_win": gross, "net_win": gross - row.chip_cost}
        player = values.get("player", 0)
        values |= at_sites[player]._asdict() if player in at_sites else {}
        lines.append(Takings(**values, player_name=player_names.get(player)))
    return lines


def total(bets: Sequence[Takings]) -> Takings:
    """Of lines by game and bet in one currency. It names their game if they have only one."""
    money = {name: sum(getattr(line, name) for line in bets) for name in (*_MONEY, *_WINS)}
    mains = [line for line in bets if line.bet == MAIN]
    counts = {name: sum(getattr(line, name) for line in mains) for name in _COUNTS}
    game, *others = {line.game for line in bets}
    figures: dict[str, Any] = money | counts
    return replace(bets[0], **figures, game=None if others else game, bet=None)


def latest_days(tx: Transaction, scope: Scope, days: int) -> list[Takings]:
    """By day, from the last day of play backwards."""
    lasts = (
        tx.db.scalar(select(func.max(table.c.day)).where(*_tests(tx, table, scope, MAIN)))
        for table in (_by_bet(scope), new_takings)
    )
    if not (last := max(filter(None, lasts), default=None)):
        return []
    first = max(last - timedelta(days - 1), scope.first_day or date.min)
    return takings(tx, replace(scope, first_day=first), ["day"])[::-1]


def names(tx: Transaction) -> tuple[dict[str, str], dict[tuple[str, str], str]]:
    """Of each game and each of its bets, as its newest version has them, or else an earlier one."""
    games, bets = {}, dict[tuple[str, str], str]()
    newest, columns = version_store.newest_of_each(tx.db), rule_versions.c
    stored = select(columns.game_id, columns.version)
    newest_last = stored.order_by(columns.version.in_(newest), columns.created_at)
    for game_id, version in tx.db.execute(newest_last).all():
        if is_lab_table(game_id):
            continue
        game = tx.catalogue.pinned(tx.db, version).game
        games[game.id] = game.name if version in newest else f"{game.name} (removed)"
        bets |= {(game.id, bet): game.bet_name(bet) for bet in (MAIN, INSURANCE, *game.side_bets)}
    return games, bets


def sums(
    tx: Transaction,
    scope: Scope,
    keys: Sequence[str],
    figures: Sequence[str],
    bet: str | None = None,
) -> Sequence[Row[*tuple[Any, ...]]]:
    """Of the totals and of the lines not yet posted to them. `keys` and `figures` are columns."""
    if scope.currency:  # So that a slip of the pen is refused, not answered with nothing.
        tx.catalogue.currency(tx.db, scope.currency)
    known = select(rule_versions.c.version).filter_by(game_id=scope.game)
    if scope.game and not tx.db.scalar(known):
        raise no_such_game(scope.game)
    parts = [
        _grouped(table.c[*keys], {name: _figure(table, name, keys) for name in figures}).where(
            *_tests(tx, table, scope, bet)
        )
        for table in (player_takings if "player_id" in keys else _by_bet(scope), new_takings)
    ]
    both = union_all(*parts).subquery().c
    query = _grouped(both[*keys], {name: both[name] for name in figures})
    return tx.db.execute(query.order_by(*both[*keys]).limit(MOST_LINES + 1)).all()


def _player_names(tx: Transaction) -> dict[int, str]:
    name = func.coalesce(players.c.name, logins.c.name)
    named = select(players.c.id, name).outerjoin(logins).where(name.is_not(None))
    return dict(tx.db.execute(named).all())


def _grouped(
    keys: Iterable[ColumnElement[Any]], figures: Mapping[str, ColumnElement[Any]]
) -> Select[*tuple[Any, ...]]:
    added = (
        (func.max(figure) if name == "largest" else func.sum(figure)).label(name)
        for name, figure in figures.items()
    )
    return select(*keys, *added).group_by(*keys)


def _figure(table: Table, name: str, keys: Sequence[str]) -> ColumnElement[Any]:
    if name in _COUNTS and "bet" in table.c and "bet" not in keys:
        return case((table.c.bet == MAIN, table.c[name]), else_=0)  # Or each bet would count it.
    return table.c[name]


def _by_bet(scope: Scope) -> Table:
    return bet_takings if scope.site is None else site_takings


def _tests(
    tx: Transaction, table: Table, scope: Scope, bet: str | None
) -> list[ColumnElement[bool]]:
    equal = {"currency": scope.currency, "game_id": scope.game, "bet": bet}
    tests = [table.c[column] == value for column, value in equal.items() if value]
    if table is site_takings:
        tests.append(table.c.site_id == scope.site)
    elif scope.site is not None:
        tests.append(table.c.player_id.in_(site_players.of_site(tx, scope.site)))
    return [*tests, table.c.day.between(scope.first_day or date.min, scope.last_day or date.max)]
