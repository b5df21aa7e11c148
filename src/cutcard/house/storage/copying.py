"""Copies the schema's tables from SQLite to PostgreSQL, a batch of rows at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, exc, func, select, tuple_
from sqlalchemy import column as raw_column

from cutcard.house.storage.schema import metadata
from cutcard.rules.errors import CutcardError

Progress = Callable[[str, int, int], None]  # What is being done, how much is done, and of how much.

BATCH_ROWS = 1000
_STORAGE_CLASSES = {
    "integer": ("INTEGER", "BIGINT", "SMALLINT", "BOOLEAN"),
    "real": ("DOUBLE", "FLOAT"),
    "text": ("TEXT", "DATE", "DATETIME"),
    "blob": ("BLOB",),
}
# Reading a value fails as a ValueError, and writing one as a StatementError.
_BAD_VALUE = (ValueError, exc.StatementError)


def copy_tables(old: Connection, new: Connection, progress: Progress) -> dict[str, int]:
    """Gives the rows of each table, which are the same on both sides."""
    counts = {}
    for table in metadata.sorted_tables:
        if _count(new, table):  # A migration's own rows, which the source has too.
            new.execute(table.delete())
        total = counts[table.name] = _count(old, table)
        done = 0
        for keys in _batches(old, table):
            _copy_batch(old, new, table, keys)
            done += len(keys)
            progress(f"Copying {table.name}", done, total)
        if (arrived := _count(new, table)) != total:
            raise CutcardError(f"{table.name} has {total:,} rows, but {arrived:,} arrived")
        if total and (id := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, id.name)
            new.execute(select(func.setval(sequence, func.max(id))))
        new.exec_driver_sql(f'ANALYZE "{table.name}"')  # Or queries are planned for no rows.
    return counts


def _count(db: Connection, table: Table) -> int:
    return db.execute(select(func.count()).select_from(table)).scalar_one()


def _key(table: Table) -> list[ColumnElement[Any]]:
    """With no types, so that the key of a row that cannot be read can still be."""
    return [raw_column(column.name) for column in table.primary_key or table.columns]


def _batches(old: Connection, table: Table) -> Iterator[Sequence[Sequence[Any]]]:
    keys: Select[Any] = select(*_key(table)).select_from(table).order_by(*_key(table))
    with old.execute(keys, execution_options={"yield_per": BATCH_ROWS}) as rows:
        yield from rows.partitions()


def _copy_batch(
    old: Connection, new: Connection, table: Table, keys: Sequence[Sequence[Any]]
) -> None:
    """A batch that fails is halved until one row is to blame."""
    within = tuple_(*_key(table)).between(tuple_(*keys[0]), tuple_(*keys[-1]))
    try:
        _check_storage(old, table, within)
        rows = [row._asdict() for row in old.execute(select(table).where(within))]
        with new.begin_nested():
            new.execute(table.insert(), rows)
    except _BAD_VALUE as error:
        if new.invalidated:
            raise
        if len(keys) == 1:
            raise _refusal(table, keys[0], error) from None
        _copy_batch(old, new, table, keys[: len(keys) // 2])
        _copy_batch(old, new, table, keys[len(keys) // 2 :])


def _check_storage(old: Connection, table: Table, within: ColumnElement[bool]) -> None:
    """SQLite lets any column hold anything. These values would be changed, and not refused."""
    faults: dict[str, ColumnElement[bool]] = {}
    for column in table.columns:
        declared = column.type.compile(old.dialect)
        for kind in (kind for kind, types in _STORAGE_CLASSES.items() if declared in types):
            faults[f"its {column.name} is not {kind}"] = func.typeof(column).not_in([kind, "null"])
        if declared == "TEXT":
            faults[f"its {column.name} has a NUL character"] = func.instr(column, func.char(0)) > 0
    found = old.execute(select(*map(func.max, faults.values())).where(within)).one()
    for fault, is_there in zip(faults, found, strict=True):
        if is_there:
            raise ValueError(fault)


def _refusal(table: Table, key: Sequence[Any], error: Exception) -> CutcardError:
    values = (f"x'{value.hex()}'" if isinstance(value, bytes) else repr(value) for value in key)
    row = " AND ".join(map("{} = {}".format, _key(table), values))
    # PostgreSQL goes on to quote the row, which can hold a live seed.
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    return CutcardError(f"cannot copy the row of {table.name} where {row}: {cause}")
