"""Long jobs: their progress, their bounds, and the ends of their processes."""

import json
import threading
from contextlib import ExitStack

import httpx2
import psutil
import pytest

from cutcard.web.workers.lanes import LAB_JOBS
from cutcard.web.workers.pool import Pool
from tests.support.clients.drafts import draft, shipped
from tests.support.clients.player import accepted
from tests.support.processes.server import until

LONG = {"draft": draft(shipped("quantum"))}


def start(casino, requests, route="main-bet", body=LONG):
    response = requests.enter_context(casino.http.stream("POST", f"/lab/jobs/{route}", json=body))
    events = (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
    return response, events


def until_solving(events):
    return next(each["progress"] for each in events if "Solving" in each["progress"]["what"])


def processes_of(casino):
    workers = casino.app.state.pool.workers
    return [psutil.Process(each.pid) for each in workers if each.lane is LAB_JOBS]


def test_jobs_are_bounded_hold_up_no_figures_and_stop_when_their_requests_close(casino):
    with ExitStack() as running:
        for _ in range(LAB_JOBS.processes):
            progress = until_solving(events := start(casino, running)[1])
            running.callback(events.close)
            assert 0 < progress["done"] < progress["total"]
        processes = processes_of(casino)
        assert {each.nice() for each in processes} == {psutil.Process().nice() + 1}

        with ExitStack() as queue:
            waiting = [start(casino, queue)[1] for _ in range(LAB_JOBS.queue)]
            assert {next(each)["progress"]["what"] for each in waiting} == {"Waiting for its turn"}
            refused = casino.http.post("/lab/jobs/main-bet", json=LONG)
            assert (refused.status_code, refused.json()["code"]) == (429, "lab-busy")
            accepted(casino.http.post("/lab/figures", json={"draft": draft(), "bet": "pairs"}))
            assert len(processes_of(casino)) == LAB_JOBS.processes
    until(lambda: not any(each.is_running() for each in processes))


def test_a_job_whose_process_dies_says_so_and_the_next_one_runs(casino):
    with ExitStack() as requests:
        _, events = start(casino, requests)
        until_solving(events)
        for process in processes_of(casino):
            process.kill()
        assert list(events)[-1]["problem"]["code"] == "lab-failed"

        fitting = {"draft": draft(), "bet": "pairs", "edge": "4 %", "hold": ["Any"]}
        *_, last = start(casino, requests, "fit", fitting | {"top_prize": "10"})[1]
        assert "out of reach" in last["problem"]["detail"]
        *_, last = start(casino, requests, "fit", fitting | {"edge": "9,65"})[1]
        assert '[["Suited", "30 to 1"], ["Any", "6 to 1"]]' in last["answer"]["html"]


def test_quick_work_is_cancelled_too_when_its_request_closes(casino, monkeypatch):
    jobs, release = [], threading.Event()
    monkeypatch.setattr(Pool, "_run", lambda _, job: (jobs.append(job), release.wait(120)))
    with pytest.raises(httpx2.ReadTimeout):
        casino.http.post("/lab/editor", json={"draft": draft()}, timeout=0.5)
    until(lambda: jobs and jobs[0].is_cancelled)
    release.set()
