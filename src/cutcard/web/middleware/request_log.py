"""Sees each request out: gives it an id and its headers, answers for a crash, and records it."""

import asyncio
import logging
import random
import time
from http import HTTPMethod

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutcard.web import problems
from cutcard.web.middleware import headers
from cutcard.web.middleware.metrics import Metrics
from cutcard.web.middleware.proxies import client_address
from cutcard.web.server.logs import REQUEST_ID

_UNANSWERED = 499  # As nginx writes it: the client left first.
_METHODS = frozenset(HTTPMethod.__members__)

_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics
        self._ids = random.Random()  # An id is no secret, so it is spared a system call.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), _UNANSWERED
        request_id = self._ids.randbytes(16).hex()
        outside = REQUEST_ID.set(request_id)

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], message.get("headers", ())
                message["headers"] = headers.completed(own, scope["scheme"], request_id)
            await send(message)

        async def fail(failure: problems.Failure) -> None:
            if status == _UNANSWERED:
                await problems.answer(Request(scope), failure)(scope, receive, send_with_headers)

        try:
            await self._app(scope, receive, send_with_headers)
        except Exception:
            _log.exception("a request failed", extra={"fields": {"route": route_of(scope)}})
            await fail(problems.crashed(request_id))
        except asyncio.CancelledError:  # A stop has waited as long as it will for this request.
            await fail(problems.STOPPING)
            raise
        finally:
            self._record(scope, status, time.perf_counter() - started)
            REQUEST_ID.reset(outside)

    def _record(self, scope: Scope, status: int, took_s: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route, code = route_of(scope), scope.get(problems.CODE_IN_SCOPE)
        self._metrics.count(method, route, status, code, took_s)
        if _log.isEnabledFor(logging.INFO):
            fields = {"method": method, "route": route, "status": status, "code": code}
            fields |= {"duration_ms": round(took_s * 1000, 1), "address": client_address(scope)}
            _log.info("request", extra={"fields": fields})


def route_of(scope: Scope) -> str:
    """The pattern, such as `/api/v1/rounds/{id}`. The path itself holds ids and users' text."""
    if "app_root_path" in scope:  # It went into a mounted directory.
        return f"{scope['root_path']}/*"
    pattern: str | None = getattr(scope.get("route"), "path_format", None)
    if pattern is None:
        return "other"
    # A route does not know the prefixes that it was included under, and ours are fixed text.
    prefix: str = scope["path"].rsplit("/", pattern.count("/"))[0]
    return prefix + pattern
