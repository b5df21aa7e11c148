"""Fixtures for the tests of the house and of the API."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from cutcard.web.workers.studies import StudyRunner
from tests.support.clients.operator import Operator
from tests.support.clients.player import Player
from tests.support.house.casino import Casino
from tests.support.house.seeding import seed_the_shoes
from tests.support.storage.databases import new_house

THREADS = 8


@pytest.fixture
def casino(tmp_path, database_url):
    """Deals only what the test stacks."""
    with closing(Casino.stacked(tmp_path, database_url)) as casino:
        yield casino


@pytest.fixture
def player(casino):
    return casino.guest()


@pytest.fixture
def admin(casino):
    return Operator(casino)


@pytest.fixture
def no_studies(monkeypatch):
    """Spares a test that only draws a page from solving the game behind it."""
    monkeypatch.setattr(StudyRunner, "_start", lambda *_: None)


@pytest.fixture
def fair_casino(tmp_path_factory, database_kind, monkeypatch, request):
    """Shuffles as the shipped server does, from seeds that the test's name fixes."""
    seed_the_shoes(monkeypatch, request.node.name)
    directory = tmp_path_factory.mktemp("fair")
    with new_house(database_kind, directory) as url, closing(Casino(directory, url=url)) as casino:
        yield casino


@pytest.fixture
def race(casino, player, tmp_path):
    """Sends requests at one moment, as the player, half of them through a second worker."""
    with closing(Casino(tmp_path, casino.shuffler, casino.url)) as second_worker:
        players = [player, Player(second_worker.http, player.token)]
        for each in players:
            each.me()  # FastAPI builds routes on first use, which two threads must not do at once.

        def race(request, threads=THREADS):
            barrier = Barrier(threads)

            def run(number):
                barrier.wait()
                return request(players[number % 2], number)

            with ThreadPoolExecutor(threads) as pool:
                return list(pool.map(run, range(threads)))

        yield race
