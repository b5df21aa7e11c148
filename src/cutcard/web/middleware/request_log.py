"""Gives each request an id and its headers, answers for a crash, and logs and counts it."""

import asyncio
import logging
import random
import time
from functools import cache
from http import HTTPMethod
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutcard.web import problems
from cutcard.web.middleware import headers
from cutcard.web.middleware.origins import client_address
from cutcard.web.server.logs import REQUEST_ID

# prometheus_client reads this as it is imported, so it must be set before a worker starts.
SHARING_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS_S = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_UNANSWERED = 499  # As nginx writes it: the client left first.
_METHODS = frozenset(HTTPMethod.__members__)

_log = logging.getLogger("cutcard.web.recorder")  # Operators filter their logs by this name.


class Metrics:
    """For Prometheus. No label holds anything that a request chose."""

    def __init__(self, shared_directory: Path | None) -> None:
        self._registry = CollectorRegistry()
        own = None if shared_directory else self._registry
        if shared_directory:
            MultiProcessCollector(self._registry, str(shared_directory))  # type: ignore[no-untyped-call]
        requests = Counter(
            "cutcard_http_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=own,
        )
        durations = Histogram(
            "cutcard_http_request_duration_seconds",
            "From a request's headers to the last byte of its answer.",
            ["method", "route"],
            registry=own,
            buckets=_BUCKETS_S,
        )
        problems = Counter(
            "cutcard_problems", "Refusals and failures, by their code.", ["code"], registry=own
        )
        # Finding a series takes longer than counting in it.
        self._requests = cache(requests.labels)
        self._durations = cache(durations.labels)
        self._problems = cache(problems.labels)

    def count(self, method: str, route: str, status: int, code: str | None, took_s: float) -> None:
        self._requests(method, route, status).inc()
        self._durations(method, route).observe(took_s)
        if code:
            self._problems(code).inc()

    def as_text(self) -> bytes:
        return generate_latest(self._registry)


class RequestLog:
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
    in_values = sum(str(value).count("/") for value in scope.get("path_params", {}).values())
    prefix: str = scope["path"].rsplit("/", pattern.count("/") + in_values)[0]
    return prefix + pattern
