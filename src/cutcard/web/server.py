"""Listens on a socket and serves a house from it."""

import gc
import signal
import socket
import threading
from collections.abc import Sequence
from functools import partial
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from cutcard.house.database import Database
from cutcard.house.house import House
from cutcard.rules.errors import CutcardError
from cutcard.rules.rule_file import RuleFile
from cutcard.web.app import create_app
from cutcard.web.process import until_stopped, uvicorn_options
from cutcard.web.settings import DEFAULTS, Settings


def listen(host: str, port: int) -> socket.socket:
    if not host:  # An unset shell variable must not open the server to the whole network.
        raise CutcardError("--host is empty; name an address, such as 127.0.0.1")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise CutcardError(
            f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ) from None
    # asyncio sets this only on sockets of its own making; without it, replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(
    listener: socket.socket,
    database_url: str,
    games: Sequence[RuleFile],
    workers: int,
    settings: Settings = DEFAULTS,
) -> None:
    """Serves until interrupted. Each worker opens the database for itself."""
    with until_stopped(settings, workers) as settings:
        build = partial(_build_app, database_url, games, settings)
        config = uvicorn.Config(build, factory=True, workers=workers, **uvicorn_options(settings))
        if workers == 1:
            uvicorn.Server(config).run(sockets=[listener])
        else:
            _Workers(config, sockets=[listener]).run()


class _Workers(Multiprocess):
    def init_processes(self) -> None:
        # Workers inherit this, so Ctrl-C does not break off their imports with a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            super().init_processes()
        finally:
            signal.signal(signal.SIGINT, handler)


def _stop_with(parent: BaseProcess) -> None:
    """Or the workers of a server that was killed would keep its port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _build_app(database_url: str, games: Sequence[RuleFile], settings: Settings) -> FastAPI:
    if parent := parent_process():
        threading.Thread(target=_stop_with, args=(parent,), daemon=True).start()
    app = create_app(House(Database(database_url), games), settings)
    gc.freeze()  # Or a full collection walks every module, and holds up a request for 150 ms.
    return app
