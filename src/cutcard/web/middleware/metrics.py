"""Counts and times requests for Prometheus. No label holds anything that a request chose."""

from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

# prometheus_client reads this as it is imported, so it must be set before a worker starts.
SHARING_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS_S = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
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
