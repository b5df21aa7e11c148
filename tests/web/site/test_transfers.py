"""A site's money, in and out of its players' wallets."""

from datetime import UTC, datetime, timedelta

import pytest

from cutcard.house.audit import audit
from cutcard.house.money.wallets import MOST_MOVED_MINOR
from cutcard.house.office import sites
from cutcard.house.sites import site_store
from cutcard.house.upkeep import Upkeep
from tests.support.clients.player import Player, accepted, main, outcomes, refused
from tests.support.clients.table import Table
from tests.support.house.casino import LOW, WIN
from tests.support.house.clock import Clock


def test_a_sites_player_has_only_what_the_site_sends(casino, site, admin):
    admin.release("classic", "EUR")
    refused(site.try_holding(), 404, "no-such-player")
    player = site.seat(currency="EUR")
    assert [each["balance"] for each in accepted(player.get("wallets"))] == [0, 0]
    with casino.unchanged():
        refused(player.deposit(100), 403, "deposits-off")
        refused(player.start(), 402)
        refused(player.post("account", {"name": "Ann", "password": "long enough one"}), 403)
        refused(player.post("tables", {"game": "classic"}), 403, "site-player")
    refused(Table.opened(casino.guest(), "classic").sit(player, 1), 403, "site-player")
    assert site.transfer(500, currency="eur") == 500
    assert site.transfer(-200, currency="EUR") == player.me("EUR")["balance"] == 300
    assert site.balance("ann", "FUN") == 0
    assert audit(casino.house.database).ok


def test_a_key_stands_for_one_transfer_of_one_site(casino, site, rival):
    first = site.try_transfer(500, key="a")
    site.transfer(1)
    with casino.unchanged():
        assert site.try_transfer(500, key="a").content == first.content
        refused(site.try_transfer(501, key="a"), 422, "key-reused")
        refused(site.try_transfer(500, "bob", key="a"), 422, "key-reused")
    assert rival.transfer(70, key="a") == 70
    assert (site.balance(), rival.balance()) == (501, 70)


def test_a_refusal_leaves_nothing_behind(casino, site):
    site.transfer(500)
    late = (datetime.now(UTC) - timedelta(seconds=1)).isoformat()
    with casino.unchanged():
        assert refused(site.try_transfer(-501, key="out"), 402)["balance"] == 500
        refused(site.try_transfer(-1, "new"), 402)
        refused(site.try_transfer(1, "new", "EUR"), 404, "no-such-currency")
        refused(site.try_transfer(1, expires_at=late), 409, "request-expired")
        refused(site.post("transfers", player="ann", currency="FUN", amount=1), 422)
        for amount in (0, MOST_MOVED_MINOR, 2**63, -(2**70), 1.5, "1", True, None):
            refused(site.try_transfer(amount), 422)
        for player in ("", "x" * 129, "a\0", "a\n", 7, None):
            refused(site.try_transfer(1, player), 422)
    site.transfer(1)
    assert site.transfer(-501, key="out") == 0


def test_an_id_is_any_text_and_is_compared_exactly(casino, site):
    ids = ["ann", "Ann", " ann", "a/b/c", "50%+?#", "Ånn 猫", "1", "x" * 128]
    for amount, id in enumerate(ids, 1):
        site.transfer(amount, id)
    assert [site.balance(id) for id in ids] == list(range(1, 9))
    for lost_in_a_path in (".", ".."):
        assert "cannot hold this id" in refused(site.try_transfer(1, lost_in_a_path), 422)["detail"]
    counted = casino.http.get("/metrics").text
    assert 'route="/api/v1/site/players/{player}",status="200"} 8.0' in counted


def test_a_balance_is_in_fun_only_if_the_player_has_no_other(site, admin):
    admin.release("classic", "EUR")
    site.transfer(5)
    assert accepted(site.get("players/ann"))["balance"] == 5
    site.transfer(7, currency="EUR")
    assert "this player has EUR" in refused(site.get("players/ann"), 422)["detail"]


def test_only_a_sites_present_key_opens_its_routes(casino, site, rival, admin, player):
    site.transfer(500)
    refused(rival.try_holding(), 404, "no-such-player")
    refused(Player(casino.http, site.key).get("me"), 401)
    refused(Player(casino.http, site.key).get("office/games"), 401)
    old = site.key
    new = site.change(sites.rotate_key, site.id).key
    for site.key in (old, admin.token, player.token, "x"):
        refused(site.try_holding(), 401, "not-signed-in")
    site.key = new
    assert site.balance() == 500
    assert new not in str(casino.query("SELECT * FROM sites"))


@pytest.mark.parametrize("change", [sites.revoke, sites.rotate_key])
def test_a_request_that_waited_while_its_key_went_is_refused(casino, site, change, monkeypatch):
    site.transfer(500)
    with casino.house.database.reading() as db:
        as_first_checked = site_store.find(db, site.id)
    site.change(change, site.id)
    monkeypatch.setattr(site_store, "identify", lambda *_: as_first_checked)
    with casino.unchanged():
        for late in (site.try_transfer(-500), site.try_launch("new"), site.try_launch(None)):
            refused(late, 401, "not-signed-in")


@pytest.mark.parametrize("player_is_new", [True, False])
def test_copies_of_a_transfer_that_race_count_once(site, race, player_is_new):
    if not player_is_new:
        site.launch()
    answers = race(lambda worker, _: site.try_transfer(500, key="once", http=worker.http))
    assert {accepted(each)["balance"] for each in answers} == {site.balance()} == {500}


def test_one_key_raced_for_several_players_pays_one(site, race):
    for number in range(8):
        site.launch(f"p{number}")
    answers = race(lambda worker, n: site.try_transfer(5, f"p{n}", key="once", http=worker.http))
    assert outcomes(answers) == ["accepted"] + ["key-reused"] * 7
    assert len(site.feed()) == 1


def test_withdrawals_that_race_a_bet_never_overdraw(casino, site, race):
    site.transfer(1000)
    token = site.seat().token
    casino.shuffler.stack(LOW, "")

    def take_all(worker, number):
        if number == 3:
            return Player(worker.http, token).start(bets=[main(1000)])
        return site.try_transfer(-1000, key=f"out-{number}", http=worker.http)

    assert outcomes(race(take_all)) == ["accepted"] + ["not-enough-money"] * 7
    assert site.balance() == 0


def test_what_an_abandoned_round_pays_is_found_and_collected(casino, site, rival, monkeypatch):
    clock = Clock(monkeypatch)
    site.launch("nothing")
    for name in ("ann", "bob", "cy"):
        site.transfer(1000, name)
    rival.transfer(1, "dee")
    round = casino.deal(site.seat(), WIN, bets=[main(1000)])
    playing = [{"id": round["id"], "game": "classic", "staked": 1000, "returned": 0}]
    ann = {
        "player": "ann",
        "currency": "FUN",
        "balance": 0,
        "blocked": False,
        "open_rounds": playing,
    }
    first = accepted(site.get("players", currency="FUN", count=1))
    assert first == {
        "players": [ann],
        "next": "ann",
    }
    rest = accepted(site.get("players", currency="FUN", count=2, after="ann"))
    assert ([each["player"] for each in rest["players"]], rest["next"]) == (["bob", "cy"], None)

    clock.move(hours=25)
    assert Upkeep(casino.house, 3600).stand_abandoned_rounds() == 1
    assert accepted(site.try_holding()) == ann | {"balance": 2000, "open_rounds": []}
    assert site.feed()[-1]["round"]["returned"] == 2000
    site.transfer(-2000)
    assert len(accepted(site.get("players", currency="FUN"))["players"]) == 2


def test_a_blocked_player_can_finish_and_be_paid_out_but_not_start_again(casino, site, admin):
    site.transfer(1000)
    round = casino.deal(player := site.seat(), WIN)
    accepted(admin.post(f"players/{player.id}/block", blocked=True, reason="asked to be"))
    assert accepted(site.try_holding())["blocked"]
    assert '"ann"' in refused(site.try_transfer(1), 403, "player-blocked")["detail"]
    site.seat().finish(round)
    refused(site.try_launch(), 403, "player-blocked")
    assert site.transfer(-1100) == 0


def test_golden_chips_go_to_the_sites_own_id_once(casino, site, admin):
    terms = {"player": "new", "currency": "FUN", "value": 500, "count": 2, "games": ["QBJP"]}
    with casino.unchanged():
        refused(site.post("golden-chips", "k", **terms | {"value": 1}), 422, "bad-grant")
        refused(site.post("golden-chips", "k", **terms | {"games": ["poker"]}), 404)
    given = accepted(site.post("golden-chips", "k", **terms))
    assert accepted(site.post("golden-chips", "k", **terms)) == given
    (held,) = accepted(site.seat("new").get("golden-chips"))
    assert held | {"player": "new"} == given
    assert (held["games"], held["count"], site.balance("new")) == (["quantum"], 2, 0)
    assert admin.items("audit")[0]["who"] == "site Lucky"
