"""A process of the pool. Tasks come in on stdin; progress and answers go out on stdout."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.web.workers.progress import STARTED, Progress

_BETWEEN_REPORTS_S = 0.1


def serve(niceness: int, preload: str) -> None:
    # Ctrl-C ends the work at once, so that the server need not wait for a job to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(niceness)
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # A stray print must not land in a message.
    tasks: SimpleQueue[tuple[str, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()

    def send(message: object) -> None:
        pickle.dump(message, out)
        out.flush()

    work = Work(progress=_throttled(send))
    if preload:
        _perform(preload, pickle.dumps(None), work)
    while True:
        task, argument = tasks.get()
        send(STARTED)
        send(_perform(task, argument, work))


def _listen(tasks: SimpleQueue[Any]) -> None:
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # The server has gone, however it went. This ends a task in hand too.


def _perform(task: str, argument: bytes, work: Work) -> object:
    """The task's answer, or else an exception for the server."""
    try:
        function = resolve_name(task)
        if "numba" in sys.modules:  # The lab's editor does without it, and starts the sooner.
            from cutcard.web.workers.tasks.compiling import reporting

            function = reporting(work)(function)
        return function(pickle.loads(argument), work)
    except CutcardError as error:
        return Refusal(error.code, str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


def _throttled(send: Callable[[Progress], None]) -> Callable[[str, int, int], None]:
    last_what, last_s = "", 0.0

    def report(what: str, done: int, total: int) -> None:
        nonlocal last_what, last_s
        if what != last_what or time.monotonic() - last_s > _BETWEEN_REPORTS_S:
            last_what, last_s = what, time.monotonic()
            send(Progress(what, done, total))

    return report


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
