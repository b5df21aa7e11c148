"""The example site's books, when the house is killed in the middle of a transfer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
from fastapi.testclient import TestClient

from cutcard.house.storage.database import Database
from tests.support.browser.example_site import load_example
from tests.support.clients.gambler import audited
from tests.support.clients.player import accepted
from tests.support.processes.command import cutcard
from tests.support.processes.server import serving, until


def test_a_transfer_counts_once_whether_the_kill_came_before_its_commit_or_after(
    tmp_path, database_url
):
    database = "--database", database_url
    key = cutcard("site", "add", "Example", "--origin", "http://localhost", *database, "--json")
    with ExitStack() as stack:

        def start():
            server = stack.enter_context(serving(tmp_path, *database))
            with server.connect() as http:
                example.API = f"{http.base_url}api/v1/site/"
            return server

        def books():
            return accepted(site.post("/reconcile"))

        example = load_example("", key.rows[0]["key"], tmp_path)
        site, server, send = stack.enter_context(TestClient(example.app)), start(), example.urlopen
        accepted(site.post("/sign-in", json={"name": "ann"}))

        # Before: another writer holds the house, so the transfer is waiting when it dies.
        with (
            closing(Database(database_url)) as other,
            other.writing(),
            ThreadPoolExecutor() as pool,
        ):
            sending = pool.submit(site.post, "/transfer", json={"amount": 700})
            until(lambda: is_asked(server))
            server.kill()
            accepted(sending.result())
        assert example.sql("SELECT state FROM transfers") == [("sent",)]
        server = start()
        assert books() == {"cash": 99_300, "balance": 700, "waiting": 0, "agree": True}

        # After: it has committed, and its answer is never read.
        def send_and_kill(request, timeout):
            send(request, timeout=timeout).close()
            server.kill()
            raise ConnectionResetError

        example.urlopen = send_and_kill
        accepted(site.post("/transfer", json={"amount": -300}))
        example.urlopen = send
        assert example.sql("SELECT state FROM transfers WHERE amount < 0") == [("sent",)]
        start()
        assert books() == {"cash": 99_600, "balance": 400, "waiting": 0, "agree": True}

        example.sql("UPDATE transfers SET amount = 701 WHERE amount = 700")
        assert not books()["agree"]
    assert audited(database_url)["transfers"] == 2


def is_asked(server):
    ours = psutil.Process(server.process.pid)
    every = (each for process in (ours, *ours.children()) for each in process.net_connections())
    return any(each.status == "ESTABLISHED" for each in every)
