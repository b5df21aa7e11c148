"""The threads that carry out deals and actions, first come, first served.

FastAPI's own pool would start forty, to wait for the database's locks and contend for Python's.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from cutcard.house.database import Database, DatabaseUnavailable

_LONGEST_WAIT_S = 10


class Writers:
    def __init__(self, database: Database) -> None:
        self._threads = ThreadPoolExecutor(database.most_writers, "writer")

    async def run(self, work: Callable[[], bytes]) -> bytes:
        deadline = time.monotonic() + _LONGEST_WAIT_S

        def unless_too_late() -> bytes:
            if time.monotonic() > deadline:
                raise DatabaseUnavailable("too many actions are waiting")
            return work()

        return await asyncio.wrap_future(self._threads.submit(unless_too_late))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
