"""A deadline for a server's process to close in."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_CLOSING_S = 25  # Longer than a writer waits for a database that is only busy.

_log = logging.getLogger(__name__)


@contextmanager
def closing_in_time() -> Iterator[None]:
    """Ends the process if the block hangs. Like a crash, that loses nothing that was answered."""
    timer = threading.Timer(_LONGEST_CLOSING_S, _give_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _give_up() -> None:
    _log.error("stopping without the database, which does not answer")
    os._exit(1)
