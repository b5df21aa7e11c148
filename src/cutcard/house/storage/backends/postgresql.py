"""A house in PostgreSQL, where different players' transactions run side by side.

Every writer takes its locks first and in one order: the house; then a queue or a shared table;
then players' rows, by id. Players share the house's lock, and a writer that names none of these
holds it alone. Any lock that is wanted later is taken only if it is free, so none is deadlocked.
"""

import time
import zlib
from collections.abc import Generator, Set
from decimal import Decimal
from pathlib import Path
from typing import Any, cast

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy import URL, Connection, any_, bindparam, create_engine, event, select, text

from cutcard.house.storage.backends import DatabaseUnavailable, Turn
from cutcard.house.storage.backends.pipeline import Pipeline
from cutcard.house.storage.backends.postgresql_indexes import faults_in_indexes
from cutcard.house.storage.backends.sharing import CHANNEL
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import players
from cutcard.rules.errors import CutcardError

EXAMPLE = "postgresql://user@localhost/house"
MOST_CONNECTIONS = 16  # Of one process.

# Advisory locks are named by two numbers. The first keeps ours apart from other programs'.
_HOUSE, _QUEUES = 0x63757400, 0x63757401
_GATHER_S = 0.03  # So that the changes of a busy house are read several at a time.
_FROZEN_AFTER_S = 30  # Either side gives up on the other. It is longer than two waits for a lock.
# Without these, a database whose machine has vanished would be waited for for many minutes.
_UNLESS_IN_THE_URL = {
    "application_name": "cutcard",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "5",
    "tcp_user_timeout": "20000",
}
_BEGIN_WRITING = (
    # At this level each statement sees what the last holder of the lock committed.
    "BEGIN ISOLATION LEVEL READ COMMITTED",
    f"SET LOCAL idle_in_transaction_session_timeout = '{_FROZEN_AFTER_S}s'",
)
_SHARE_THE_HOUSE = f"SELECT pg_advisory_xact_lock_shared({_HOUSE}, 0)"
_BEGIN_SHARING = [Prepared(text(each)) for each in (*_BEGIN_WRITING, _SHARE_THE_HOUSE)]
_HOLD_FREE = Prepared(
    select(players.c.id)
    .where(players.c.id == any_(bindparam("ids")))
    .with_for_update(skip_locked=True)
)


class Postgresql:
    most_writers = MOST_CONNECTIONS // 2  # Writers that wait for a lock leave room for readers.
    deal_bytes = 16 * 1024

    def __init__(self, url: URL, patience_s: float) -> None:
        if "@" in f"{url.host}{url.database}":  # The rest of a password, which must not be shown.
            raise CutcardError("the database URL has a second @; in a password, write it as %40")
        if not url.database or "\0" in url.database:
            raise CutcardError(f"the database URL must name a database, such as {EXAMPLE}")
        self.path: Path | None = None
        self.name = _without_secrets(url)
        self._patience_s = patience_s
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_UNLESS_IN_THE_URL, **url.query}),
            # We begin our own transactions, in the same message that takes the locks.
            # We prepare our own statements too: psycopg would drop them all at each rollback.
            connect_args={"autocommit": True, "client_encoding": "UTF8", "prepare_threshold": None},
            hide_parameters=True,  # An error in a log must not show a live seed.
            pool_size=MOST_CONNECTIONS,
            max_overflow=0,
            pool_timeout=patience_s,
            pool_use_lifo=True,
            use_native_hstore=False,
        )
        event.listen(self.engine, "do_connect", _connect)
        event.listen(self.engine, "connect", self._configure)

    def begin_reading(self, db: Connection) -> None:
        _limit_silence(db, _FROZEN_AFTER_S)
        db.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        _limit_silence(db, None)  # An audit or a report takes as long as it takes.

    def begin_writing(self, db: Connection, turn: Turn) -> None:
        _limit_silence(db, _FROZEN_AFTER_S)
        db.exec_driver_sql("; ".join([*_BEGIN_WRITING, _locks(turn)]))
        if turn == Turn():
            _limit_silence(db, None)  # So does a migration.

    def begin_writing_for(self, db: Connection, player_ids: Set[int]) -> Set[int]:
        _limit_silence(db, _FROZEN_AFTER_S)
        db.begin()  # SQLAlchemy sees none of what follows, and would have nothing to commit.
        for statement in _BEGIN_SHARING:
            statement.run(db)
        return {row.id for row in _HOLD_FREE.run(db, ids=list(player_ids))}

    def begin_migrating(self, db: Connection) -> None:
        self.begin_writing(db, Turn())

    def changed_tables(self) -> Generator[Set[int]]:
        with self.engine.connect() as db:
            driver = cast(Pipeline, db.connection.dbapi_connection)
            db.detach()  # It takes no place in the pool, and is closed afterwards.
            _limit_silence(db, None)
            db.exec_driver_sql(f"LISTEN {CHANNEL}")
            yield set()
            while True:
                try:
                    heard = {int(n.payload) for n in driver.notifies(timeout=0.2, stop_after=1)}
                except psycopg.OperationalError as error:
                    db.invalidate()
                    raise DatabaseUnavailable("the connection was lost") from error
                yield heard
                if heard:
                    time.sleep(_GATHER_S)

    def is_busy(self, error: object) -> bool:
        return isinstance(error, psycopg.errors.LockNotAvailable)

    def damage(self, db: Connection) -> str | None:
        return next(faults_in_indexes(db), None)

    def prepare(self) -> None:
        with self.engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise DatabaseUnavailable(f"its encoding is {encoding}; make one with ENCODING 'UTF8'")

    def settle(self, migrated: bool) -> None:
        pass

    def _configure(self, connection: psycopg.Connection[Any], _: object) -> None:
        connection.adapters.register_dumper(str, _Text)
        connection.adapters.register_loader("numeric", _Sum)
        connection.execute(
            f"SET lock_timeout = {max(round(self._patience_s * 1000), 1)}; "
            "SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; "
            # A reply means that the commit is on disk. A stricter setting is left as it is.
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )


def _limit_silence(db: Connection, seconds: float | None) -> None:
    cast(Pipeline, db.connection.dbapi_connection).longest_silence_s = seconds


def _locks(turn: Turn) -> str:
    if turn.table_id is not None:
        at_it = f"table_id = {turn.table_id:d}"
        seated = f"SELECT player_id FROM table_players WHERE {at_it} AND seats IS NOT NULL"
        everyone = f"{seated} UNION SELECT {turn.player_id or 0:d}"
        return (
            f"{_SHARE_THE_HOUSE}; SELECT FROM shared_tables WHERE {at_it} FOR UPDATE; "
            f"SELECT FROM players WHERE id IN ({everyone}) ORDER BY id FOR UPDATE"
        )
    if turn.player_id is not None:
        return f"{_SHARE_THE_HOUSE}; SELECT FROM players WHERE id = {turn.player_id:d} FOR UPDATE"
    if turn.queue is not None:
        queue = zlib.crc32(turn.queue.encode()) >> 1
        return f"{_SHARE_THE_HOUSE}; SELECT pg_advisory_xact_lock({_QUEUES}, {queue})"
    return f"SELECT pg_advisory_xact_lock({_HOUSE}, 0)"


def _connect(_dialect: object, _record: object, args: list[Any], terms: dict[str, Any]) -> Pipeline:
    return Pipeline.connect(*args, **terms)


class _Text(Dumper):
    """PostgreSQL's text cannot hold a NUL. No name has one, so a look-up finds nothing."""

    def dump(self, obj: str) -> bytes:
        return obj.replace("\0", "\N{REPLACEMENT CHARACTER}").encode()


class _Sum(Loader):
    """A sum of 64-bit integers comes as a decimal, and money is integers."""

    def load(self, data: Buffer) -> int | Decimal:
        figure = bytes(data).decode()
        return Decimal(figure) if "." in figure else int(figure)


def _without_secrets(url: URL) -> str:
    place = {key: value for key, value in url.query.items() if key in ("host", "port")}
    shown = URL.create("postgresql", url.username, None, url.host, url.port, url.database, place)
    return shown.render_as_string().replace("%2F", "/")
