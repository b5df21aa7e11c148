"""A worker remembers tokens and open rounds. The database always has the last word."""

import asyncio
import threading
from contextlib import closing

import pytest

from cutcard.house.database import DatabaseUnavailable
from cutcard.web import writers
from tests.support.casino import LOW
from tests.support.client import accepted, refused

pytestmark = pytest.mark.databases("sqlite")


def test_a_remembered_token_stops_working_when_it_is_revoked(casino, player):
    round = accepted(player.act(casino.deal(player, LOW), "hit"))
    casino.query("DELETE FROM tokens")
    with casino.unchanged():
        for _ in range(2):
            refused(player.act(round, "stand"), 401, "not-signed-in")


def test_a_remembered_round_does_not_outlive_a_failed_commit(casino, player):
    round = casino.deal(player, LOW)
    casino.query("CREATE TRIGGER fault BEFORE INSERT ON answers BEGIN SELECT * FROM absent; END")
    refused(player.act(round, "hit", key="k"), 503, "unavailable")
    casino.query("DROP TRIGGER fault")
    stood = accepted(player.act(round, "stand"))
    assert stood["hands"][0]["cards"] == round["hands"][0]["cards"]


def test_an_action_that_has_queued_too_long_is_not_carried_out(casino, monkeypatch):
    monkeypatch.setattr(writers, "_LONGEST_WAIT_S", -1)
    done = threading.Event()
    with (
        closing(writers.Writers(casino.house.database)) as queue,
        pytest.raises(DatabaseUnavailable),
    ):
        asyncio.run(queue.run(done.set))
    assert not done.is_set()
