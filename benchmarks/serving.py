"""A real `cutcard serve`, on a free port of this machine."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2

from cutcard.web.server.serving import listen


@contextmanager
def serving(
    database_url: str, workers: int = 1, checkout: Path | None = None, warm_up: bool = False
) -> Iterator[httpx2.Client]:
    """From another checkout's source, if one is named."""
    settings = {"CUTCARD_WARM_UP": str(int(warm_up))}
    settings |= {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    with listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    options = [f"--port={port}", f"--database={database_url}", f"--workers={workers}"]
    command = [sys.executable, "-m", "cutcard", "serve", *options]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | settings) as server,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
    ):
        try:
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
