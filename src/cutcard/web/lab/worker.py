"""Run as a process of the lab: tasks in on stdin, and messages about each out on stdout."""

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

from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.web.lab.messages import Done, Message, Progress, Refused, Started, Task

_BETWEEN_REPORTS_S = 0.1


def serve(niceness: int, warm_up: str) -> None:
    # Ctrl-C ends the work at once, so that the server need not wait for a job to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(niceness)
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # A stray print must not land in a message.
    tasks: SimpleQueue[Task] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()

    def send(message: Message) -> None:
        pickle.dump(message, out)
        out.flush()

    _perform(Task(warm_up), Work())
    while True:
        task = tasks.get()
        send(Started())
        send(_perform(task, Work(progress=_reporter(send))))


def _listen(tasks: SimpleQueue[Task]) -> None:
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # The server has gone, however it went. This ends a task in hand too.


def _perform(task: Task, work: Work) -> Done | Refused:
    try:
        return Done(resolve_name(task.name)(task.argument, work))
    except CutcardError as error:
        return Refused(error.code, str(error))
    except Exception:
        traceback.print_exc()
        return Refused("lab-failed", "this could not be worked out; the server's log says why")


def _reporter(send: Callable[[Message], None]) -> Callable[[str, int, int], None]:
    last_what, last_s = "", 0.0

    def report(what: str, done: int, total: int) -> None:
        nonlocal last_what, last_s
        if what != last_what or time.monotonic() - last_s > _BETWEEN_REPORTS_S:
            last_what, last_s = what, time.monotonic()
            send(Progress(what, done, total))

    return report


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
