"""Runs `cutcard serve` as a process of its own, with its home in a scratch directory."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx2

PATIENCE_S = 60  # Only so that a hang fails the test.


def until(condition, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Server:
    def __init__(self, process):
        self.process = process

    def connect(self):
        self.printed = "".join(self.process.stdout.readline() for _ in range(3))
        address = re.search(r"http://127\.0\.0\.1:\d+/", self.printed)
        assert address, self.process.stderr.read()
        # A connection for each request, so that any worker may get it.
        limits = httpx2.Limits(max_keepalive_connections=0)
        return httpx2.Client(
            base_url=address[0], limits=limits, timeout=PATIENCE_S, trust_env=False
        )

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)  # A terminal signals the whole group.
        return self.wait()

    def kill(self):
        """As kill -9 does, to every process of the server."""
        os.killpg(self.process.pid, signal.SIGKILL)
        return self.wait()

    def wait(self):
        output, errors = self.process.communicate(timeout=PATIENCE_S)
        return self.process.returncode, output, errors


@contextmanager
def serving(directory, *arguments, **environment):
    home = {"XDG_DATA_HOME": str(directory / "data"), "HOME": str(directory)}
    home["TMPDIR"] = str(directory)  # A killed server leaves its workers' counts there.
    home["CUTCARD_WARM_UP"] = "0"  # Or each of them would set about solving every game.
    with subprocess.Popen(
        [sys.executable, "-m", "cutcard", "serve", "--port", "0", *arguments],
        cwd=directory,
        env=os.environ | home | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT, and would pass it on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield Server(process)
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
