"""Keeps the house clock, acts on tables whose time has run out, and closes those left idle.

Every worker does it, and the table's lock makes it count once.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from cachetools import TTLCache
from sqlalchemy import Connection, exists, or_, select, true

from cutcard.house.house import House
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import house_clock, now, shared_tables, shoes, table_players
from cutcard.house.tables.shared import clock, table_store
from cutcard.house.tables.shared.clock import Time
from cutcard.house.tables.shared.publishing import publish, retire_shoe
from cutcard.house.tables.shared.table_store import IS_OPEN, IS_SEATED

IDLE = timedelta(minutes=30)
DESERTED = timedelta(minutes=5)  # For one that has dealt, since its proofs wait for it to close.

_TICK_S, _WITHOUT_TABLES_S, _SWEEP_S = 0.1, 0.5, 60
_RETRY_S = 30

_table = shared_tables.c
_ANY_OPEN = Prepared(select(_table.table_id).where(IS_OPEN).limit(1))
_RUNNING = Prepared(
    select(*_table["table_id", "due_ms", "lag_ms"], *clock.COLUMNS)
    .join_from(shared_tables, house_clock, true())
    .where(IS_OPEN, _table.due_ms.is_not(None))
)

_log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, house: House) -> None:
        self._house, self._database = house, house.database
        self._failed: TTLCache[int, bool] = TTLCache(1000, _RETRY_S)
        self._beaten_at = time.monotonic()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="timekeeper", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def tick(self) -> bool:
        """Whether any table is open."""
        with self._database.reading() as db:
            if not (running := _RUNNING.run(db)):
                return _ANY_OPEN.first(db) is not None
        present = Time.of(running[0])
        self._beaten_at = time.monotonic() - present.since_beat_ms / 1000
        self._beat_if_due()
        for row in running:
            if row.due_ms <= present.ms or present.has_slipped_since(row.lag_ms):
                self._at_table(row.table_id, self._carry_on)
        return True

    def clear_idle_tables(self) -> None:
        """A standing table stays open, with its seats free and a new shoe to come."""
        with self._database.reading() as db:
            idle = _idle(db)
        for table_id in idle:
            self._at_table(table_id, self._clear)

    def _beat_if_due(self) -> None:
        if time.monotonic() - self._beaten_at >= clock.BEAT_MS / 1000:
            with self._database.writing(queue="clock") as db:
                clock.beat(db)
            self._beaten_at = time.monotonic()

    def _carry_on(self, db: Connection, table_id: int) -> None:
        self._house.procedure.carry_on(db, table_store.load(db, table_id))

    def _clear(self, db: Connection, table_id: int) -> None:
        if not _idle(db, table_id=table_id):
            return
        table = table_store.load(db, table_id)
        for sitter in table.seated:
            sitter.unseat()
        retire_shoe(db, table)
        table.closing = table.name is None
        publish(db, self._house.catalogue, table)

    def _at_table(self, table_id: int, work: Callable[[Connection, int], None]) -> None:
        if table_id in self._failed or self._stopping.is_set():
            return
        self._beat_if_due()  # Or the clock would stop while many tables are seen to.
        try:
            with self._database.writing(table_id=table_id) as db:
                work(db, table_id)
        except DatabaseUnavailable:
            raise
        except Exception:  # One damaged table must not stop the others' clocks.
            self._failed[table_id] = True
            _log.exception("could not keep time at the shared table %s", table_id)

    def _run(self) -> None:
        wait_s, swept_at, is_failing = 0.0, time.monotonic(), False
        while not self._stopping.wait(wait_s):
            try:
                wait_s = _TICK_S if self.tick() else _WITHOUT_TABLES_S
                if time.monotonic() - swept_at >= _SWEEP_S:
                    swept_at = time.monotonic()
                    self.clear_idle_tables()
                is_failing = False
            except DatabaseUnavailable as error:
                if not is_failing and wait_s == _TICK_S:
                    _log.warning(
                        "the tables' clocks stop, as the database is unavailable: %s", error
                    )
                wait_s, is_failing = _WITHOUT_TABLES_S, True
            except Exception:
                _log.exception("could not keep time")
                wait_s = _RETRY_S


def _idle(db: Connection, **only: int) -> list[int]:
    has_players = exists().where(table_players.c.table_id == _table.table_id, IS_SEATED)
    has_shoe = exists().where(shoes.c.table_id == _table.table_id, shoes.c.retired_at.is_(None))
    is_deserted = ~has_players & _table.last_round_id.is_not(None)
    idle = select(_table.table_id).filter_by(due_ms=None, paused=False, **only)
    idle = idle.where(
        IS_OPEN,
        or_(_table.active_at <= now() - IDLE, is_deserted & (_table.active_at <= now() - DESERTED)),
        or_(_table.name.is_(None), has_players, has_shoe),
    )
    return list(db.scalars(idle))
