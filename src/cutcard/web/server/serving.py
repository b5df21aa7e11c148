"""Listens on a socket and serves a house from it."""

import gc
import logging
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ctypes import Array, c_char
from dataclasses import replace
from functools import partial
from multiprocessing import RawArray, parent_process
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI

from cutcard.house.house import House
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.web.app import create_app
from cutcard.web.middleware import rate_limits, request_log
from cutcard.web.server import logs
from cutcard.web.server.settings import Settings
from cutcard.web.server.supervisor import Supervisor

_BACKLOG = 2048
_FILES = 10_240
_SOCKETS_A_WORKER = 8

_log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    if not host:  # An unset shell variable must not open the server to the whole network.
        raise CutcardError("--host is empty; name an address, such as 127.0.0.1")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise CutcardError(
            f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ) from None
    return _without_delay(listener)


def _without_delay(listener: socket.socket) -> socket.socket:
    """asyncio sets this only on sockets of its own making; without it, replies wait 40 ms."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(
    listener: socket.socket, url: str, games: Sequence[RuleFile], workers: int, settings: Settings
) -> None:
    """Serves until Ctrl-C or SIGTERM. Each worker opens the database for itself."""
    options: dict[str, Any] = {
        "factory": True,
        "log_config": logs.configuration(settings.log_level),
        "access_log": False,  # It would print the query, and so the set-up link's token.
        "proxy_headers": False,  # It would trust any program on this machine.
        "server_header": False,
        "timeout_graceful_shutdown": settings.shutdown_grace_s,
        # A worker is silent while it imports. After the usual 5 s, a busy machine never starts one.
        "timeout_worker_healthcheck": 60,
    }
    sockets = [listener]
    _allow_many_connections()
    with suppress(KeyboardInterrupt), ExitStack() as undo:
        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        undo.callback(signal.signal, signal.SIGTERM, handler)
        if workers == 1:
            build = partial(_build_app, url, games, settings)
            uvicorn.Server(uvicorn.Config(build, **options)).run(sockets)
            return
        directory = undo.enter_context(TemporaryDirectory(prefix="cutcard-"))
        rate_limits.share_in(Path(directory))
        os.environ[request_log.SHARING_VARIABLE] = directory
        undo.callback(os.environ.pop, request_log.SHARING_VARIABLE)
        shared = replace(settings, shared_directory=Path(directory))
        # A worker's arguments go down a pipe, and filling it would wait for ever on one that died.
        packed = RawArray("c", pickle.dumps(games))
        # A worker gets both `sockets` in one pickle, and so listens on what it adds to the list.
        start = partial(_start_worker, url, packed, shared, sockets)
        Supervisor(uvicorn.Config(start, workers=workers, **options), sockets).run()


def _allow_many_connections() -> None:
    """A player at a shared table keeps two open, and a process usually starts with 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS allows less than it says.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _FILES)), hard))


def _start_worker(
    url: str, games: "Array[c_char]", settings: Settings, sockets: list[socket.socket]
) -> FastAPI:
    threading.Thread(target=_stop_with, args=(parent_process(),), daemon=True).start()
    try:
        app = _build_app(url, pickle.loads(games.raw), settings)
    except (CutcardError, DatabaseUnavailable) as error:
        _log.error("%s", error)
        sys.exit(1)  # The server starts another, by when the database may be back.
    if sys.platform == "linux":
        with suppress(OSError):  # Then it has only the shared one, as on other systems.
            sockets += [_beside(sockets[0]) for _ in range(_SOCKETS_A_WORKER)]
    return app


def _beside(shared: socket.socket) -> socket.socket:
    """Linux deals connections evenly among the sockets on a port, so few reach the shared one.

    Of those, the first worker to wake takes nearly all, and a connection stays where it lands.
    """
    shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    address, family = shared.getsockname(), shared.family
    return _without_delay(
        socket.create_server(address, family=family, backlog=_BACKLOG, reuse_port=True)
    )


def _stop_with(parent: BaseProcess) -> None:
    """Or the workers of a server that was killed would keep its port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _build_app(database_url: str, games: Sequence[RuleFile], settings: Settings) -> FastAPI:
    house = House(Database(database_url), games)
    if settings.warm_up and settings.shared_directory:
        try:
            (settings.shared_directory / "warm-up").touch(exist_ok=False)
        except FileExistsError:  # Another worker has taken it on.
            settings = replace(settings, warm_up=False)
    app = create_app(house, settings)
    gc.freeze()  # Or a full collection walks every module, and holds up a request for 150 ms.
    gc.set_threshold(10_000)  # Requests in the queue would otherwise be walked again and again.
    return app
