"""`--scheduler`, on a real dask scheduler with worker processes."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

from cutcard.cli import cluster as borrowing
from cutcard.rules.errors import CutcardError
from tests.support.processes.command import cutcard, cutcard_process
from tests.support.processes.installs import copy_of_source, edit

SMALL = """name = "Small"
charlie = 4
max_split_hands = 2
multipliers.mix = [{ times = 2.5, weight = 3 }, { times = 10, weight = 1 }]
multipliers.rounds.two = { cards = 2, weight = 1 }
"""


@contextmanager
def dask(*arguments, **environment):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
    local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    env = os.environ | environment
    with subprocess.Popen([*command, *local], stderr=subprocess.DEVNULL, env=env) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path):
    """A client that watches the scheduler, and the processes of its two workers."""
    file = "--scheduler-file", tmp_path / "scheduler.json"
    worker = "worker", *file, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", 0, *file))
        workers = [stack.enter_context(dask(*worker)) for _ in range(2)]
        client = stack.enter_context(
            Client(scheduler_file=file[1], set_as_default=False, timeout=120)
        )
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def answer(ran):
    assert ran.status == 0, ran.err
    return json.loads(ran.out) | {"seconds": None}


def jobs_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count).values()


def test_a_cluster_gives_the_answers_of_threads_though_a_worker_dies(
    cluster, tmp_path, monkeypatch
):
    client, workers = cluster
    scheduler = "--scheduler", client.scheduler.address
    simulate = "simulate", "bust-bonus", "--bet", "bust-bonus", "--count", "hi-lo", "--seed", 3
    simulate += "--rounds", "30M", "--bankroll", 500, "--trips", 600, "--json"
    on_threads = answer(cutcard(*simulate))
    with ThreadPoolExecutor(1) as background:
        running = background.submit(cutcard_process, *simulate, *scheduler)
        while min(jobs_done(client)) < 2 and not running.done():
            time.sleep(0.01)
        workers[0].kill()
        assert not running.done()
        assert answer(running.result()) == on_threads

    (before,) = jobs_done(client)
    (tmp_path / "small.toml").write_text(SMALL)
    analyse = "analyse", tmp_path / "small.toml", "--exact", "--json"
    on_cluster = answer(cutcard_process(*analyse, *scheduler, XDG_CACHE_HOME=str(tmp_path / "one")))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    assert on_cluster == answer(cutcard(*analyse))
    assert min(jobs_done(client)) > before


@pytest.mark.parametrize("other", ["edited", "from before the check"])
def test_a_worker_with_other_code_is_refused_whenever_it_joins(cluster, tmp_path, other):
    client, workers = cluster
    source = copy_of_source(tmp_path / "other")
    if other == "edited":
        edit(source / "cutcard/rules/cards.py")
    else:
        (source / "cutcard/code_version.py").unlink()
    address = client.scheduler.address
    joining = "worker", address, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path

    with ExitStack() as running:

        def work_on_after_it_joins():
            with borrowing.cluster(address, warm_up=int) as work:
                assert work.executor.submit(abs, -1).result() == 1
                for worker in workers:
                    worker.kill()
                running.enter_context(dask(*joining, PYTHONPATH=str(source)))
                work.executor.submit(abs, -2).result()

        with pytest.raises(CutcardError, match="same version of cutcard on a worker that joined"):
            work_on_after_it_joins()
        (late,) = client.nthreads()
        ran = cutcard("simulate", "classic", "--rounds", 1000, "--scheduler", address)
    assert ran.status == 1
    assert f"same version of cutcard on {late}" in ran.err
