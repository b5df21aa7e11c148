"""How a server's processes are set up: their log, what they share, and how they stop."""

import logging
import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cutcard.web.middleware import rate_limits, request_log
from cutcard.web.server import logs
from cutcard.web.server.settings import Settings

_LONGEST_CLOSING_S = 25  # Longer than a writer waits for a database that is only busy.

_log = logging.getLogger(__name__)


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "log_config": logs.configuration(settings.log_level),
        "access_log": False,  # It would print the query, and so the set-up link's token.
        "proxy_headers": False,  # It would trust any program on this machine.
        "server_header": False,
        "timeout_graceful_shutdown": settings.shutdown_grace_s,
        # A worker is silent while it imports. After the usual 5 s, a busy machine never starts one.
        "timeout_worker_healthcheck": 60,
    }


@contextmanager
def until_stopped(settings: Settings, workers: int) -> Iterator[Settings]:
    """Gives the workers' settings. SIGTERM ends the block as Ctrl-C does, as a success."""
    with suppress(KeyboardInterrupt), ExitStack() as undo:
        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        undo.callback(signal.signal, signal.SIGTERM, handler)
        if workers > 1:
            directory = undo.enter_context(tempfile.TemporaryDirectory(prefix="cutcard-"))
            rate_limits.share_in(Path(directory))
            os.environ[request_log.SHARING_VARIABLE] = directory
            undo.callback(os.environ.pop, request_log.SHARING_VARIABLE)
            settings = replace(settings, shared_directory=Path(directory))
        yield settings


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
