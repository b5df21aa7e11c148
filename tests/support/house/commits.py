"""A house's group commit, driven from a test's own thread."""

import asyncio
import threading
from contextlib import contextmanager
from functools import partial

from tests.support.processes.server import PATIENCE_S


def submit(casino, player, work, *arguments):
    """A future of the answer."""
    run = partial(casino.house.commits.run, player.id, work, *arguments)
    return casino.http.portal.start_task_soon(run)


@contextmanager
def held_up(casino, player):
    """What is submitted inside waits, and then goes as one batch."""
    started, go_on = threading.Event(), threading.Event()

    def wait(_):
        started.set()
        return b"%d" % go_on.wait(PATIENCE_S)

    submit(casino, player, wait)
    assert started.wait(PATIENCE_S)
    try:
        yield
        casino.http.portal.call(asyncio.sleep, 0)  # By then each has joined the queue.
    finally:
        go_on.set()


def together(casino, player, *jobs):
    with held_up(casino, player):
        answers = [submit(casino, *job) for job in jobs]
    return [answer.exception(PATIENCE_S) or answer.result() for answer in answers]
