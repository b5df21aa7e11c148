"""The statements that every action runs, compiled once and then handed straight to the driver.

Building a statement costs SQLAlchemy fifty times what SQLite takes to run it, and executing a
ready-made one still ten times. Anything off that path should use `Connection.execute`.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BindParameter, Connection, Dialect, Insert, Select, Update, bindparam
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

_Convert = Callable[[Any], Any]
_Values = Mapping[str, Any]


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """For `filter_by` or `values`: columns whose values are given when the statement is run."""
    return {name: bindparam(name) for name in names}


class Prepared:
    """An insert or an update sets the columns that it is given; no Python default applies."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, db: Connection, /, **values: Any) -> list[Any]:
        """The rows, if it has any, as named tuples."""
        key = db.dialect.name, *values
        if (compiled := self._compiled.get(key)) is None:
            compiled = self._compiled[key] = _compile(self._statement, db.dialect, values)
        parameters = compiled.parameters(values)
        try:
            cursor = compiled.cursor(db)
            for listener in db.dispatch.before_cursor_execute:
                listener(db, cursor, compiled.sql, parameters, None, False)
            cursor.execute(compiled.sql, parameters)
            rows = cursor.fetchall() if compiled.row._fields else ()
        except db.dialect.loaded_dbapi.Error as error:
            raise _wrapped(db, compiled.sql, error) from error
        return [compiled.read(row) for row in rows]

    def first(self, db: Connection, /, **values: Any) -> Any:
        """None if there is no row."""
        rows = self.run(db, **values)
        return rows[0] if rows else None


@dataclass(frozen=True, slots=True, eq=False)
class _Compiled:
    sql: str
    order: Sequence[str] | None  # Of the parameters, for a driver that takes them by position.
    constants: _Values
    writers: Sequence[tuple[str, _Convert]]
    readers: Sequence[tuple[int, _Convert]]
    row: Any

    def parameters(self, given: _Values) -> Any:
        values = {**self.constants, **given}
        for name, write in self.writers:
            values[name] = write(values[name])
        return values if self.order is None else [values[name] for name in self.order]

    def cursor(self, db: Connection) -> Any:
        """Kept with the connection, because psycopg's remembers how to convert its values."""
        connection = db.connection
        if (cursor := connection.info.get(self)) is None:
            cursor = connection.info[self] = connection.cursor()
        return cursor

    def read(self, row: Iterable[Any]) -> Any:
        fields = list(row)
        for place, read in self.readers:
            fields[place] = read(fields[place])
        return self.row._make(fields)


def _compile(
    statement: Select[*tuple[Any, ...]] | Insert | Update, dialect: Dialect, names: Iterable[str]
) -> _Compiled:
    settable = () if isinstance(statement, Select) else statement.table.columns.keys()
    columns = [name for name in names if name in settable]
    compiled = statement.compile(dialect=dialect, column_keys=columns)
    assert isinstance(compiled, SQLCompiler)
    if left_out := [column.name for column in compiled.prefetch]:
        raise TypeError(f"a prepared statement must be given {left_out}")
    binds = {name: bind for bind, name in compiled.bind_names.items()}
    results = list(statement.exported_columns.items())
    writers = {
        name: bind.type.dialect_impl(dialect).bind_processor(dialect)
        for name, bind in binds.items()
    }
    readers = [
        column.type.dialect_impl(dialect).result_processor(dialect, None) for _, column in results
    ]
    return _Compiled(
        sql=compiled.string,
        order=compiled.positiontup if compiled.positional else None,
        constants={name: bind.value for name, bind in binds.items() if not bind.required},
        writers=[(name, write) for name, write in writers.items() if write],
        readers=[(place, read) for place, read in enumerate(readers) if read],
        row=namedtuple("row", [str(name) for name, _ in results]),
    )


def _wrapped(db: Connection, sql: str, error: Exception) -> Exception:
    """As SQLAlchemy would raise it, and without the values, which can hold a live seed."""
    dialect = db.dialect
    if is_gone := dialect.is_disconnect(error, db.connection, None):  # type: ignore[arg-type]
        db.invalidate(error)
    return DBAPIError.instance(
        sql, None, error, dialect.loaded_dbapi.Error, True, is_gone, dialect=dialect
    )
