"""Long work, cut into jobs for whatever executor the caller brings."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Condition
from typing import Any, TypeVar

from cachetools import LRUCache, cached

_JOBS_AHEAD = 16  # For each worker, so that one slow job does not leave the others idle.

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Work:
    executor: Executor | None = None
    progress: Callable[[str, int, int], None] | None = None  # What, how much is done, of how much.
    exact: bool = False  # Enumerate every reveal, however long that takes.
    checkpoints: Path | None = None  # Where a long run keeps what it has solved.
    workers: int = 1  # That the executor has.

    def run(
        self, what: str, do: Callable[[_Job], _Result], jobs: Sequence[_Job], done: int = 0
    ) -> Iterator[_Result]:
        for count, result in enumerate(self.results(do, jobs), start=done + 1):
            yield result
            self.tell(what, count, done + len(jobs))

    def in_parts(
        self, what: str, do: Callable[[range], _Result], total: int, size: int
    ) -> Iterator[_Result]:
        """Cuts `range(total)` into jobs of `size`, and tells progress through that range."""
        parts = (range(start, min(start + size, total)) for start in range(0, total, size))
        for count, result in enumerate(self.results(do, parts), start=1):
            yield result
            self.tell(what, min(count * size, total), total)

    def results(
        self, do: Callable[[_Job], _Result], jobs: Iterable[_Job]
    ) -> Generator[_Result, None, None]:
        """In the order of the jobs, which may be endless: only a few are handed out ahead."""
        if self.executor is None:
            yield from map(do, jobs)
            return
        ahead: deque[Future[_Result]] = deque()
        try:
            for job in jobs:
                ahead.append(self.executor.submit(do, job))
                if len(ahead) > _JOBS_AHEAD * self.workers:
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        finally:
            for future in ahead:
                future.cancel()

    def tell(self, what: str, done: int, total: int) -> None:
        if self.progress:
            self.progress(what, done, total)


@contextmanager
def on_threads(count: int | None = None) -> Iterator[Work]:
    """One a core, unless told otherwise."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    workers = count or allowed or 1
    executor = ThreadPoolExecutor(workers)
    try:
        yield Work(executor, workers=workers)
    finally:
        executor.shutdown(cancel_futures=True)


def as_recipe(make: Callable[[], object]) -> tuple[Any, ...]:
    """For `__reduce__`: a large object travels to another process as the call that makes it."""
    return _made, (pickle.dumps(make),)


@cached(LRUCache(4), condition=Condition())  # So that a worker's jobs and threads share one copy.
def _made(recipe: bytes) -> object:
    return pickle.loads(recipe)()
