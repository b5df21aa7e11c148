"""The clock that shared tables go by. It stops while no server is there to keep it.

Servers beat it twice a second, and it runs on for at most a second past the last beat. Beats are
timed by the database, so servers need not agree on the time.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, select, update
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import FunctionElement

from cutcard.house.storage.backends import insert_into
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import house_clock, now

BEAT_MS = 500
LONGEST_GAP_MS = 1000


class _WallMs(FunctionElement[int]):
    type = BigInteger()
    inherit_cache = True


@compiles(_WallMs)
def _wall_ms(_: _WallMs, compiler: SQLCompiler, **__: Any) -> str:
    is_sqlite = compiler.dialect.name == "sqlite"
    days = "(julianday('now') - 2440587.5) * 86400"
    return (
        f"CAST({days if is_sqlite else 'extract(epoch FROM clock_timestamp())'} * 1000 AS BIGINT)"
    )


COLUMNS = (*house_clock.c["ticked_ms", "beat_ms"], _WallMs().label("wall_ms"))
_READ = Prepared(select(*COLUMNS))


class Time(NamedTuple):
    ms: int
    lag_ms: int  # Behind the wall clock. It grows while the clock is stopped.
    since_beat_ms: int
    at: datetime

    @classmethod
    def of(cls, row: Any) -> "Time":
        """From a row with `COLUMNS`."""
        since = row.wall_ms - row.beat_ms
        ms = row.ticked_ms + min(max(since, 0), LONGEST_GAP_MS)
        return cls(ms, row.wall_ms - ms, abs(since), now())

    def moment_of(self, due_ms: int | None) -> datetime | None:
        return None if due_ms is None else self.at + timedelta(milliseconds=due_ms - self.ms)

    def has_slipped_since(self, lag_ms: int) -> bool:
        """So that the moments worked out then are too early now."""
        return abs(self.lag_ms - lag_ms) > LONGEST_GAP_MS


def install(db: Connection) -> None:
    """With the house's first shared table."""
    if _READ.first(db) is None:
        first = insert_into(db, house_clock).values(id=1, ticked_ms=0, beat_ms=_WallMs())
        db.execute(first.on_conflict_do_nothing())


def beat(db: Connection) -> None:
    """In the clock's own queue."""
    time = Time.of(row := _READ.first(db))
    ticked_ms = house_clock.c.ticked_ms + (time.ms - row.ticked_ms)
    db.execute(update(house_clock).values(ticked_ms=ticked_ms, beat_ms=row.wall_ms))
