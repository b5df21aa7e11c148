"""Real servers under load are killed, and PostgreSQL is taken from under them."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice

import httpx2
import pytest

from tests.support.clients.gambler import Gambler, check_the_house, is_unavailable
from tests.support.clients.regular import CannotLook, Regular, unhurried_tables
from tests.support.house.casino import Casino
from tests.support.processes.server import PATIENCE_S, serving, until
from tests.support.storage.postgres import Cluster, shared_cluster

GAMBLERS, REGULARS = 5, 3
ANSWERS_BEFORE_A_FAULT, SHARED_ACTIONS_BEFORE_A_FAULT = 60, 15


def gamblers_at(*servers):
    """Some also sit at two shared tables."""
    tables, reach = unhurried_tables(servers[0]), partial(random.choice, servers)
    regulars = [Regular(reach, random.Random(f"{n}"), tables) for n in range(REGULARS)]
    return [*regulars, *(Gambler(servers[0], random.Random(n)) for n in range(GAMBLERS))]


def strike_under_load(fault, gamblers, servers):
    """Everyone plays flat out, at any of the servers, until a request of theirs fails."""
    tabs = [tab for gambler in gamblers for tab in gambler.tabs]
    answers, failures, giving_up = [], set(), threading.Event()

    def play(number):
        tab, chance = tabs[number], random.Random(number)
        while not giving_up.is_set():
            try:
                response = tab.request().send(chance.choice(servers))
            except httpx2.TransportError:
                return failures.add("no reply")
            except CannotLook:
                return failures.add("503")
            if is_unavailable(response):
                return failures.add("503")
            if answer := tab.hear(response):
                answers.append(answer)
        return None

    def is_under_load():
        shared = sum("table" in answer for answer in answers)
        return len(answers) >= ANSWERS_BEFORE_A_FAULT and shared >= SHARED_ACTIONS_BEFORE_A_FAULT

    with ThreadPoolExecutor(len(tabs)) as pool:
        playing = [pool.submit(play, number) for number in range(len(tabs))]
        try:
            until(lambda: is_under_load() or any(each.done() for each in playing))
            under_load = is_under_load()
            fault()
            for each in playing:
                each.result(PATIENCE_S * 5)
        finally:
            giving_up.set()
    assert under_load
    return failures


def test_a_server_on_sqlite_is_killed(tmp_path):
    url = f"sqlite:///{tmp_path / 'house.db'}"
    with serving(tmp_path, "--database", url) as server, server.connect() as http:
        gamblers = gamblers_at(http)
        assert "no reply" in strike_under_load(server.kill, gamblers, [http])
    with closing(Casino(tmp_path)) as restarted:
        assert check_the_house(restarted.http, url, gamblers)


def test_two_servers_start_together_on_postgresql_and_one_is_killed(tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(shared_cluster().database(empty=True))
        servers = [stack.enter_context(serving(tmp_path, "--database", url)) for _ in range(2)]
        clients = [stack.enter_context(server.connect()) for server in servers]
        gamblers = gamblers_at(*clients)
        assert "no reply" in strike_under_load(servers[0].kill, gamblers, clients)
        assert check_the_house(clients[1], url, gamblers)


def test_workers_ride_out_a_crash_of_postgresql(tmp_path):
    with Cluster() as postgres, postgres.database() as url:
        options = "--database", url.replace("@", ":hunter2@"), "--workers", "2"
        with serving(tmp_path, *options) as server, server.connect() as http:
            gamblers = gamblers_at(http)
            try:
                assert strike_under_load(postgres.crash, gamblers, [http]) == {"503"}
                assert http.get("/healthz").status_code == 503
            finally:
                postgres.start()
            assert check_the_house(http, url, gamblers)

            server.process.kill()  # The parent alone. Its workers hold the pipes until they stop.
            _, output, errors = server.wait()
    assert "unavailable" in errors
    assert "hunter2" not in server.printed + output + errors


@pytest.mark.slow
def test_a_worker_that_cannot_open_the_database_says_so_and_is_replaced(tmp_path):
    # A worker changes to its server's directory as it starts. These end up in another.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "if '--multiprocessing-fork' in sys.orig_argv:\n"
        "    os.makedirs('elsewhere/house.db', exist_ok=True)\n"
        "    os.chdir = lambda _, chdir=os.chdir: chdir('elsewhere')\n"
    )
    options = "--database", "sqlite:///house.db", "--workers", "2"
    with serving(tmp_path, *options, PYTHONPATH=str(tmp_path)) as server:
        log = map(json.loads, server.process.stderr)
        lines = list(islice((line for line in log if line["pid"] != server.process.pid), 3))
    assert all(line["message"].startswith("cannot open the database") for line in lines)
    assert len({line["pid"] for line in lines}) == 3
