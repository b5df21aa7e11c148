"""What differs between the databases that a house can be kept in."""

from collections.abc import Generator, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.dialects import postgresql as on_postgresql
from sqlalchemy.dialects import sqlite as on_sqlite


class DatabaseUnavailable(Exception):
    """The database is busy, full, damaged or gone. A transaction is all there, or not at all."""


class TableHeld(Exception):
    """Another writer holds a shared table, or one of its players. Begin again, and wait for it."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


@dataclass(frozen=True, slots=True)
class Turn:
    """What a writer waits for. With none of these, it is the whole house."""

    player_id: int | None = None
    queue: str | None = None
    table_id: int | None = None  # A shared table, with everyone who is seated there.


class Driver(Protocol):
    """What each backend adds to its driver's connections, for prepared statements."""

    def write(self, sql: str, values: Sequence[Any]) -> None: ...

    def read(self, sql: str, values: Sequence[Any]) -> list[Any]: ...

    def forget_read_ahead(self, ids: Set[int]) -> None:
        """Whatever was asked for with one of these among its values."""


class Backend(Protocol):
    name: str  # For people to read, so it holds no password.
    path: Path | None
    engine: Engine
    most_writers: int  # In one process.
    deal_bytes: int  # Rather more than a deal writes to disk.

    def begin_reading(self, db: Connection) -> None: ...

    def begin_writing(self, db: Connection, turn: Turn) -> None:
        """Starts a transaction, and waits for its turn."""

    def begin_writing_for(self, db: Connection, player_ids: Set[int]) -> Set[int]:
        """Starts one that holds those of the players that no other does, and returns them."""

    def begin_migrating(self, db: Connection) -> None:
        """As `begin_writing`, for the whole house, on a connection that is then thrown away."""

    def changed_tables(self) -> Generator[Set[int]]:
        """The shared tables that any server has changed, several times a second, even if none.

        No change after the first yield is missed.
        """

    def is_busy(self, error: object) -> bool:
        """Whether the driver's error says that someone else held a lock for too long."""

    def damage(self, db: Connection) -> str | None:
        """The first fault found by reading every table and index, and comparing the two."""

    def prepare(self) -> None:
        """Before the tables are looked at. It changes nothing in a database that exists."""

    def settle(self, migrated: bool) -> None:
        """Once the database is known to be ours, and is up to date."""


def insert_into(db: Connection, table: Table) -> on_postgresql.Insert | on_sqlite.Insert:
    """An insert that can be told what to do `on_conflict`, for a row that players share."""
    return (on_postgresql.insert if db.dialect.name == "postgresql" else on_sqlite.insert)(table)
