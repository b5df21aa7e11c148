"""What a write at a shared table needs of PostgreSQL. On SQLite, it has the whole house anyway."""

from collections.abc import Sequence, Set
from typing import cast

from sqlalchemy import Connection, bindparam, select, text

from cutcard.house.storage.backends import Driver, TableHeld
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import players, shared_tables, table_players

CHANNEL = "cutcard_tables"

# To plan one of a table's queries takes longer than to run it, so each is planned once. That plan
# must go by an index even while there are few rows, and must not seem costly enough to compile.
_PLAN_ONCE = Prepared(
    text(
        "SELECT set_config('plan_cache_mode', 'force_generic_plan', true), "
        "set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)"
    )
)
_TABLE = Prepared(
    select(shared_tables.c.table_id)
    .filter_by(**given("table_id"))
    .with_for_update(skip_locked=True)
)
_if_free = select(players.c.id).filter_by(id=table_players.c.player_id)
_PLAYERS = Prepared(
    select(_if_free.with_for_update(skip_locked=True).label("held"))
    .select_from(table_players)
    .where(table_players.c.table_id == bindparam("table_id"), table_players.c.seats.is_not(None))
)
_NOTIFY = Prepared(text(f"SELECT pg_notify('{CHANNEL}', :table)").bindparams(bindparam("table")))


def hold_table(db: Connection, table_id: int, then: Sequence[Prepared]) -> None:
    """And everyone seated there. It waits for nobody, since the transaction may hold others.

    `then` are read ahead in the same trip, by `table_id`. The caller runs each of them next.
    """
    if db.dialect.name == "sqlite":
        return
    _PLAN_ONCE.run(db)
    for statement in (_TABLE, _PLAYERS, *then):
        statement.read_ahead(db, table_id=table_id)
    is_free, seated = _TABLE.first(db, table_id=table_id), _PLAYERS.run(db, table_id=table_id)
    if not (is_free and all(each.held for each in seated)):
        forget_about(db, {table_id})
        raise TableHeld(table_id)


def forget_about(db: Connection, ids: Set[int]) -> None:
    """What was read ahead for a later job may be a wallet that this one pays into."""
    cast(Driver, db.connection.dbapi_connection).forget_read_ahead(ids)


def announce(db: Connection, table_id: int) -> None:
    """To every server's `changed_tables`, once this commits."""
    if db.dialect.name != "sqlite":
        _NOTIFY.run(db, table=str(table_id))
