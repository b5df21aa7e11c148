"""Opens the database, migrates it, and hands out transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from cutcard.house.searching import fold
from cutcard.rules.errors import CutcardError, quoted

_MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_TIMEOUT_S = 10
# Every version of our schema has these. Other programs use Alembic too.
_TELLTALE_TABLES = {"alembic_version", "rule_versions", "transfers"}


class DatabaseUnavailable(Exception):
    """The database is busy, full, damaged or gone. The transaction was rolled back."""


def default_url() -> str:
    path = user_data_path("cutcard", appauthor=False) / "cutcard.db"
    return URL.create("sqlite", database=str(path)).render_as_string()


class Database:
    def __init__(self, url: str) -> None:
        self.path = _sqlite_file(url)
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # The driver would begin transactions late and commit around DDL; we begin our own.
            connect_args={"isolation_level": None, "timeout": _BUSY_TIMEOUT_S},
            hide_parameters=True,  # An error in a log must not show a live seed.
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        # SQLite's own wait for the write lock is a poll, in which a thread can starve.
        self._writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Takes the write lock first, so what is read inside still holds at the commit."""
        if not self._writer.acquire(timeout=_BUSY_TIMEOUT_S):
            raise DatabaseUnavailable("database is locked")
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
        finally:
            self._writer.release()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DatabaseError as error:
            # Damage comes as the base class. The other subclasses are mistakes of ours.
            if type(error) not in (OperationalError, DatabaseError):
                raise
            raise DatabaseUnavailable(str(error.orig)) from error

    def migrate(self) -> None:
        """Creates the tables or brings them up to date, all in one transaction."""
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds the seeds of shoes in play.
            with self.writing() as connection:
                self._check_is_ours(connection, ScriptDirectory.from_config(config))
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
            with self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except (OSError, DatabaseError, DatabaseUnavailable) as error:
            raise self._cannot_open(error) from error

    def check_intact(self) -> None:
        """Reads every page, so it is for start-up, and not for each worker."""
        try:
            if self.path.exists():
                with self.reading() as connection:
                    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                        raise DatabaseUnavailable("it is damaged; restore it from a backup")
        except (OSError, DatabaseUnavailable) as error:
            raise self._cannot_open(error) from error

    def _cannot_open(self, error: Exception) -> CutcardError:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        return CutcardError(f"cannot open the database {self.path}: {cause}")

    def _check_is_ours(self, connection: Connection, migrations: ScriptDirectory) -> None:
        tables = set(inspect(connection).get_table_names())
        if tables and not tables >= _TELLTALE_TABLES:
            raise CutcardError(f"{self.path} is some other program's database; name a new file")
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision and revision not in {script.revision for script in migrations.walk_revisions()}:
            raise CutcardError(f"{self.path} was made by a newer cutcard; upgrade to open it")

    def close(self) -> None:
        self._engine.dispose()


def _sqlite_file(url: str) -> Path:
    example = "such as sqlite:///house.db"
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise CutcardError(f"{quoted(url)} is not a database URL, {example}") from None
    if parsed.get_backend_name() != "sqlite":
        raise CutcardError(f"{parsed.get_backend_name()} is not supported; use SQLite, {example}")
    name = parsed.database or ""
    if name in ("", ":memory:") or "\0" in name or parsed.host or parsed.query:
        raise CutcardError(f"the database URL must name a file and nothing else, {example}")
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        raise CutcardError(f"{quoted(name)} is in no known home; use a path, {example}") from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.create_function("fold", 1, fold, deterministic=True)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # A reply means that the commit is on disk.
