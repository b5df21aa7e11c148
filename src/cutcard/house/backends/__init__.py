"""What differs between the databases that a house can be kept in."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sqlalchemy import Engine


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

    def prepare(self) -> None:
        """Before the tables are looked at. It changes nothing in a database that exists."""

    def settle(self) -> None:
        """Once the database is known to be ours."""
