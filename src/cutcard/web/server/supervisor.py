"""Keeps a server's workers running."""

import logging
import signal
import time
from weakref import WeakKeyDictionary

from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors.multiprocess import Multiprocess, Process

from cutcard.rules.errors import CutcardError

_PING_S = 0.05

_log = logging.getLogger(__name__)


class Supervisor(Multiprocess):
    """uvicorn's waits out a worker's whole time to answer, even a dead one's, deaf to signals."""

    def run(self) -> None:
        self._heard_at: WeakKeyDictionary[Process, float] = WeakKeyDictionary()
        super().run()
        if any(worker.exitcode == STARTUP_FAILURE for worker in self.processes):
            raise CutcardError("a worker could not start; the log says why")

    def init_processes(self) -> None:
        # Workers inherit this, so Ctrl-C does not break off their imports with a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            super().init_processes()
        finally:
            signal.signal(signal.SIGINT, handler)

    def keep_subprocess_alive(self) -> None:
        for place, worker in enumerate(self.processes):
            if worker.exitcode == STARTUP_FAILURE:  # So would every other.
                self.should_exit.set()
            if not self.should_exit.is_set() and self._is_lost(worker):
                worker.kill()
                worker.join()
                _log.warning(
                    "replacing worker %s, which ended with %s", worker.pid, worker.exitcode
                )
                self.processes[place] = Process(self.config, self.sockets)
                self.processes[place].start()

    def _is_lost(self, worker: Process) -> bool:
        """An answer that misses its own ping is heard at the next."""
        if worker.exitcode is not None:
            return True
        if worker.ping(_PING_S) or worker not in self._heard_at:
            self._heard_at[worker] = time.monotonic()
        return time.monotonic() - self._heard_at[worker] > self.config.timeout_worker_healthcheck
