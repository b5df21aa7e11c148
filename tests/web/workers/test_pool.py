"""The pool's bounds, and the ends of its processes."""

import os
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from cutcard.rules.errors import Refusal
from cutcard.web.workers.lanes import Lane
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.progress import QUEUED, Progress
from tests.support.processes.server import PATIENCE_S, until

TASKS = "tests.support.processes.pool_tasks"
lane_with = partial(Lane, owner="the test", processes=1, niceness=1, failed_code="failed")


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]), prepend=os.pathsep)
    with closing(Pool()) as pool:
        yield pool


def run(pool, lane, task="pid"):
    return pool.submit(lane, f"{TASKS}:{task}").future.result(PATIENCE_S)


def running_until(pool, lane, path):
    job = pool.submit(lane, f"{TASKS}:until_there", path)
    until(lambda: job.progress == Progress("Waiting for a file", 1, 2))
    return job


def refusal_of(job):
    error = job.future.exception(PATIENCE_S)
    return error.code, str(error)


def test_a_full_lane_refuses_and_holds_up_no_other(pool, tmp_path):
    slow = lane_with(queue=1, busy_code="busy")
    first, second = running_until(pool, slow, tmp_path / "go"), pool.submit(slow, f"{TASKS}:pid")
    with pytest.raises(Refusal, match="the test is busy and its queue is full") as refusal:
        pool.submit(slow, f"{TASKS}:pid")
    assert (refusal.value.code, second.progress) == ("busy", QUEUED)
    other = psutil.Process(run(pool, lane_with()))
    assert other.nice() == psutil.Process().nice() + 1

    second.cancel()
    third = pool.submit(slow, f"{TASKS}:pid")
    (tmp_path / "go").touch()
    assert first.future.result(PATIENCE_S) == third.future.result(PATIENCE_S) != other.pid


def test_an_idle_process_leaves_and_the_next_job_starts_another(pool):
    lane = lane_with(idle_s=0.05)
    first = run(pool, lane)
    until(lambda: not psutil.pid_exists(first))
    assert pool.workers == []
    assert run(pool, lane) != first


def test_a_job_past_the_time_limit_is_stopped(pool, tmp_path):
    job = pool.submit(lane_with(time_limit_s=0.05), f"{TASKS}:until_there", tmp_path / "never")
    assert refusal_of(job) == (
        "too-costly",
        "this was stopped after 0.05 seconds, the test's limit",
    )
    assert pool.workers == []


def test_a_cancelled_job_loses_its_process_unless_it_ends_within_the_grace(pool, tmp_path, caplog):
    stopped = running_until(pool, lane_with(), tmp_path / "go")
    spared = running_until(pool, lane := lane_with(grace_s=60, queue=1), tmp_path / "go")
    stopped.cancel()
    spared.cancel()
    assert refusal_of(stopped)[0] == "failed"
    behind = pool.submit(lane, f"{TASKS}:pid")
    until(lambda: behind.progress == spared.progress)
    (tmp_path / "go").touch()
    assert spared.future.result(PATIENCE_S) == behind.future.result(PATIENCE_S)
    assert (len(pool.workers), caplog.text) == (1, "")


def test_a_refusal_a_bug_and_a_killed_process_each_leave_the_lane_working(pool, tmp_path, caplog):
    lane = lane_with()
    first = run(pool, lane)
    assert refusal_of(pool.submit(lane, f"{TASKS}:refuse")) == ("bad-rules", "that will not do")
    assert "log says why" in refusal_of(pool.submit(lane, f"{TASKS}:fail"))[1]
    assert "KeyError: 'a bug'" in caplog.text

    job = running_until(pool, lane, tmp_path / "never")
    psutil.Process(first).kill()
    assert refusal_of(job) == ("failed", "the work stopped before it was done; try again")
    assert "lost a process" in caplog.text

    (idle := psutil.Process(run(pool, lane))).kill()
    until(lambda: idle.status() == "zombie" and idle.num_threads() == 1)
    assert run(pool, lane) not in (first, idle.pid)


def test_closing_ends_running_and_queued_jobs(pool, tmp_path, caplog):
    idle, lane = run(pool, lane_with()), lane_with(queue=1)
    jobs = running_until(pool, lane, tmp_path / "never"), pool.submit(lane, f"{TASKS}:pid")
    busy = jobs[0].worker.pid
    pool.close()
    assert [refusal_of(job)[0] for job in jobs] == ["failed", "failed"]
    assert (psutil.pid_exists(idle), psutil.pid_exists(busy), caplog.text) == (False, False, "")


KILLED_SERVER = f"""
import os, pathlib, time
from cutcard.web.workers.lanes import COACH
from cutcard.web.workers.pool import Pool

job = Pool().submit(COACH, "{TASKS}:until_there", pathlib.Path("never"))
while not job.progress.total:
    time.sleep(0.01)
os.kill(os.getpid(), 9)
"""


@pytest.mark.usefixtures("pool")
def test_a_busy_process_ends_when_the_server_is_killed(tmp_path):
    # The process shares the server's stderr, so this returns only when both have ended.
    command = [sys.executable, "-c", KILLED_SERVER]
    ran = subprocess.run(command, cwd=tmp_path, stderr=subprocess.PIPE, timeout=PATIENCE_S)
    assert (ran.returncode, ran.stderr) == (-9, b"")
