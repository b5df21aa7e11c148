"""Moves a house from SQLite to PostgreSQL, so that only one of the two can deal afterwards."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, exists, select

from cutcard.house.storage.backends.sqlite import check_not_moved, moved_note, moved_to
from cutcard.house.storage.copying import Progress, copy_tables
from cutcard.house.storage.database import Database, url_of
from cutcard.house.storage.schema import currencies, metadata
from cutcard.rules.errors import CutcardError

_PATIENCE_S = 2  # Enough for a server that is on its way out.


def move_house(source: Database, target: Database, progress: Progress) -> dict[str, int]:
    """Gives the rows of each table. They arrive in one transaction, and the source is only read."""
    if source.path is None or target.path is not None:
        raise CutcardError(
            "a house moves from SQLite to PostgreSQL: "
            "--database sqlite:///house.db --to postgresql://user@localhost/house"
        )
    if source.is_missing():
        raise CutcardError(f"there is no database at {source.name}; name one with --database")
    with _taken(source, source.path) as house:
        _check_can_move(source.path, target)
        target.migrate()
        progress("Taking a snapshot", 0, 1)
        with _snapshot(house, source.path) as copy, copy.reading() as old, target.writing() as new:
            # It is silent while a large table is counted, and nobody else is waiting.
            new.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            if not _is_empty(new):
                raise _not_empty(target)
            counts = copy_tables(old, new, progress)
            # Before the commit: a crash between the two must not leave two houses that can deal.
            with moved_note(source.path).open("w", encoding="utf-8") as note:
                print(target.name, file=note, flush=True)
                os.fsync(note.fileno())
    return counts


def _check_can_move(path: Path, target: Database) -> None:
    """Before the target is migrated, which would change another house."""
    if target.is_missing():
        check_not_moved(path)
        return
    with target.reading() as db:
        is_empty = target.is_current() and _is_empty(db)
    # Both are left by a move that failed as it committed.
    if not (is_empty and moved_to(path) == target.name):
        check_not_moved(path)
    if not is_empty:
        raise _not_empty(target)


@contextmanager
def _taken(source: Database, path: Path) -> Iterator[sqlite3.Connection]:
    """Keeps every other program out. Even an idle server has the file open, and prevents this."""
    source.is_current()  # It refuses what is not a house.
    source.close()
    try:
        with closing(sqlite3.connect(path, _PATIENCE_S, isolation_level=None)) as house:
            house.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            yield house
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise CutcardError(
                f"{source.name} is in use, and later play would be lost; stop its server first"
            ) from None
        raise CutcardError(f"cannot move {source.name}: {error}") from None


@contextmanager
def _snapshot(house: sqlite3.Connection, path: Path) -> Iterator[Database]:
    """A checked copy with today's tables. It lies beside the house, as /tmp may be memory."""
    directory = Path(f"{path}.moving")
    shutil.rmtree(directory, ignore_errors=True)  # A move that was killed leaves one.
    directory.mkdir(0o700)  # It will hold the seeds of shoes in play.
    try:
        with closing(sqlite3.connect(directory / path.name)) as file:
            house.backup(file)
        with closing(Database(url_of(directory / path.name))) as copy:
            copy.check_intact(thorough=True)
            copy.migrate()
            yield copy
    finally:
        shutil.rmtree(directory)


def _is_empty(db: Connection) -> bool:
    """As the migrations leave it, which is also how a move that failed leaves it."""
    tables = set(metadata.sorted_tables) - {currencies}
    return not any(db.scalar(select(exists().select_from(table))) for table in tables)


def _not_empty(target: Database) -> CutcardError:
    return CutcardError(f"{target.name} already holds a house; name a new, empty database")
