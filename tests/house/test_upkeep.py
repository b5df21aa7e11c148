import time
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from cutcard.cli.quantities import seconds
from cutcard.house import upkeep
from cutcard.house.audit import audit
from cutcard.house.storage.schema import now
from cutcard.house.upkeep import Upkeep
from cutcard.web.app import create_app
from cutcard.web.server.settings import Settings
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOW, WIN
from tests.support.house.fixtures import THREADS
from tests.support.processes.command import cutcard
from tests.support.processes.server import PATIENCE_S

HOUR_S = 3600
on_sqlite = pytest.mark.databases("sqlite")


@pytest.fixture
def later(monkeypatch):
    return lambda **span: monkeypatch.setattr(upkeep, "now", lambda: now() + timedelta(**span))


def stand(casino, after_s=HOUR_S):
    return Upkeep(casino.house, after_s).stand_abandoned_rounds()


def test_a_round_is_stood_wherever_it_was_left_and_paid(casino, player, admin, later):
    chip = main(1000) | {"golden_chip": admin.grant(player.id)}
    winning = casino.deal(player, WIN, bets=[chip])
    at_insurance = casino.deal(player, "Ts 9s Ad Kh 9h 8c", "bust-bonus", [main(), main(seat=2)])
    losing = casino.deal(player, LOW, "quantum")
    accepted(admin.post(f"players/{player.id}/block", blocked=True, reason="Away"))
    later(minutes=59)
    assert stand(casino) == 0
    later(minutes=61)
    assert stand(casino, after_s=0) == 0
    assert [stand(casino), stand(casino)] == [3, 0]
    ended = [player.fetch(round) for round in (winning, at_insurance, losing)]
    assert [(round["finished"], round["returned"]) for round in ended] == [
        (True, 1000),
        (True, 200),
        (True, 0),
    ]
    assert player.me()["balance"] == 100_000 + 1000 + 100 - 100 - 100
    assert casino.query("SELECT count(*) FROM transfers WHERE kind = 'refund'") == [(0,)]
    assert [line["action"] for line in admin.items("audit")][:3] == ["stand-round"] * 3
    refused(player.act(losing, "hit"), 409, "stale-step")
    assert audit(casino.house.database, casino.shuffler).ok


@on_sqlite
def test_a_round_left_at_an_early_surrender_is_played_on(casino, player, later):
    casino.restart(mine='surrender = "early"')
    round = casino.deal(player, "Ts Ad Kh 8c", "mine")
    later(hours=2)
    assert (stand(casino), player.fetch(round)["returned"]) == (1, 200)


@on_sqlite
def test_a_player_who_comes_back_just_in_time_plays_on(casino, player):
    round = casino.deal(player, LOW)
    found_at = now()
    round = accepted(player.act(round, "hit"))
    assert not Upkeep(casino.house, HOUR_S).stand(player.id, round["id"], found_at)
    assert player.fetch(round) == round


def test_workers_and_the_player_between_them_pay_once(casino, player, race, later):
    round = casino.deal(player, WIN)
    later(hours=2)

    def end_it(player, number):
        if number == THREADS - 1:
            return player.act(round, "stand").is_success
        return Upkeep(player.http.app.state.house, HOUR_S).stand_abandoned_rounds()

    assert sum(race(end_it)) == 1
    assert player.me()["balance"] == 100_100


@on_sqlite
def test_a_damaged_round_does_not_strand_the_others(casino, player, later, caplog):
    damaged, sound = casino.deal(player, WIN), casino.deal(player, WIN, "bust-bonus")
    casino.query("UPDATE rounds SET view = x'00' WHERE id = ?", damaged["id"])
    later(hours=2)
    assert stand(casino) == 1
    assert player.fetch(sound)["finished"]
    assert damaged["id"] in caplog.text


@on_sqlite
def test_a_server_does_it_unasked_once_it_has_been_open_long_enough(casino, player, later):
    round, opened_at = casino.deal(player, WIN), time.monotonic()
    later(hours=2)
    with TestClient(create_app(casino.house, Settings(abandon_after_s=1))):
        while not player.fetch(round)["finished"]:
            assert time.monotonic() < opened_at + PATIENCE_S
            time.sleep(0.1)
    assert time.monotonic() >= opened_at + 1


def test_times_are_read_as_people_type_them():
    typed = {"90s": 90, "30 min": 1800, "1.5H": 5400, " 7 days ": 604_800, "Never": 0}
    assert {text: seconds(text) for text in typed} == typed


@pytest.mark.parametrize("typed", ["30", "0s", "-1h", "2 months", "9999d"])
def test_a_doubtful_time_is_refused(typed):
    ran = cutcard("serve", "--abandon-after", typed, "--host", "")
    assert ran.status != 0
    assert "such as 30m or 24h" in ran.err
