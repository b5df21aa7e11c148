"""A house in one SQLite file. There is one write lock, so every writer has the whole house."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, create_engine, event

from cutcard.house.backends import Turn
from cutcard.house.searching import fold
from cutcard.rules.errors import CutcardError, quoted

EXAMPLE = "sqlite:///house.db"


class Sqlite:
    # SQLite's own wait for the write lock is a poll, in which a thread can starve.
    most_writers = 1
    begin_reading = "BEGIN"

    def __init__(self, url: URL, patience_s: float) -> None:
        self._file = _file_of(url)
        self.path: Path | None = self._file
        self.name = str(self._file)
        self.engine = create_engine(
            URL.create("sqlite", database=self.name),
            # The driver would begin transactions late and commit around DDL; we begin our own.
            connect_args={"isolation_level": None, "timeout": patience_s},
            hide_parameters=True,  # An error in a log must not show a live seed.
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)

    def begin_writing(self, turn: Turn) -> str:
        return "BEGIN IMMEDIATE"

    def is_busy(self, error: object) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")

    def prepare(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        if not self._file.exists():
            self._file.touch(mode=0o600)  # It holds the seeds of shoes in play.

    def settle(self) -> None:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _file_of(url: URL) -> Path:
    name = url.database or ""
    if name in ("", ":memory:") or "\0" in name or url.host or url.query:
        raise CutcardError(f"the database URL must name a file and nothing else, such as {EXAMPLE}")
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        sentence = f"{quoted(name)} is in no known home; use a path, such as {EXAMPLE}"
        raise CutcardError(sentence) from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.create_function("fold", 1, fold, deterministic=True)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # A reply means that the commit is on disk.
