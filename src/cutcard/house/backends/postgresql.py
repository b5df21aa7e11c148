"""A house in PostgreSQL, where different players' transactions run side by side.

Every writer takes its locks first and in one order: the house, and then one player's row or one
queue. Players share the house's lock, and a writer that names neither holds it alone.
"""

import zlib
from decimal import Decimal
from pathlib import Path
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy import URL, create_engine, event

from cutcard.house.backends import DatabaseUnavailable, Turn
from cutcard.rules.errors import CutcardError

EXAMPLE = "postgresql://user@localhost/house"
MOST_CONNECTIONS = 16  # Of one process.

# Advisory locks are named by two numbers. The first keeps ours apart from other programs'.
_HOUSE, _QUEUES = 0x63757400, 0x63757401
_FROZEN_AFTER_S = 30
# Without these, a database whose machine has vanished would be waited for for many minutes.
_UNLESS_IN_THE_URL = {
    "application_name": "cutcard",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "5",
    "tcp_user_timeout": "20000",
}


class Postgresql:
    most_writers = MOST_CONNECTIONS // 2  # Writers that wait for a lock leave room for readers.
    begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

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
            connect_args={"autocommit": True, "client_encoding": "UTF8"},
            hide_parameters=True,  # An error in a log must not show a live seed.
            pool_size=MOST_CONNECTIONS,
            max_overflow=0,
            pool_timeout=patience_s,
            pool_use_lifo=True,
            use_native_hstore=False,
        )
        event.listen(self.engine, "connect", self._configure)

    def begin_writing(self, turn: Turn) -> str:
        # At this level each statement sees what the last holder of the lock committed.
        begin = (
            "BEGIN ISOLATION LEVEL READ COMMITTED; "
            f"SET LOCAL idle_in_transaction_session_timeout = '{_FROZEN_AFTER_S}s'"
        )
        if turn.player_id is not None:
            own = f"SELECT FROM players WHERE id = {turn.player_id:d} FOR UPDATE"
        elif turn.queue is not None:
            own = f"SELECT pg_advisory_xact_lock({_QUEUES}, {zlib.crc32(turn.queue.encode()) >> 1})"
        else:
            return f"{begin}; SELECT pg_advisory_xact_lock({_HOUSE}, 0)"
        return f"{begin}; SELECT pg_advisory_xact_lock_shared({_HOUSE}, 0); {own}"

    def is_busy(self, error: object) -> bool:
        return isinstance(error, psycopg.errors.LockNotAvailable)

    def prepare(self) -> None:
        with self.engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise DatabaseUnavailable(f"its encoding is {encoding}; make one with ENCODING 'UTF8'")

    def settle(self) -> None:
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
