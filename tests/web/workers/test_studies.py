"""Returns and surveys in the background: their progress, and the warm-up that does them first."""

import os
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.office import result_cache
from cutcard.house.storage.database import Database
from cutcard.web.workers import lanes
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.studies import StudyRunner
from tests.support.clients.player import Player, accepted
from tests.support.house.casino import Casino
from tests.support.house.surveys import JACKPOT, PAIRS
from tests.support.processes.server import PATIENCE_S, until

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
def tasks(monkeypatch):
    """Those given to any pool, each with its lane and its game's file."""
    given, submit = [], Pool.submit

    def note(pool, lane, task, argument=None):
        given.append((lane, task.split(":")[1], argument and Path(argument[1]).stem))
        return submit(pool, lane, task, argument)

    monkeypatch.setattr(Pool, "submit", note)
    for lane in (lanes.WARM_UP, lanes.RETURNS):  # Or a test run would leave them no time.
        monkeypatch.setattr(lane, "niceness", 1)
    return given


@pytest.fixture
def house(tmp_path):
    """Of two games that are quick to solve."""
    (tmp_path / "jackpot.toml").write_text(JACKPOT)
    (tmp_path / "pairs.toml").write_text(PAIRS)
    with closing(Database(f"sqlite:///{tmp_path / 'house.db'}")) as database:
        database.migrate()
        yield House(database, read_games([tmp_path])[-2:])


@pytest.fixture
def studies(house):
    with closing(StudyRunner(house.database, pool := Pool())) as studies, closing(pool):
        yield studies


def test_the_warm_up_solves_the_quickest_first_and_nothing_twice(house, studies, tasks):
    rules = house.catalogue.files["jackpot"]
    with house.database.writing() as db, pytest.MonkeyPatch.context() as patch:
        patch.setattr(result_cache, "_CLAIM_LIFE", timedelta(seconds=5))
        assert result_cache.RETURNS.claim(db, rules.version, {})  # By a server that is then killed.
    for _ in range(2):
        studies.warm_up(house.catalogue).result(5 * PATIENCE_S)
    assert all(studies.returns(rules).bets for rules in house.catalogue.files.values())
    assert [(task, game) for _, task, game in tasks] == [
        ("compile_analyser", None),
        ("returns", "pairs"),
        ("returns", "jackpot"),
        ("compile_simulator", None),
        ("compile_analyser", None),
        ("compile_simulator", None),
    ]


def test_a_visitor_does_not_wait_for_a_warm_up_that_is_stuck(house, studies, tasks, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]), prepend=os.pathsep)
    monkeypatch.setattr(lanes.WARM_UP, "preload", "tests.support.processes.pool_tasks:endless")
    warming = studies.warm_up(house.catalogue)
    until(lambda: tasks)
    assert until(lambda: studies.returns(house.catalogue.files["pairs"])).bets.keys() == {
        "main",
        "pair",
    }
    assert not warming.done()


def test_any_worker_shows_the_progress_of_the_one_that_is_solving(casino, player, tasks, tmp_path):
    assert accepted(player.get("games/quantum/returns"))["ready"] is False
    until(lambda: tasks)
    with closing(Casino(tmp_path, url=casino.url)) as second_worker:
        there = Player(second_worker.http, player.token)

        def solving():
            progress = accepted(there.get("games/quantum/returns"))["progress"]
            return progress["what"].startswith("Solving") and progress

        progress = until(solving, 5 * PATIENCE_S)  # The kernels may have to be compiled first.
    assert progress["what"] == "Solving the main bet, part 1 of 4"
    assert 0 < progress["done"] <= progress["total"]
    assert tasks == [(lanes.RETURNS, "returns", "quantum")]


def test_a_failure_is_shown_and_not_stored(house, studies, monkeypatch):
    monkeypatch.setattr("cutcard.web.workers.pool._COMMAND", ["false"])
    rules = house.catalogue.files["pairs"]
    assert "the server's log says why" in until(lambda: studies.returns(rules)).warnings[0]
    with house.database.writing() as db:
        assert result_cache.RETURNS.claim(db, rules.version, {})


def test_the_server_itself_loads_neither_the_compiler_nor_the_plotter():
    code = "import sys, cutcard.web.server.serving; print({'numba', 'matplotlib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
