"""Opens the database, migrates it, and hands out transactions."""

import logging
import threading
import time
from collections.abc import Callable, Generator, Iterator, Set
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, exc, inspect, make_url

from cutcard.house.storage.backends import Backend, Turn, sqlite
from cutcard.house.storage.backends import DatabaseUnavailable as DatabaseUnavailable
from cutcard.rules.errors import CutcardError, quoted

_MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_TIMEOUT_S = 10
_PAUSE_S = 0.1
# Reading every page of a larger one would keep the tables shut for seconds at each start.
_SMALL_FILE_BYTES = 64 * 2**20
# Every version of our schema has these. Other programs use Alembic too.
_TELLTALE_TABLES = {"alembic_version", "rule_versions", "transfers"}
# Damage comes as the base class, and a read-only PostgreSQL as an internal error. The other
# subclasses are mistakes of ours.
_NOT_OUR_FAULT = (exc.OperationalError, exc.DatabaseError, exc.InternalError)

_Begin = Callable[[Connection], None]

_log = logging.getLogger(__name__)


def default_url() -> str:
    return url_of(user_data_path("cutcard", appauthor=False) / "cutcard.db")


def url_of(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


class FailedWrite(NamedTuple):
    at: float
    cause: str


class Database:
    def __init__(self, url: str) -> None:
        self._backend = _backend_for(url)
        self.most_writers = self._backend.most_writers
        self._writers = threading.Semaphore(self.most_writers)
        self._next_writer = threading.Lock()
        self.name = self._backend.name  # It holds no password.
        self.path = self._backend.path  # Of SQLite's file.
        self.deal_bytes = self._backend.deal_bytes
        # This process's latest of each, by the monotonic clock. To find it busy is neither.
        self.committed_at = -inf
        self.failed_write: FailedWrite | None = None

    def reading(self) -> AbstractContextManager[Connection]:
        """Sees the house as it stood at one moment, and waits for no writer."""
        return self._transaction(self._backend.begin_reading)

    def writing(
        self, player_id: int | None = None, *, queue: str | None = None, table_id: int | None = None
    ) -> AbstractContextManager[Connection]:
        """Takes its locks first, so what is read inside still holds at the commit.

        By default it has the whole house to itself. With a player it may change only what is that
        player's, with a queue only what everyone changes in that queue, and with a shared table
        also what belongs to those seated there. Those run side by side.
        """
        turn = Turn(player_id, queue, table_id)
        return self._writing(partial(self._backend.begin_writing, turn=turn))

    def changed_tables(self) -> Generator[Set[int]]:
        with _as_unavailable():
            yield from self._backend.changed_tables()

    @contextmanager
    def writing_for(self, player_ids: Set[int]) -> Iterator[tuple[Connection, Set[int]]]:
        """As `writing`, for those of the players that no other writer holds. It names them."""
        held: set[int] = set()
        with self._writing(
            lambda db: held.update(self._backend.begin_writing_for(db, player_ids))
        ) as db:
            yield db, held

    @contextmanager
    def _writing(self, begin: _Begin) -> Iterator[Connection]:
        if not self._wait_to_write():
            raise DatabaseUnavailable("database is locked")
        try:
            with self._transaction(begin) as db:
                yield db
            self.committed_at = time.monotonic()
        except DatabaseUnavailable as error:
            if self._is_outage(error.__cause__):
                self.failed_write = FailedWrite(time.monotonic(), str(error))
            raise
        finally:
            self._writers.release()

    def _wait_to_write(self) -> bool:
        """In two steps, or a thread that has just written would always get back in first."""
        deadline = time.monotonic() + _BUSY_TIMEOUT_S
        if not self._next_writer.acquire(timeout=_BUSY_TIMEOUT_S):
            return False
        try:
            return self._writers.acquire(timeout=max(deadline - time.monotonic(), 0))
        finally:
            self._next_writer.release()

    @contextmanager
    def _transaction(self, begin: _Begin) -> Iterator[Connection]:
        with _as_unavailable(), self._connection() as connection:
            try:
                _begin(connection, begin)
                yield connection
            except exc.DBAPIError as error:
                if self._is_outage(error):  # One opened read-only would stay so for good.
                    _discard(connection)
                raise
            _commit(connection)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        engine = self._backend.engine
        pool = engine.pool
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            if engine.pool is not pool:  # `close` came meanwhile, and left this one open.
                pool.dispose()

    def _is_outage(self, error: BaseException | None) -> bool:
        return (
            isinstance(error, exc.DBAPIError)
            and type(error) in _NOT_OUR_FAULT
            and not self._backend.is_busy(error.orig)
        )

    def migrate(self) -> None:
        """Creates the tables or brings them up to date, all in one transaction.

        Of servers that start together one does it, and the others wait, however long it takes.
        """
        with self._opening():
            self._backend.prepare()
            while not self._try_to_migrate():
                _log.warning("waiting for another program to let go of %s", self.name)
                time.sleep(_PAUSE_S)

    def _try_to_migrate(self) -> bool:
        config, migrations = _alembic()
        head = migrations.get_current_head()
        try:
            with self.reading() as connection:
                revision = self._revision(connection, migrations)
                if self.path:  # After the read, which waits for a move that is under way.
                    sqlite.check_not_moved(self.path)
            if revision != head:
                with self._writing(self._backend.begin_migrating) as connection:
                    connection.detach()
                    if (revision := self._revision(connection, migrations)) != head:
                        if revision:
                            _log.warning("upgrading %s; a large house takes minutes", self.name)
                        config.attributes["connection"] = connection
                        command.upgrade(config, "head")
            self._backend.settle(migrated=revision not in (None, head))
        except (exc.DBAPIError, DatabaseUnavailable) as error:
            if self._backend.is_busy(getattr(error.__cause__, "orig", error.__cause__)):
                return False
            raise
        return True

    def is_current(self) -> bool:
        """Whether its tables are this release's, found without changing or locking anything."""
        _, migrations = _alembic()
        with self._opening(), self.reading() as connection:
            revision = self._revision(connection, migrations)
        if revision is None:
            raise CutcardError(f"{self.name} is empty; name a house with --database")
        return revision == migrations.get_current_head()

    def check_intact(self, thorough: bool = False) -> None:
        """Reads every table and index of a small SQLite file or, if thorough, of any database."""
        with self._opening():
            if (thorough or self._is_small_file()) and (damage := self.damage()):
                raise DatabaseUnavailable(f"it is damaged ({damage}); restore it from a backup")

    def damage(self) -> str | None:
        with self.reading() as connection:
            return self._backend.damage(connection)

    def _is_small_file(self) -> bool:
        path = self.path
        return path is not None and path.exists() and path.stat().st_size <= _SMALL_FILE_BYTES

    def is_missing(self) -> bool:
        """Whether opening it would make a new, empty house."""
        with self._opening():
            if self.path:
                return not self.path.exists()
            with self.reading() as connection:
                return not inspect(connection).get_table_names()

    def close(self) -> None:
        """A transaction that is under way finishes, and then closes its own connection."""
        pool = self._backend.engine.pool
        self._backend.engine.dispose(close=False)  # First, so that none slips back in unnoticed.
        pool.dispose()

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except (OSError, exc.DBAPIError, DatabaseUnavailable) as error:
            raise CutcardError(f"cannot open the database {self.name}: {_cause(error)}") from error

    def _revision(self, connection: Connection, migrations: ScriptDirectory) -> str | None:
        tables = set(inspect(connection).get_table_names())
        if tables and not tables >= _TELLTALE_TABLES:
            raise CutcardError(f"{self.name} is some other program's database; name a new one")
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision and revision not in {script.revision for script in migrations.walk_revisions()}:
            raise CutcardError(f"{self.name} was made by a newer cutcard; upgrade to open it")
        return revision


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except exc.TimeoutError as error:
        raise DatabaseUnavailable("every connection is in use") from error
    except exc.DBAPIError as error:
        if type(error) not in _NOT_OUR_FAULT and not error.connection_invalidated:
            raise
        raise DatabaseUnavailable(_cause(error)) from error


def _alembic() -> tuple[Config, ScriptDirectory]:
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config, ScriptDirectory.from_config(config)


def _begin(connection: Connection, begin: _Begin) -> None:
    try:
        begin(connection)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        # The connection is from before the database restarted. Nothing has been done on it.
        connection.rollback()
        begin(connection)


def _commit(connection: Connection) -> None:
    try:
        connection.commit()
    except exc.DBAPIError:
        _discard(connection)
        raise


def _discard(connection: Connection) -> None:
    # SQLAlchemy would not roll back, and SQLite can still hold the transaction and its lock.
    # Closing is not enough: SQLite puts that off for as long as any cursor is left.
    if not connection.invalidated:
        with suppress(connection.dialect.loaded_dbapi.Error):
            connection.connection.rollback()
    connection.invalidate()


def _cause(error: Exception) -> str:
    """The first line only: PostgreSQL goes on to quote rows, which can hold a live seed."""
    cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
    return " ".join(str(cause).partition("\n")[0].split())


def _backend_for(url: str) -> Backend:
    examples = f"such as {sqlite.EXAMPLE} or postgresql://user@localhost/house"
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        shown = "that" if {":", "@", "="} & set(url) else quoted(url)  # It may hold a password.
        raise CutcardError(f"{shown} is not a database URL, {examples}") from None
    kind = parsed.get_backend_name()
    if kind == "sqlite":
        return sqlite.Sqlite(parsed, _BUSY_TIMEOUT_S)
    if kind not in ("postgresql", "postgres"):
        raise CutcardError(f"{kind} is not supported; use SQLite or PostgreSQL, {examples}")
    try:
        from cutcard.house.storage.backends.postgresql import Postgresql
    except ImportError:
        raise CutcardError(
            "PostgreSQL needs its driver; in cutcard's folder run: pip install '.[postgresql]'"
        ) from None
    try:
        return Postgresql(parsed, _BUSY_TIMEOUT_S)
    except exc.ArgumentError:
        raise CutcardError(f"the URL has a bad host or port; use one {examples}") from None
