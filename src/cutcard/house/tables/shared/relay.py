"""Carries each table's events from the database to this worker's streams.

One thread hears of every change, whichever server made it, and reads it once for all who watch.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.house.tables.shared import table_store, updates
from cutcard.house.tables.shared.updates import Update

_RETRY_S = 0.5

_log = logging.getLogger(__name__)


@dataclass
class _Audience:
    version: int  # The last that was read for it.
    queues: set[asyncio.Queue[Update]] = field(default_factory=set)


class Relay:
    """Audiences come and go on the event loop. The thread starts with the first of them."""

    def __init__(self, database: Database, catalogue: Catalogue) -> None:
        self._database, self._catalogue = database, catalogue
        self._audiences: dict[int, _Audience] = {}
        self._is_watched, self._stopping = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None

    def close(self) -> None:
        self._stopping.set()
        self._is_watched.set()
        if self._thread:
            self._thread.join()

    def find(self, link: str) -> tuple[int, int, bool]:
        """The table's key, its version, and whether it has closed."""
        with self._database.reading() as db:
            table = table_store.load(db, table_store.id_of(db, link))
        return table.id, table.version, table.closed_at is not None

    async def follow(self, table_id: int, version: int, seen: int | None) -> AsyncGenerator[Update]:
        """Until the table closes. `version` is from `find`, and `seen` is the client's last."""
        queue = asyncio.Queue[Update]()
        audience = self._audiences.setdefault(table_id, _Audience(version))
        audience.queues.add(queue)
        self._start()
        try:
            # Only now, so that whatever this does not read comes through the queue.
            missed = await asyncio.to_thread(self._to_catch_up, table_id, seen)
            for update in missed:
                yield update
            last = missed[-1] if missed else Update(seen or 0, b"", is_last=False)
            while not last.is_last:
                if (update := await queue.get()).version > last.version:
                    yield (last := update)
        finally:
            audience.queues.remove(queue)
            if not audience.queues:
                del self._audiences[table_id]
            if not self._audiences:
                self._is_watched.clear()

    def _to_catch_up(self, table_id: int, seen: int | None) -> list[Update]:
        with self._database.reading() as db:
            return updates.to_catch_up(db, self._catalogue, table_store.load(db, table_id), seen)

    def _start(self) -> None:
        self._is_watched.set()
        if self._thread is None:
            loop = asyncio.get_running_loop()
            self._thread = threading.Thread(None, self._run, "relay", [loop], daemon=True)
            self._thread.start()

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopping.is_set() and self._is_watched.wait():
            try:
                self._listen(loop)
            except DatabaseUnavailable:  # Requests report it.
                self._stopping.wait(_RETRY_S)
            except Exception:
                _log.exception("could not relay the tables' events")
                self._stopping.wait(_RETRY_S)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        with closing(self._database.changed_tables()) as changes:
            next(changes)
            self._read(loop, list(self._audiences))  # For what was changed before it listened.
            while self._is_watched.is_set() and not self._stopping.is_set():
                self._read(loop, next(changes))

    def _read(self, loop: asyncio.AbstractEventLoop, table_ids: Iterable[int]) -> None:
        watched = {id: each for id in table_ids if (each := self._audiences.get(id))}
        if not watched:
            return
        with self._database.reading() as db:
            news = {id: updates.since(db, id, each.version) for id, each in watched.items()}
        for id, audience in watched.items():
            audience.version = max((each.version for each in news[id]), default=audience.version)
        loop.call_soon_threadsafe(_deliver, watched, news)


def _deliver(audiences: Mapping[int, _Audience], news: Mapping[int, list[Update]]) -> None:
    for id, audience in audiences.items():
        for queue in audience.queues:
            for update in news[id]:
                queue.put_nowait(update)
