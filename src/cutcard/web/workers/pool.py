"""The server's one pool of processes. They start when wanted and leave when idle.

A thread waits on each busy process, and none of them is one that serves the tables. The library
pools (Pebble, `concurrent.futures`) report no progress and keep their idle processes.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Request

from cutcard.rules.errors import Refusal
from cutcard.web.workers.lanes import Lane
from cutcard.web.workers.progress import LOADING, QUEUED, STARTED, Progress

_COMMAND = [sys.executable, "-P", "-m", "cutcard.web.workers.worker"]
_ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_CUT_SHORT = "the work stopped before it was done; try again"
_SEE_LOG = "this could not be worked out; the server's log says why"

_log = logging.getLogger(__name__)


class Worker(subprocess.Popen[bytes]):
    def __init__(self, lane: Lane) -> None:
        command, pipe = [*_COMMAND, str(lane.niceness), lane.preload], subprocess.PIPE
        super().__init__(command, stdin=pipe, stdout=pipe, env=os.environ | _ONE_CORE)
        self.lane = lane
        self.is_busy = False
        self.timer: threading.Timer | None = None

    def reap(self) -> None:
        """Closes its pipes and waits for it to end."""
        with suppress(OSError), self:
            pass


class Job:
    future: Future[Any]  # The task's answer, or a `Refusal`.
    cancel: Callable[[], None]  # Takes it off the queue, or stops its process. Safe once done.

    def __init__(self, lane: Lane, task: str, argument: object) -> None:
        self.lane, self.task, self.argument = lane, task, argument
        self.progress = QUEUED
        self.is_cancelled = False
        self.worker: Worker | None = None  # While the task itself is running.


class Pool:
    def __init__(self) -> None:
        self.workers: list[Worker] = []  # The last to finish a job comes first: it remembers.
        self._jobs: list[Job] = []
        self._threads: dict[Lane, ThreadPoolExecutor] = {}
        self._lock = threading.RLock()
        self._is_closed = False

    def submit(self, lane: Lane, task: str, argument: object = None) -> Job:
        """`task` is `module:function`. It is called with the argument and a `Work`."""
        with self._lock:
            self._jobs = [job for job in self._jobs if not job.future.done()]
            ahead = sum(job.lane is lane for job in self._jobs)
            if self._is_closed or ahead >= lane.processes + lane.queue:
                sentence = f"{lane.owner} is busy and its queue is full; try again soon"
                raise Refusal(lane.busy_code, sentence)
            if lane not in self._threads:
                self._threads[lane] = ThreadPoolExecutor(lane.processes, "pool")
            job = Job(lane, task, argument)
            job.future = self._threads[lane].submit(self._run, job)
            job.cancel = partial(self._cancel, job)
            self._jobs.append(job)
        return job

    def prestart(self, lane: Lane) -> None:
        """Has a process ready before it is wanted."""
        with self._lock, suppress(OSError):
            if not any(worker.lane is lane for worker in self.workers):
                self._release(self._acquire(lane))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            idle = [worker for worker in self.workers if not worker.is_busy]
            for worker in [*self.workers]:
                self._stop(worker)
        for worker in idle:
            worker.reap()
        for threads in self._threads.values():
            threads.shutdown()

    def _cancel(self, job: Job) -> None:
        with self._lock:
            job.is_cancelled = True
            if not job.future.cancel() and job.worker:
                self._stop_in(job.worker, job.lane.grace_s)

    def _run(self, job: Job) -> Any:
        lane, job.progress = job.lane, LOADING
        try:
            worker = self._acquire(lane)
        except OSError as error:
            if not self._is_closed:
                _log.error("%s could not start a process: %s", lane.owner, error)
            raise Refusal(lane.failed_code, _CUT_SHORT) from None
        try:
            answer = self._follow(job, worker)
        except Exception as error:  # Nearly always the end of its pipe.
            answer = self._why_it_ended(job, worker, error)
        with self._lock:
            job.worker, is_alive = None, worker in self.workers
            if is_alive:
                self._release(worker)
        if not is_alive:
            worker.reap()
        if isinstance(answer, RuntimeError):
            _log.error("%s failed at %s: %s", lane.owner, job.task, answer)
            raise Refusal(lane.failed_code, _SEE_LOG)
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _follow(self, job: Job, worker: Worker) -> object:
        assert worker.stdin is not None
        assert worker.stdout is not None
        # The argument is packed apart, since to unpack it may import modules.
        pickle.dump((job.task, pickle.dumps(job.argument)), worker.stdin)
        worker.stdin.flush()
        while isinstance(message := pickle.load(worker.stdout), Progress):
            job.progress = message
            if job.is_cancelled and job.lane.grace_s:  # Those behind it wait for the same compile.
                for other in self._jobs:
                    if other.lane is job.lane and not other.future.running():
                        other.progress = message
            # Not before: a preload may compile, and would never end if each edit stopped it.
            if message == STARTED:
                with self._lock:
                    job.worker, lane = worker, job.lane
                    self._stop_in(worker, lane.grace_s if job.is_cancelled else lane.time_limit_s)
        return message

    def _why_it_ended(self, job: Job, worker: Worker, error: Exception) -> Refusal:
        lane = job.lane
        if self._stop(worker):
            if (status := worker.wait()) != -signal.SIGINT:  # Ctrl-C is stopping the server.
                _log.error("%s lost a process, with status %s: %r", lane.owner, status, error)
        elif not (job.is_cancelled or self._is_closed):
            sentence = f"this was stopped after {lane.time_limit_s:g} seconds, {lane.owner}'s limit"
            return Refusal("too-costly", sentence)
        return Refusal(lane.failed_code, _CUT_SHORT)

    def _acquire(self, lane: Lane) -> Worker:
        with self._lock:
            if self._is_closed:
                raise OSError("the server is stopping")
            idle = (each for each in self.workers if each.lane is lane and not each.is_busy)
            if not (worker := next((each for each in idle if each.poll() is None), None)):
                self.workers.append(worker := Worker(lane))
            worker.is_busy = True
            self._stop_in(worker, None)
            return worker

    def _release(self, worker: Worker) -> None:
        worker.is_busy = False
        self.workers.sort(key=lambda each: each is not worker)
        self._stop_in(worker, worker.lane.idle_s)

    def _stop_in(self, worker: Worker, seconds: float | None) -> None:
        """A process has one deadline at a time: a time limit, a grace, or the end of its idling."""

        def expire() -> None:
            with self._lock:
                is_due = worker.timer is threading.current_thread()
                was_idle = is_due and self._stop(worker) and not worker.is_busy
            if was_idle:  # A busy one is reaped by its job's thread.
                worker.reap()

        if worker.timer:
            worker.timer.cancel()
        worker.timer = None
        if seconds is not None and worker in self.workers:
            worker.timer = threading.Timer(seconds, expire)
            worker.timer.daemon = True
            worker.timer.start()

    def _stop(self, worker: Worker) -> bool:
        """False if it has been stopped already."""
        with self._lock:
            if worker not in self.workers:
                return False
            self.workers.remove(worker)
            self._stop_in(worker, None)
            worker.kill()
            return True


async def _pool(request: Request) -> Pool:
    pool: Pool = request.app.state.pool
    return pool


ThePool = Annotated[Pool, Depends(_pool)]
