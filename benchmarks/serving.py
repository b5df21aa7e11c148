"""A real `cutcard serve`, on a free port of this machine."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2

_ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+")


@contextmanager
def serving(
    database_url: str, workers: int = 1, checkout: Path | None = None, warm_up: bool = False
) -> Iterator[httpx2.Client]:
    """From another checkout's source, if one is named."""
    settings = {"CUTCARD_WARM_UP": str(int(warm_up))}
    settings |= {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    options = ["--port=0", f"--database={database_url}", f"--workers={workers}"]
    command = [sys.executable, "-m", "cutcard", "serve", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | settings
    ) as server:
        try:
            address = next(filter(None, map(_ADDRESS.search, server.stdout or ())), None)
            if address is None:
                sys.exit("the server did not start")
            with httpx2.Client(base_url=address[0], timeout=60, trust_env=False) as http:
                while not _answers(http):
                    if server.poll() is not None:
                        sys.exit("the server did not start")
                    time.sleep(0.2)
                yield http
        finally:
            server.terminate()


def _answers(http: httpx2.Client) -> bool:
    try:
        return http.get("/healthz").is_success
    except httpx2.TransportError:
        return False
