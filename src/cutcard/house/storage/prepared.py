"""The statements that every action runs, compiled once and then handed straight to the driver.

Executing even a ready-made statement costs SQLAlchemy several times what SQLite takes to run it.
Anything off that path should use `Connection.execute`.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import (
    BindParameter,
    Connection,
    Delete,
    Dialect,
    Insert,
    LargeBinary,
    Select,
    TextClause,
    Update,
    bindparam,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

from cutcard.house.storage.backends import Driver

_Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete | TextClause
_Converters = Sequence[tuple[int, Callable[[Any], Any]]]  # Each with its place in the row.


class _Compiled(NamedTuple):
    sql: str
    order: Sequence[str]  # Of the parameters.
    constants: Mapping[str, Any]
    writers: _Converters
    readers: _Converters
    row: Any  # None if it gives no rows.


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """For `filter_by` or `values`: columns whose values are given when the statement is run."""
    return {name: bindparam(name) for name in names}


class Prepared:
    """An insert or an update sets the columns that it is given; no Python default applies.

    On PostgreSQL one that gives no rows is sent with the next that does, and fails only then.
    """

    def __init__(self, statement: _Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, db: Connection, /, **values: Any) -> list[Any]:
        """The rows, if it has any, as named tuples."""
        compiled, parameters = self._bind(db, values)
        sql, readers, row = compiled.sql, compiled.readers, compiled.row
        driver = cast(Driver, db.connection.dbapi_connection)
        try:
            if row is None:
                driver.write(sql, parameters)
                return []
            return [row._make(_converted(each, readers)) for each in driver.read(sql, parameters)]
        except db.dialect.loaded_dbapi.Error as error:
            raise _wrapped(db, sql, error) from error

    def first(self, db: Connection, /, **values: Any) -> Any:
        """None if there is no row."""
        rows = self.run(db, **values)
        return rows[0] if rows else None

    def read_ahead(self, db: Connection, /, **values: Any) -> None:
        """PostgreSQL only. The next `run` with these values gets the rows as they are now."""
        compiled, parameters = self._bind(db, values)
        driver: Any = db.connection.dbapi_connection
        try:
            driver.read_ahead(compiled.sql, parameters)
        except db.dialect.loaded_dbapi.Error as error:
            raise _wrapped(db, compiled.sql, error) from error

    def _bind(self, db: Connection, values: dict[str, Any]) -> tuple[_Compiled, list[Any]]:
        key = db.dialect.name, *values
        if (compiled := self._compiled.get(key)) is None:
            compiled = self._compiled[key] = _compile(self._statement, db.dialect, values)
        values |= compiled.constants
        return compiled, _converted(map(values.__getitem__, compiled.order), compiled.writers)


def _converted(raw: Iterable[Any], converters: _Converters) -> list[Any]:
    values = list(raw)
    for place, convert in converters:
        if (value := values[place]) is not None:
            values[place] = convert(value)
    return values


def _compile(statement: _Statement, dialect: Dialect, names: Iterable[str]) -> _Compiled:
    settable = statement.table.columns.keys() if isinstance(statement, Insert | Update) else ()
    numbered = "numeric_dollar" if dialect.name == "postgresql" else "qmark"
    compiled = statement.compile(
        dialect=type(dialect)(paramstyle=numbered),  # type: ignore[call-arg]
        column_keys=[name for name in names if name in settable],
    )
    assert isinstance(compiled, SQLCompiler)
    if left_out := [column.name for column in compiled.prefetch]:
        raise TypeError(f"a prepared statement must be given {left_out}")
    binds = {name: bind for bind, name in compiled.bind_names.items()}
    order = compiled.positiontup or ()
    results = {} if isinstance(statement, TextClause) else dict(statement.exported_columns.items())
    writers = (
        None if isinstance(kind, LargeBinary) else kind.bind_processor(dialect)  # Bytes will do.
        for kind in (binds[name].type.dialect_impl(dialect) for name in order)
    )
    readers = (
        column.type.dialect_impl(dialect).result_processor(dialect, None)
        for column in results.values()
    )
    return _Compiled(
        sql=compiled.string,
        order=order,
        constants={name: bind.value for name, bind in binds.items() if not bind.required},
        writers=[(place, write) for place, write in enumerate(writers) if write],
        readers=[(place, read) for place, read in enumerate(readers) if read],
        row=namedtuple("row", [str(name) for name in results]) if results else None,
    )


def _wrapped(db: Connection, sql: str | None, error: Exception) -> Exception:
    """As SQLAlchemy would raise it, and without the values, which can hold a live seed."""
    dialect = db.dialect
    if is_gone := dialect.is_disconnect(error, db.connection, None):  # type: ignore[arg-type]
        db.invalidate(error)
    return DBAPIError.instance(
        sql, None, error, dialect.loaded_dbapi.Error, True, is_gone, dialect=dialect
    )
