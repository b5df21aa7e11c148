"""Breaks a transaction at a chosen point, so that the driver itself raises the error."""

import os
import socket
import sqlite3
import threading
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from sqlalchemy import Engine, event

from cutcard.house.storage.prepared import Prepared

_BACKGROUND = "upkeep", "timekeeper", "relay"  # Threads that would use up the count.


@contextmanager
def failing_at(point):
    """Just before the statement of that number, from 0. A BEGIN and a COMMIT are statements."""
    fault, points = SimpleNamespace(struck=False), count()

    def before_statement(connection, *_):
        if threading.current_thread().name not in _BACKGROUND and next(points) == point:
            fault.struck = True
            _break(connection.connection.dbapi_connection)

    def run_prepared(statement, connection, /, **values):
        before_statement(connection)
        return run(statement, connection, **values)

    run = Prepared.run
    hooks = [(Engine, name, before_statement) for name in ("before_cursor_execute", "commit")]
    for hook in hooks:
        event.listen(*hook)
    try:
        with patch.object(Prepared, "run", run_prepared):
            yield fault
    finally:
        for hook in hooks:
            event.remove(*hook)


def _break(driver):
    if isinstance(driver, sqlite3.Connection):
        interruptions = iter([True])
        driver.set_progress_handler(lambda: next(interruptions, False), 1)
    else:
        with socket.socket(fileno=os.dup(driver.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
