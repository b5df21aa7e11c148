"""Runs players' writes in the order they came, and lets those that are waiting share one commit.

A commit waits for the disk, and costs more than an action does. So a quiet house commits each
action by itself, and a busy one gets cheaper as its queue grows.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVarTuple

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from cutcard.house.storage.backends import TableHeld
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.house.storage.prepared import Prepared

MOST_AT_ONCE = 32  # PostgreSQL slows everyone down for a transaction of over 64 savepoints.
_LONGEST_WAIT_S = 10
# With so many players among the latest writes, commits are spaced out, so that more share each.
# A few players who send as fast as they are answered would only be slowed down by that.
_BUSY_PLAYERS = 10
_BUSY_INTERVAL_S = 0.02
_MARK = Prepared(text("SAVEPOINT job"))
_UNDO = Prepared(text("ROLLBACK TO SAVEPOINT job"))
_KEEP = Prepared(text("RELEASE SAVEPOINT job"))

_Arguments = TypeVarTuple("_Arguments")
_Outcome = bytes | Exception | None  # None for a job that must be run by itself.


@dataclass(slots=True)
class _Job:
    player_id: int
    work: Callable[..., bytes]
    arguments: tuple[Any, ...]
    outcome: asyncio.Future[_Outcome]
    deadline: float

    def run(self, db: Connection) -> bytes:
        if time.monotonic() > self.deadline:
            raise DatabaseUnavailable("too many actions are waiting")
        return self.work(db, *self.arguments)


class GroupCommit:
    def __init__(
        self,
        database: Database,
        read_ahead: Callable[..., None],
        before_commit: Callable[[Connection], None],
    ) -> None:
        self._database = database
        self._read_ahead = None if database.path else read_ahead  # SQLite has no trips to save.
        self._before_commit = before_commit
        self._waiting: deque[_Job] = deque()
        self._latest_players: deque[int] = deque(maxlen=2 * _BUSY_PLAYERS)
        self._draining: asyncio.Task[None] | None = None
        self._writer = ThreadPoolExecutor(1, "writer")
        self._aside = ThreadPoolExecutor(max(database.most_writers - 1, 1), "lone-writer")

    async def run(
        self,
        player_id: int,
        work: Callable[[Connection, *_Arguments], bytes],
        *arguments: *_Arguments,
    ) -> bytes:
        """Calls `work` and waits for the commit. It has that player, and any table that it holds.

        A refusal waits too. A player who saw a card that a crash then lost could choose again,
        knowing what comes next.
        """
        loop = asyncio.get_running_loop()
        deadline = time.monotonic() + _LONGEST_WAIT_S
        job = _Job(player_id, work, arguments, loop.create_future(), deadline)
        self._waiting.append(job)
        self._latest_players.append(player_id)
        self._draining = self._draining or loop.create_task(self._drain())
        outcome = await job.outcome
        if outcome is None or isinstance(outcome, TableHeld):
            table_id = outcome.table_id if outcome else None
            return await loop.run_in_executor(self._aside, self._commit_alone, job, table_id)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        self._writer.shutdown()
        self._aside.shutdown()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                next_at = time.monotonic() + _BUSY_INTERVAL_S
                await self._commit_next()
                is_busy = len(set(self._latest_players)) >= _BUSY_PLAYERS
                if is_busy and len(self._waiting) < MOST_AT_ONCE:
                    await asyncio.sleep(next_at - time.monotonic())
        finally:
            self._draining = None

    async def _commit_next(self) -> None:
        taken = (self._waiting.popleft() for _ in range(min(len(self._waiting), MOST_AT_ONCE)))
        batch = [job for job in taken if not job.outcome.cancelled()]
        outcomes = await asyncio.wrap_future(self._writer.submit(self._commit_together, batch))
        for job, outcome in zip(batch, outcomes, strict=True):
            if not job.outcome.cancelled():
                job.outcome.set_result(outcome)

    def _commit_together(self, batch: list[_Job]) -> list[_Outcome]:
        """A job whose player another writer holds is left out, so that the rest need not wait."""
        players = Counter(job.player_id for job in batch)
        try:
            with self._database.writing_for(players.keys()) as (db, held):
                for job in batch:
                    # Of a player's several jobs, one would change what was read for the next.
                    if self._read_ahead and job.player_id in held and players[job.player_id] == 1:
                        self._read_ahead(db, *job.arguments)
                outcomes = [_attempt(db, job) if job.player_id in held else None for job in batch]
                self._before_commit(db)
        except DatabaseUnavailable as error:  # Not tried again: the commit may have got through.
            return [error] * len(batch)
        except Exception:  # Nothing was committed, and most of them are not to blame.
            return [None] * len(batch)
        return outcomes

    def _commit_alone(self, job: _Job, table_id: int | None) -> bytes:
        try:
            with self._database.writing(job.player_id, table_id=table_id) as db:
                return job.run(db)
        except TableHeld as held:
            return self._commit_alone(job, held.table_id)


def _attempt(db: Connection, job: _Job) -> _Outcome:
    outcome: _Outcome
    _MARK.run(db)
    try:
        outcome = job.run(db)
    except DBAPIError:
        raise  # It may be an earlier job's write, and the transaction may be gone.
    except Exception as error:
        outcome = error
        _UNDO.run(db)
    _KEEP.run(db)
    return outcome
