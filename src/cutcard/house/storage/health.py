"""Whether the database can take a bet, found with few writes however often it is asked."""

import os
import threading
import time
from math import inf

from sqlalchemy import delete, insert, select

from cutcard.house.storage.database import Database, DatabaseUnavailable, FailedWrite
from cutcard.house.storage.schema import health_probes, rule_versions

IDLE_S = 5  # With no commit for this long, a worker tries one.
RETRY_S = 2  # A failure stands for this long. A table that was refused asks again sooner.


class Health:
    """A full disk or a read-only database still answers reads, so only a write can tell.

    A balancer sends no play to a server that is down, so it takes our own write to bring it back.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._probing = threading.Lock()
        self._passed_at = -inf

    def check(self) -> None:
        if self._is_due() and self._probing.acquire(blocking=False):
            try:
                self._probe()
            finally:
                self._probing.release()
        if failure := self._failure():
            raise DatabaseUnavailable(failure.cause)
        with self._database.reading() as db:
            db.execute(select(rule_versions.c.version).limit(1)).one()

    def _failure(self) -> FailedWrite | None:
        """Another write's success does not clear it, as one that needs no room can still pass."""
        failure = self._database.failed_write
        return failure if failure and failure.at >= self._passed_at else None

    def _is_due(self) -> bool:
        if failure := self._failure():
            return time.monotonic() - failure.at >= RETRY_S
        return time.monotonic() - self._database.committed_at >= IDLE_S

    def _probe(self) -> None:
        started, filler = time.monotonic(), os.urandom(self._database.deal_bytes)
        with self._database.writing(queue="health") as db:
            db.execute(insert(health_probes).values(filler=filler))
            db.execute(delete(health_probes))
        self._passed_at = started
