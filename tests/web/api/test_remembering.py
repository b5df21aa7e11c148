"""A worker remembers tokens and open rounds. The database always has the last word."""

import pytest

from tests.support.clients.player import accepted, refused
from tests.support.house.casino import LOW

pytestmark = pytest.mark.databases("sqlite")


def test_a_remembered_token_stops_working_when_it_is_revoked(casino, player):
    round = accepted(player.act(casino.deal(player, LOW), "hit"))
    casino.query("DELETE FROM tokens")
    with casino.unchanged():
        for _ in range(2):
            refused(player.act(round, "stand"), 401, "not-signed-in")


def test_a_remembered_round_does_not_outlive_a_failed_commit(casino, player):
    round = casino.deal(player, LOW)
    casino.query("CREATE TRIGGER fault BEFORE INSERT ON receipts BEGIN SELECT * FROM absent; END")
    refused(player.act(round, "hit", key="k"), 503, "unavailable")
    casino.query("DROP TRIGGER fault")
    stood = accepted(player.act(round, "stand"))
    assert stood["hands"][0]["cards"] == round["hands"][0]["cards"]
