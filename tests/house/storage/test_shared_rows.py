"""Races between different players, and with the office, for what is not any one player's."""

import pytest

from cutcard.house.audit import audit
from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.house.money import takings_store
from cutcard.house.office.result_cache import Returns
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.studies import RETURNS
from tests.support.clients.operator import PASSWORD
from tests.support.clients.player import Player, accepted, main, outcomes
from tests.support.house.casino import WIN
from tests.support.house.fixtures import THREADS


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


@pytest.fixture
def crowd(casino, race):
    """As `race`, but each request is another player's."""
    tokens = [casino.guest().token for _ in range(THREADS)]
    return lambda request: race(lambda at, n: request(Player(at.http, tokens[n]), n))


def test_a_crowd_opens_the_houses_accounts_and_posts_its_takings(casino, admin, crowd, monkeypatch):
    monkeypatch.setattr(takings_store, "LINES_A_POSTING", 2)
    admin.release("classic", "EUR")
    for _ in range(THREADS):
        casino.shuffler.stack(WIN)
    rounds = crowd(lambda player, _: player.play(currency="EUR"))
    assert [round["balance"] for round in rounds] == [100_100] * THREADS
    assert audit(casino.house.database, casino.shuffler).ok


def test_one_of_a_crowd_gets_the_name(crowd):
    sent = {"name": "Ada", "password": PASSWORD}
    responses = crowd(lambda player, _: player.post("account", sent))
    assert outcomes(responses) == ["accepted"] + ["name-taken"] * (THREADS - 1)


def test_guesses_at_a_players_password_are_all_counted(race):
    sent = {"name": "Ada", "password": "wrong"}
    responses = race(lambda player, _: player.http.post("/api/v1/sessions", json=sent))
    assert outcomes(responses) == ["too-many-attempts"] * (THREADS - 5) + ["wrong-password"] * 5


def test_two_tables_cannot_stake_past_a_loss_limit(casino, player, race):
    accepted(player.send("PUT", "loss-limit", amount=150))
    games = ["classic", "quantum", "bust-bonus", "break-the-house"]
    for _ in games:
        casino.shuffler.stack(WIN)
    responses = race(lambda player, n: player.start(games[n]), len(games))
    assert outcomes(responses) == ["accepted"] + ["loss-limit"] * 3


def test_a_chip_is_either_staked_or_revoked(casino, admin, player, race):
    grant = admin.grant(player.id)
    casino.shuffler.stack(WIN)

    def stake_or_revoke(player, number):
        if number:
            return admin.post(f"golden-chips/{grant}/revoke")
        return player.start(bets=[main(1000) | {"golden_chip": grant}])

    staked, revoked = race(stake_or_revoke, 2)
    assert accepted(revoked)["used"] == staked.is_success
    assert audit(casino.house.database, casino.shuffler).ok


def test_one_worker_solves_a_game(casino, race, monkeypatch):
    rules, solving = casino.house.catalogue.files["classic"], []

    def solve(pool, _):
        solving.append(pool)
        return Returns({}, ["solved"])

    monkeypatch.setattr(Pool, "_run", solve)
    race(lambda at, _: at.http.app.state.studies._start(RETURNS, rules))
    assert len(solving) == 1
