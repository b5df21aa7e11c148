"""Long jobs: their progress, their bounds, and the ends of their processes."""

import asyncio
import json
import pickle
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from cutcard.web.lab.messages import Refused, Started, Task
from cutcard.web.lab.pool import Pool, Terms
from cutcard.web.lab.pools import JOBS
from tests.support.client import accepted
from tests.support.drafts import draft, shipped

ROOT = Path(__file__).parents[3]
LONG = {"draft": draft(shipped("quantum"))}
ENDLESS = Task("tests.support.drafts:endless")
NO_WARM_UP = "operator:is_"  # Any function of two arguments will do.


def start(casino, requests, route="main-bet", body=LONG):
    response = requests.enter_context(casino.http.stream("POST", f"/lab/jobs/{route}", json=body))
    events = (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
    return response, events


def until_solving(events):
    return next(each["progress"] for each in events if each["progress"]["total"])


def have_ended(processes):
    deadline = time.monotonic() + 30
    while any(each.is_running() for each in processes) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not any(each.is_running() for each in processes)


def test_jobs_are_bounded_hold_up_no_figures_and_stop_when_their_requests_close(casino):
    pool = casino.app.state.lab.jobs
    with ExitStack() as running:
        for _ in range(JOBS.processes):
            progress = until_solving(events := start(casino, running)[1])
            running.callback(events.close)
            assert 0 < progress["done"] < progress["total"]
        processes = [psutil.Process(pid) for pid in pool.pids]
        assert {each.nice() for each in processes} == {psutil.Process().nice() + 1}

        with ExitStack() as queue:
            waiting = [start(casino, queue)[1] for _ in range(JOBS.most_waiting)]
            assert {next(each)["progress"]["what"] for each in waiting} == {"Waiting for its turn"}
            refused = casino.http.post("/lab/jobs/main-bet", json=LONG)
            assert (refused.status_code, refused.json()["code"]) == (429, "lab-busy")
            accepted(casino.http.post("/lab/figures", json={"draft": draft(), "bet": "pairs"}))
            assert len(pool.pids) == JOBS.processes
    assert have_ended(processes)


def test_a_job_whose_process_dies_says_so_and_the_next_one_runs(casino):
    with ExitStack() as requests:
        _, events = start(casino, requests)
        until_solving(events)
        for pid in casino.app.state.lab.jobs.pids:
            psutil.Process(pid).kill()
        assert list(events)[-1]["problem"]["code"] == "lab-failed"

        fitting = {"draft": draft(), "bet": "pairs", "edge": "4 %", "hold": ["Any"]}
        *_, last = start(casino, requests, "fit", fitting | {"top_prize": "10"})[1]
        assert "out of reach" in last["problem"]["detail"]
        *_, last = start(casino, requests, "fit", fitting | {"edge": "9,65"})[1]
        assert '[["Suited", "30 to 1"], ["Any", "6 to 1"]]' in last["answer"]["html"]


def test_a_task_past_the_time_limit_is_stopped(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    async def messages(pool):
        job = pool.submit(ENDLESS)
        return [await job.messages.get(), await job.messages.get()]

    with closing(Pool(Terms(1, 0, 0, time_limit_s=0.05, warm_up=NO_WARM_UP))) as pool:
        stopped = Refused("too-costly", "this was stopped after 0.05 seconds, the lab's limit")
        assert asyncio.run(messages(pool)) == [Started(), stopped]
        assert pool.pids == []


def test_a_busy_process_ends_when_the_server_has_gone_without_a_word():
    command = [sys.executable, "-m", "cutcard.web.lab.worker", "0", NO_WARM_UP]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=ROOT) as worker:
        pickle.dump(ENDLESS, worker.stdin)
        worker.stdin.flush()
        assert pickle.load(worker.stdout) == Started()
        worker.stdin.close()
        assert worker.wait(30) == 0
