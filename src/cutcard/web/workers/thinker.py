"""Keeps the coach in a process of its own, so that no deal waits for numba or the solver."""

import asyncio
import atexit
import logging
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.notes import Coaching
from cutcard.studies.coach.sight import Sight

MOST_WAITING = 100  # A later answer would come after the player had moved on.
_COMMAND = [sys.executable, "-P", "-m", "cutcard.web.workers.thinking"]

_log = logging.getLogger(__name__)


class Thinker:
    """The process starts at the first question, and again after any failure."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._places = threading.Semaphore(MOST_WAITING)
        self._process: subprocess.Popen[bytes] | None = None
        self._is_thinking = False

    async def look(self, rules: RuleFile, sight: Sight) -> Coaching:
        """Waits in none of the threads that serve the tables."""
        if not self._places.acquire(blocking=False):
            raise Refusal("coach-unavailable", "the coach is busy just now; ask again")
        try:
            return await asyncio.wrap_future(self._thread.submit(self._ask, rules, sight))
        finally:
            self._places.release()

    def interrupt(self) -> None:
        """A server cannot exit while our thread waits for an answer."""
        if self._is_thinking and (process := self._process):
            process.kill()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, rules: RuleFile, sight: Sight) -> Coaching:
        self._is_thinking = True
        try:
            pipe = subprocess.PIPE
            # In a session of its own, Ctrl-C reaches only the server, whose end is this one's too.
            self._process = process = self._process or subprocess.Popen(
                _COMMAND, stdin=pipe, stdout=pipe, start_new_session=True
            )
            assert process.stdin is not None
            assert process.stdout is not None
            pickle.dump((rules.source, rules.name, sight), process.stdin)
            process.stdin.flush()
            coaching: Coaching = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _log.error("the coach failed on %s: %r", rules.game.id, error)
            self.stop()
            raise Refusal("coach-unavailable", "the coach could not answer; ask again") from None
        finally:
            self._is_thinking = False
        return coaching


THINKER = Thinker()  # One for each server process, however many applications it holds.
atexit.register(THINKER.stop)
