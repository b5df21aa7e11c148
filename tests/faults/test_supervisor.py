"""The process that keeps a server's workers running never waits on one of them."""

import json
import os
import signal
import sys
import time

import psutil

from tests.support.processes.server import serving
from tests.support.storage.databases import lay_out_house

HEALTH_CHECK_S = 60  # What a supervisor that waited for an answer would take.
# Stands in for imports that take for ever.
NEVER_STARTS = """
import os, sys, time
if "--multiprocessing-fork" in sys.orig_argv:
    os.write(1, b"%d\\n" % os.getpid())  # In one write, or two workers mix their lines.
    time.sleep(600)
"""


def test_a_worker_that_dies_while_starting_is_replaced_and_sigterm_is_heard(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NEVER_STARTS)
    options = "--database", f"sqlite:///{lay_out_house(tmp_path / 'house.db')}", "--workers", "2"
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with serving(tmp_path, *options, PYTHONPATH=path) as server, server.connect():
        started = time.monotonic()
        workers = [int(server.process.stdout.readline()) for _ in range(2)]
        for _ in range(2):  # By the second, both have been asked whether they are alive.
            os.kill(workers[-1], signal.SIGKILL)
            workers.append(int(server.process.stdout.readline()))
        server.process.terminate()
        status, _, errors = server.wait()
    assert time.monotonic() - started < HEALTH_CHECK_S
    assert status == 0
    assert not any(map(psutil.pid_exists, workers))
    assert [json.loads(line)["message"] for line in errors.splitlines()] == [
        f"replacing worker {pid}, which ended with -9" for pid in workers[1:3]
    ]
