"""Shared tables in the database."""

import secrets
from typing import Any

import orjson
from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, insert, select, true, update

from cutcard.fairness.seeds import new_server_seed
from cutcard.house.money.booking import Bettor
from cutcard.house.money.ledger import Mode
from cutcard.house.storage.backends.sharing import forget_about, hold_table
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import (
    house_clock,
    now,
    players,
    shared_tables,
    table_players,
    tables,
)
from cutcard.house.tables import seats
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.shared import clock
from cutcard.house.tables.shared.clock import Time
from cutcard.house.tables.shared.table import SharedTable, Sitter
from cutcard.rules.errors import Refusal, quoted

IS_OPEN = shared_tables.c.closed_at.is_(None)
IS_SEATED = table_players.c.seats.is_not(None)

_TERMS = ["link", "name", "opened_by", "created_at", "bet_seconds", "decision_seconds"]
_STATE = ["next_server_seed", "bets_due_ms", "paused", "closing", "closed_at"]
_PLAIN = ["name", "client_seed", "refused", "refused_code", "leaving", "due_ms", "last_round_id"]
_WAGER = TypeAdapter(Wager)

ID = Prepared(select(shared_tables.c.table_id).filter_by(**given("link")))
_FIND = Prepared(
    select(shared_tables, *tables.c["game_id", "currency"], *clock.COLUMNS)
    .join_from(shared_tables, tables)
    .join(house_clock, true())
    .where(tables.c.id == bindparam("table_id"))
)
_SITTERS = (
    select(
        *seats.wallet_columns(table_players.c.player_id, *tables.c["currency", "mode"]),
        table_players,
        select(players.c.blocked_at).filter_by(id=table_players.c.player_id).label("blocked_at"),
    )
    .join_from(table_players, tables, tables.c.id == table_players.c.table_id)
    .where(table_players.c.table_id == bindparam("table_id"))
)
_SEATED = Prepared(_SITTERS.where(IS_SEATED).order_by(table_players.c.number))
_SITTER = Prepared(_SITTERS.where(table_players.c.player_id == bindparam("player")))
_CHANGE = Prepared(update(shared_tables).filter_by(table_id=bindparam("id")))
_ADD_SITTER = Prepared(insert(table_players))
_CHANGE_SITTER = Prepared(
    update(table_players).filter_by(table_id=bindparam("id"), player_id=bindparam("player"))
)


def add(db: Connection, game_id: str, currency: str, **terms: object) -> int:
    """The terms are its times, and who opened it or its name."""
    clock.install(db)
    table = insert(tables).values(game_id=game_id, currency=currency, mode=Mode.PRODUCTION)
    table_id: int = db.execute(table.returning(tables.c.id)).scalar_one()
    fresh = {"version": 1, "lag_ms": 0, "paused": False, "closing": False, "active_at": now()}
    secret = {"link": secrets.token_hex(10), "next_server_seed": new_server_seed()}
    db.execute(insert(shared_tables), {"table_id": table_id, **terms, **fresh, **secret})
    return table_id


def count_open(db: Connection, **only: object) -> int:
    its = select(func.count()).select_from(shared_tables).where(IS_OPEN).filter_by(**only)
    return db.execute(its).scalar_one()


def id_of(db: Connection, link: str) -> int:
    row = ID.first(db, link=link)
    if row is None:
        raise Refusal("no-such-table", f"there is no table {quoted(link)} here; check the link")
    return int(row.table_id)


def hold(db: Connection, table_id: int) -> SharedTable:
    """To be changed. Nobody else changes it, or its players' money, until this commits."""
    hold_table(db, table_id, then=(_FIND, _SEATED, seats.IN_THE_LATEST_ROUND))
    table = load(db, table_id)
    forget_about(db, {sitter.player_id for sitter in table.seated})
    return table


def load(db: Connection, table_id: int) -> SharedTable:
    row = _FIND.first(db, table_id=table_id)
    seated = _SEATED.run(db, table_id=table_id)
    table = SharedTable(
        id=table_id,
        game_id=row.game_id,
        currency=row.currency,
        **{name: getattr(row, name) for name in (*_TERMS, *_STATE, "version", "lag_ms")},
        time=Time.of(row),
        sitters=[_sitter(each, row.currency) for each in seated],
        dealt=seats.latest_at(db, table_id),
    )
    table.stored = _row(table) | {"due_ms": row.due_ms}
    return table


def sitter_of(db: Connection, table: SharedTable, player_id: int) -> Sitter | None:
    """Seated or gone. One who has gone joins `table.sitters`, and is saved with it."""
    sitter = next((each for each in table.sitters if each.player_id == player_id), None)
    if not sitter and (row := _SITTER.first(db, table_id=table.id, player=player_id)):
        table.sitters.append(sitter := _sitter(row, table.currency))
    return sitter


def next_number(db: Connection, table: SharedTable) -> int:
    ever = select(func.count()).select_from(table_players).filter_by(table_id=table.id)
    return db.execute(ever).scalar_one() + 1


def save(db: Connection, table: SharedTable) -> bool:
    """Whether there is news for those who watch it. If so, this makes it the next version."""
    changed = [(each, row) for each in table.sitters if (row := _sitter_row(each)) != each.stored]
    for sitter, row in changed:
        if sitter.stored:
            _CHANGE_SITTER.run(db, id=table.id, player=sitter.player_id, **row)
        else:
            key = {"table_id": table.id, "player_id": sitter.player_id, "number": sitter.number}
            _ADD_SITTER.run(db, **key, **row)
        sitter.stored = row
    row, before = _row(table), table.stored or {}
    has_slipped = table.due_ms is not None and table.time.has_slipped_since(table.lag_ms)
    is_changed = row != before | {"due_ms": table.due_ms}
    if is_news := bool(changed or is_changed or table.is_round_changed or has_slipped):
        table.version, table.lag_ms = table.version + 1, table.time.lag_ms
        news = {"version": table.version, "lag_ms": table.lag_ms, "active_at": now()}
        _CHANGE.run(db, id=table.id, **row, **news)
    elif row != before:
        _CHANGE.run(db, id=table.id, due_ms=table.due_ms)
    table.stored = row
    return is_news


def call_dealer(db: Connection, *table_ids: int) -> None:
    """Has the next timekeeper look at these tables, as if a clock had run out."""
    its = shared_tables.c.table_id.in_(table_ids)
    db.execute(update(shared_tables).where(its).values(due_ms=0))


def tables_of(db: Connection, player_id: int) -> list[int]:
    """Where they are seated."""
    its = select(table_players.c.table_id).filter_by(player_id=player_id).where(IS_SEATED)
    return list(db.scalars(its))


def _row(table: SharedTable) -> dict[str, object]:
    last_round_id = table.dealt.round.id if table.dealt else None
    state = {name: getattr(table, name) for name in _STATE}
    return state | {"last_round_id": last_round_id, "due_ms": table.due_ms}


def _sitter_row(sitter: Sitter) -> dict[str, object]:
    return {name: getattr(sitter, name) for name in _PLAIN} | {
        "seats": orjson.dumps(sorted(sitter.seats.items())).decode() if sitter.seats else None,
        "wager": _WAGER.dump_json(sitter.wager).decode() if sitter.wager else None,
    }


def _sitter(row: Any, currency: str) -> Sitter:
    wallet = seats.wallet_of(row, row.player_id, currency, Mode.PRODUCTION)
    return Sitter(
        bettor=Bettor(wallet, row.has_loss_limit, row.number),
        seats=dict(orjson.loads(row.seats or "[]")),
        wager=_WAGER.validate_json(row.wager) if row.wager else None,
        blocked=row.blocked_at is not None,
        stored={name: getattr(row, name) for name in (*_PLAIN, "seats", "wager")},
        **{name: getattr(row, name) for name in _PLAIN},
    )
