"""What differs between the databases that a house can be kept in."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.dialects import postgresql as on_postgresql
from sqlalchemy.dialects import sqlite as on_sqlite


class DatabaseUnavailable(Exception):
    """The database is busy, full, damaged or gone. A transaction is all there, or not at all."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What a writer waits for. With no player and no queue, it is the whole house."""

    player_id: int | None = None
    queue: str | None = None


class Backend(Protocol):
    name: str  # For people to read, so it holds no password.
    path: Path | None
    engine: Engine
    most_writers: int  # In one process.
    begin_reading: str

    def begin_writing(self, turn: Turn) -> str:
        """The SQL that starts a transaction and waits for its turn."""

    def is_busy(self, error: object) -> bool:
        """Whether the driver's error says that someone else held a lock for too long."""

    def prepare(self) -> None:
        """Before the tables are looked at. It changes nothing in a database that exists."""

    def settle(self) -> None:
        """Once the database is known to be ours."""


def insert_into(db: Connection, table: Table) -> on_postgresql.Insert | on_sqlite.Insert:
    """An insert that can be told what to do `on_conflict`, for a row that players share."""
    return (on_postgresql.insert if db.dialect.name == "postgresql" else on_sqlite.insert)(table)
