"""A few low-priority processes and a short queue for them, so that no table waits for the lab."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cutcard.rules.errors import Refusal
from cutcard.web.lab.messages import Done, Message, Refused, Started, Task

_COMMAND = [sys.executable, "-P", "-m", "cutcard.web.lab.worker"]
_ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_CRASHED = Refused("lab-failed", "the work stopped before it was done; try again")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Terms:
    processes: int
    most_waiting: int
    niceness: int
    time_limit_s: float
    warm_up: str  # The task that a new process begins with.
    grace_s: float = 0  # Left to an unwanted task, where a new process would cost more than that.


class Job:
    """A task in a pool. Its messages end with `Done` or `Refused`."""

    def __init__(self, task: Task, grace_s: float) -> None:
        self.task = task
        self.messages: asyncio.Queue[Message] = asyncio.Queue()
        self.is_unwanted = False
        self.was_killed = False
        self._loop = asyncio.get_running_loop()
        self._grace_s = grace_s
        self._lock = threading.Lock()
        self._kill: Callable[[], None] | None = None
        self.withdraw: Callable[[], object] = lambda: None

    def cancel(self) -> None:
        """Takes it off the queue, or stops its process. Does nothing to a finished job."""
        self.is_unwanted = True
        self.withdraw()
        self._loop.call_later(self._grace_s, self.kill)

    def kill(self) -> None:
        with self._lock:
            if self._kill:
                self.was_killed = True
                self._kill()

    def runs_in(self, process: subprocess.Popen[bytes] | None) -> None:
        with self._lock:
            self._kill = process.kill if process else None
        if process and self.is_unwanted:
            self._soon(self.cancel)

    def tell(self, message: Message) -> None:
        self._soon(self.messages.put_nowait, message)

    def _soon(self, call: Callable[..., None], *arguments: Any) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(call, *arguments)


class Pool:
    """A thread waits on each busy process, and none of them is one that serves the tables."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._threads = ThreadPoolExecutor(terms.processes, "lab")
        self._places = threading.Semaphore(terms.processes + terms.most_waiting)
        self._lock = threading.RLock()
        self._all: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []  # The last used goes first: it remembers.
        self._is_closed = False

    @property
    def pids(self) -> list[int]:
        with self._lock:
            return [process.pid for process in self._all]

    def submit(self, task: Task) -> Job:
        if self._is_closed or not self._places.acquire(blocking=False):
            raise Refusal("lab-busy", "the lab is busy and its queue is full; try again soon")
        job = Job(task, self.terms.grace_s)
        future = self._threads.submit(self._run, job)
        future.add_done_callback(lambda _: self._places.release())
        job.withdraw = future.cancel
        return job

    def warm(self) -> None:
        """Has a process ready before it is wanted."""
        with self._lock, suppress(OSError):
            if not self._all:
                self._idle.append(self._start())

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._all:
                process.kill()
        self._threads.shutdown()
        while self._idle:
            self._bury(self._idle.pop())

    def _run(self, job: Job) -> None:
        process, limit_s = None, self.terms.time_limit_s
        timer = threading.Timer(limit_s, job.kill)
        try:
            process = self._take()
            ending = self._follow(job, process, timer)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            ending = _too_long(limit_s) if job.was_killed else _CRASHED
            if not (job.was_killed or self._is_closed or _was_interrupted(process)):
                _log.error("a process of the lab failed at %s: %r", job.task.name, error)
        timer.cancel()
        job.runs_in(None)
        if process and (job.was_killed or ending is _CRASHED):
            self._bury(process)
        elif process:
            with self._lock:
                self._idle.append(process)
        job.tell(ending)

    def _follow(
        self, job: Job, process: subprocess.Popen[bytes], timer: threading.Timer
    ) -> Done | Refused:
        assert process.stdin is not None
        assert process.stdout is not None
        pickle.dump(job.task, process.stdin)
        process.stdin.flush()
        while not isinstance(message := pickle.load(process.stdout), Done | Refused):
            # Not before: its first warm-up compiles, and would never end if each change killed it.
            if isinstance(message, Started):
                job.runs_in(process)
                timer.start()
            job.tell(message)
        return message

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
                self._bury(process)
            return self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        if self._is_closed:
            raise OSError("the server is stopping")
        command, pipe = [*_COMMAND, str(self.terms.niceness), self.terms.warm_up], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | _ONE_CORE)
        self._all.add(process)
        return process

    def _bury(self, process: subprocess.Popen[bytes]) -> None:
        with suppress(OSError), process:
            process.kill()
        with self._lock:
            self._all.discard(process)


def _was_interrupted(process: subprocess.Popen[bytes] | None) -> bool:
    """By the Ctrl-C that is stopping the server."""
    with suppress(subprocess.TimeoutExpired):
        return process is not None and process.wait(1) == -signal.SIGINT
    return False


def _too_long(limit_s: float) -> Refused:
    return Refused("too-costly", f"this was stopped after {limit_s:g} seconds, the lab's limit")
