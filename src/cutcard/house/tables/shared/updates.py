"""The latest events of each table's stream. They are stored, so any server can resume it."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.storage.backends.sharing import announce
from cutcard.house.storage.packing import pack, unpack
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import shared_tables, table_updates
from cutcard.house.tables.shared.replies import event_data
from cutcard.house.tables.shared.table import SharedTable

MOST_MISSED = 100
_CLEARED_AT_ONCE = 20

_version = table_updates.c.version
_ADD = Prepared(insert(table_updates))
_CLEAR = Prepared(
    delete(table_updates).filter_by(**given("table_id")).where(_version < bindparam("oldest"))
)
_SINCE = Prepared(
    select(_version, table_updates.c.packed, shared_tables.c.closed_at)
    .join_from(table_updates, shared_tables)
    .where(table_updates.c.table_id == bindparam("table_id"), _version > bindparam("seen"))
    .order_by(_version)
)


class Update(NamedTuple):
    version: int
    data: bytes  # JSON.
    is_last: bool  # The table has closed.


def append(db: Connection, catalogue: Catalogue, table: SharedTable) -> None:
    """Of a closed table only the last is kept, so that one is whole."""
    data = _data(db, catalogue, table, with_round=table.is_round_changed or bool(table.closed_at))
    _ADD.run(db, table_id=table.id, version=table.version, packed=pack(data))
    if table.closed_at:
        _CLEAR.run(db, table_id=table.id, oldest=table.version)
    elif table.version % _CLEARED_AT_ONCE == 0:
        _CLEAR.run(db, table_id=table.id, oldest=table.version - MOST_MISSED)
    announce(db, table.id)


def since(db: Connection, table_id: int, seen: int) -> list[Update]:
    rows = _SINCE.run(db, table_id=table_id, seen=seen)
    return [Update(row.version, unpack(row.packed), row.closed_at is not None) for row in rows]


def to_catch_up(
    db: Connection, catalogue: Catalogue, table: SharedTable, seen: int | None
) -> list[Update]:
    """What a stream has missed or, if it is new or too far behind, the table as it stands."""
    if seen is not None and 0 <= (count := table.version - seen) <= MOST_MISSED:
        missed = since(db, table.id, seen)
        if len(missed) == count:
            return missed
    data = _data(db, catalogue, table, with_round=True)
    return [Update(table.version, data, table.closed_at is not None)]


def _data(db: Connection, catalogue: Catalogue, table: SharedTable, with_round: bool) -> bytes:
    if not (with_round and table.dealt):
        return event_data(table, None)
    stored = table.dealt.round
    return event_data(table, catalogue.bound(db, stored.rule_version, stored.sheet_id).game)
