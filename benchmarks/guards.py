"""What the limits, headers, metrics and log add to a request: `python benchmarks/guards.py`.

The CPU time of an action's request through an application that does nothing, with and without them.
"""

import asyncio
import logging.config
import os
import tempfile
import time
from contextlib import redirect_stderr
from pathlib import Path

from starlette.types import ASGIApp, Message, Receive, Scope, Send

REQUESTS, REPEATS = 5000, 5
HEADERS = {
    b"host": b"cards.example",
    b"authorization": b"Bearer " + b"t" * 43,
    b"content-type": b"application/json",
    b"content-length": b"28",
    b"idempotency-key": b"k" * 32,
    b"x-forwarded-for": b"198.51.100.7",
    b"x-forwarded-proto": b"https",
}


async def nothing(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": b"{}"})


async def microseconds(app: ASGIApp) -> float:
    async def receive() -> Message:
        return {"type": "http.request", "body": b'{"step": 0, "action": "hit"}'}

    async def send(_: Message) -> None:
        pass

    scope = {"type": "http", "method": "POST", "path": "/api/v1/rounds/1/actions", "scheme": "http"}
    scope |= {"headers": list(HEADERS.items()), "client": ("127.0.0.1", 1)}
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        for _ in range(REQUESTS):
            await app(dict(scope), receive, send)
        times.append((time.process_time() - started) / REQUESTS * 1e6)
    return sorted(times)[REPEATS // 2]


def main(shared: Path) -> None:
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(shared)  # As with workers, which costs more.
    from cutcard.web.middleware import proxies, rate_limits
    from cutcard.web.middleware.guards import Guards
    from cutcard.web.middleware.metrics import Metrics
    from cutcard.web.middleware.request_log import Recorder
    from cutcard.web.server import logs
    from cutcard.web.server.settings import LogLevel, Settings

    rate_limits.share_in(shared)
    settings = Settings(
        requests_per_minute=10**9, public_urls=("https://cards.example",), shared_directory=shared
    )
    guards = Guards(nothing, settings, rate_limits.Allowances(settings))
    app = Recorder(proxies.Proxies(guards, ["127.0.0.1"]), Metrics(shared))
    bare = asyncio.run(microseconds(nothing))
    for level in (LogLevel.WARNING, LogLevel.INFO):
        with (shared / "log").open("w") as log, redirect_stderr(log):
            logging.config.dictConfig(logs.configuration(level))
            added = asyncio.run(microseconds(app)) - bare
        print(f"--log-level {level}: {added:.0f} microseconds a request")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory))
