"""A house in one SQLite file. There is one write lock, so every writer has the whole house.

Up to 3.51.2, SQLite can lose a commit that resets the write-ahead log while another connection is
starting a checkpoint (sqlite.org/wal.html#walresetbug). So no connection checkpoints by itself, and
we do it only under the write lock, when nobody can commit. SQLite's own checkpoint at close is safe
too: only the last connection makes it, under an exclusive lock on the file.
"""

import os
import sqlite3
import time
from collections.abc import Generator, Sequence, Set
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, bindparam, create_engine, event, func, select
from sqlalchemy.exc import OperationalError

from cutcard.house.storage.backends import Turn
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import table_updates
from cutcard.house.storage.searching import fold
from cutcard.rules.errors import CutcardError, quoted

EXAMPLE = "sqlite:///house.db"
_OLDEST = (3, 35)  # The first with RETURNING.
_SHORT_WAIT_S = 0.002
_POLL_S = 0.015
# Busy tables rewrite the same pages, and a longer log copies each of them less often.
_LONGEST_LOG_BYTES = 16 * 2**20
_UPDATES = Prepared(
    select(*table_updates.c["id", "table_id"]).where(table_updates.c.id > bindparam("last"))
)


class _Driver(sqlite3.Connection):
    def write(self, sql: str, values: Sequence[Any]) -> None:
        self.execute(sql, values)

    def read(self, sql: str, values: Sequence[Any]) -> list[Any]:
        return self.execute(sql, values).fetchall()

    def forget_read_ahead(self, ids: Set[int]) -> None:
        pass

    def wait_for_locks(self, seconds: float) -> None:
        self.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")


class Sqlite:
    # SQLite's own wait for the write lock is a poll, in which a thread can starve.
    most_writers = 1
    deal_bytes = 128 * 1024  # Every page that it touches is logged whole.

    def __init__(self, url: URL, patience_s: float) -> None:
        _check_version()
        self._file = _file_of(url)
        self._log_file = Path(f"{os.path.realpath(self._file)}-wal")
        self._patience_s = patience_s
        self.path: Path | None = self._file
        self.name = str(self._file)
        self.engine = create_engine(
            URL.create("sqlite", database=self.name),
            # The driver would begin transactions late and commit around DDL; we begin our own.
            connect_args={"isolation_level": None, "timeout": patience_s, "factory": _Driver},
            hide_parameters=True,  # An error in a log must not show a live seed.
            max_overflow=-1,
            pool_use_lifo=True,  # A connection drops its cached pages once another has written.
        )
        event.listen(self.engine, "connect", _configure)

    def begin_reading(self, db: Connection) -> None:
        db.exec_driver_sql("BEGIN")

    def begin_writing(self, db: Connection, turn: Turn) -> None:
        deadline = time.monotonic() + self._patience_s
        self._lock(db, deadline)
        if self._log_is_long():
            # A connection cannot checkpoint inside its own transaction. The modes that take the
            # write lock for themselves are no use, since they go ahead without it if it is held.
            with self.engine.connect() as other:
                other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
            db.exec_driver_sql("ROLLBACK")  # Only a transaction begun afterwards resets the log.
            self._lock(db, deadline)

    def _log_is_long(self) -> bool:
        try:
            return self._log_file.stat().st_size > _LONGEST_LOG_BYTES
        except FileNotFoundError:  # A new or restored house has none until it is settled.
            return False

    def _lock(self, db: Connection, deadline: float) -> None:
        """In many short waits. In one long one SQLite comes to try only ten times a second, and
        would seldom find a gap between the transactions of a busy worker.
        """
        driver = cast(_Driver, db.connection.dbapi_connection)
        driver.wait_for_locks(_SHORT_WAIT_S)
        try:
            while True:
                try:
                    db.exec_driver_sql("BEGIN IMMEDIATE")
                    return
                except OperationalError as error:
                    if not self.is_busy(error.orig) or time.monotonic() >= deadline:
                        raise
        finally:
            driver.wait_for_locks(self._patience_s)

    def begin_writing_for(self, db: Connection, player_ids: Set[int]) -> Set[int]:
        self.begin_writing(db, Turn())
        return player_ids

    def begin_migrating(self, db: Connection) -> None:
        # SQLite alters a table by making it anew, which others that refer to it would forbid.
        db.exec_driver_sql("PRAGMA foreign_keys = OFF")
        db.exec_driver_sql("PRAGMA secure_delete = FAST")  # Or a dropped table is logged whole.
        self.begin_writing(db, Turn())

    def changed_tables(self) -> Generator[Set[int]]:
        """With one writer at a time, ids are committed in order."""
        with self.engine.connect() as db:
            last = db.scalar(select(func.max(table_updates.c.id))) or 0
            while True:
                rows = _UPDATES.run(db, last=last)
                last = max((row.id for row in rows), default=last)
                yield {row.table_id for row in rows}
                time.sleep(_POLL_S)

    def is_busy(self, error: object) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")

    def damage(self, db: Connection) -> str | None:
        # `quick_check` would not compare the indexes with their tables.
        verdict: str = db.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        return None if verdict == "ok" else verdict.splitlines()[-1]

    def prepare(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        if not self._file.exists():
            self._file.touch(mode=0o600)  # It holds the seeds of shoes in play.

    def settle(self, migrated: bool) -> None:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            if migrated:
                # It gives back the room that was freed. With too little disk, that is used again.
                with suppress(OperationalError):
                    connection.exec_driver_sql("VACUUM")


def moved_note(file: Path) -> Path:
    """What `cutcard move` leaves beside a house. It says where the house went."""
    return Path(f"{os.path.realpath(file)}.moved")


def moved_to(file: Path) -> str | None:
    note = moved_note(file)
    return note.read_text("utf-8", "replace").strip() if note.exists() else None


def check_not_moved(file: Path) -> None:
    """Two copies hold the same seeds, so play in one would show the cards of the other."""
    if (target := moved_to(file)) is not None:
        raise CutcardError(
            f"{file} has moved; use --database '{target}'. "
            f"To go back for good, delete {moved_note(file)} and run cutcard reseed"
        )


def _check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise CutcardError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and cutcard needs "
            f"{'.'.join(map(str, _OLDEST))} or later; use a newer Python, or PostgreSQL"
        )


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
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the disk's cache.
    connection.execute("PRAGMA cache_size = -16000")  # In KiB: the pages that busy tables rewrite.
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    # A reset cuts the file back to this, so a longer file is a log that needs a checkpoint.
    connection.execute(f"PRAGMA journal_size_limit = {_LONGEST_LOG_BYTES}")
