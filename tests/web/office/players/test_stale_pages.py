"""Two admins at work on one player, who plays on meanwhile."""

from datetime import timedelta

import pytest

from cutcard.house.storage.schema import now
from tests.support.clients.operator import API, Operator, forms, words
from tests.support.clients.player import accepted, outcomes, refused
from tests.support.house.casino import LOW, WIN
from tests.support.storage.databases import on_every_database

STALE = "changed after you last looked"
GOODWILL = {"direction": "add", "currency": "FUN", "amount": "5", "reason": "Goodwill"}


@pytest.fixture
def bob(casino):
    return Operator(casino, "bob")


@pytest.fixture
def who(player):
    return f"players/{player.id}"


def chips_for(players):
    day = (now() + timedelta(days=2)).date().isoformat()
    terms = {"currency": "FUN", "value": "5", "count": "1", "games": "classic", "expires_at": day}
    return terms | {"players": players}


@on_every_database
def test_a_correction_made_from_two_pages_is_made_once(casino, admin, bob, player, who):
    first, second = (each.form(who, f"{who}/adjustments") for each in (admin, bob))
    player.finish(casino.deal(player, WIN))
    accepted(player.deposit(1000))
    accepted(bob.post(f"{who}/name", name="Zoë"))
    assert first(**GOODWILL).status_code == first(**GOODWILL).status_code == 303
    with casino.unchanged():
        page = second(**GOODWILL)
    assert page.status_code == 409
    assert STALE in words(page)
    assert "1,011.00 FUN → 1,016.00 FUN Goodwill" in words(page)
    assert 'value="Goodwill"' in page.text
    assert second(**GOODWILL, **forms(page)[f"{who}/adjustments"]).status_code == 303
    assert player.me()["balance"] == 102_100


def test_mending_a_slip_does_not_make_an_old_page_new(admin, bob, who):
    send = admin.form(who, f"{who}/adjustments")
    bob.form(who, f"{who}/adjustments")(**GOODWILL)
    page = send(**GOODWILL | {"amount": "five"})
    assert STALE in words(send(**GOODWILL, **forms(page)[f"{who}/adjustments"]))


def test_a_refund_by_hand_is_refused_once_a_void_has_made_it(casino, admin, bob, player, who):
    round = casino.deal(player, WIN)
    send = admin.form(who, f"{who}/adjustments")
    accepted(bob.post(f"rounds/{round['id']}/void", reason="Stuck"))
    assert STALE in words(send(**GOODWILL))


@on_every_database
def test_of_corrections_sent_together_with_one_stamp_one_is_made(casino, admin, player, who, race):
    headers = {"Authorization": f"Bearer {admin.token}"}
    headers["Cutcard-Stamp"] = admin.read(who)["stamps"]["adjustments"]
    body = {"currency": "FUN", "amount": 500, "reason": "Goodwill"}
    casino.shuffler.stack(WIN)

    def adjust_or_bet(worker, number):
        route = f"{API}/{who}/adjustments"
        return worker.http.post(route, json=body, headers=headers) if number else worker.start()

    assert outcomes(race(adjust_or_bet)) == ["accepted"] * 2 + ["out-of-date"] * 6
    assert player.me()["balance"] == 100_000 + 500 - 100


def test_a_retry_with_the_same_stamp_is_no_conflict(casino, admin, player, who):
    grant, stamps = admin.grant(player.id), admin.read(who)["stamps"]
    listed = admin.read("golden-chips")
    terms = {"players": [player.id], "currency": "FUN", "value": 500, "games": ["classic"]}
    terms["expires_at"] = (now() + timedelta(days=1)).isoformat()
    correction = {"currency": "FUN", "amount": 1, "reason": "R"}
    for route, key, stamp, body in [
        (f"{who}/name", None, stamps["name"], {"name": "Zoë"}),
        (f"{who}/block", None, stamps["block"], {"blocked": True, "reason": "R"}),
        (f"{who}/adjustments", "one", stamps["adjustments"], correction),
        ("golden-chips", "two", listed["stamp"], terms),
        (f"golden-chips/{grant}/revoke", None, listed["items"][0]["stamp"], {}),
    ]:
        first = accepted(admin.post(route, key, stamp, **body))
        with casino.unchanged():
            assert accepted(admin.post(route, key, stamp, **body)) == first


def test_a_name_is_not_saved_over_one_that_the_page_never_showed(admin, bob, who):
    send = admin.form(who, f"{who}/name")
    accepted(bob.post(f"{who}/name", name="Zoë"))
    page = send(name="Zed")
    assert STALE in words(page)
    assert 'value="Zoë"' in page.text
    assert admin.read(who)["name"] == "Zoë"


def test_an_old_page_does_not_lift_a_new_block(admin, bob, who):
    block = admin.form(who, f"{who}/block")
    accepted(bob.post(f"{who}/block", blocked=True, reason="A break"))
    assert "already%20blocked" in block(blocked="true", reason="R").headers["set-cookie"]
    unblock = admin.form(who, f"{who}/block")
    accepted(bob.post(f"{who}/block", blocked=False, reason="Back"))
    accepted(bob.post(f"{who}/block", blocked=True, reason="For good"))
    assert STALE in words(unblock(blocked="false", reason="The break is over"))
    assert admin.read(who)["blocked"]


@on_every_database
def test_a_grant_is_held_up_only_by_one_to_the_same_player(casino, admin, bob, player):
    other, third = casino.guest(), casino.guest()
    bob.grant(player.id)
    first, second = (admin.form("chips", "chips") for _ in range(2))
    bob.grant(other.id)
    with casino.unchanged():
        page = first(**chips_for(f"{player.id}-{third.id}"))
    assert STALE in words(page)
    assert f">{player.id}-{third.id}</textarea>" in page.text
    assert second(**chips_for(f"{player.id}, {third.id}")).status_code == 303


def test_a_grant_can_be_revoked_until_its_last_chip_is_staked(casino, admin, player):
    some, one = admin.grant(player.id, count=2), admin.grant(player.id)
    revoke = {id: admin.form("chips", f"chips/{id}/revoke") for id in (some, one)}
    for id in revoke:
        bet = {"seat": 1, "bet": "main", "amount": 1000, "golden_chip": id}
        player.finish(casino.deal(player, WIN, bets=[bet]))
    assert STALE in words(revoke[one]())
    assert revoke[some]().status_code == 303
    assert [grant["state"] for grant in admin.items("golden-chips")] == ["used", "revoked"]


def test_a_round_is_not_voided_after_its_player_has_acted(casino, admin, player):
    round = casino.deal(player, LOW)
    path = f"rounds/{round['id']}"
    send, stamp = admin.form(path, f"{path}/void"), admin.read(path)["stamp"]
    accepted(player.act(round, "hit"))
    with casino.unchanged():
        assert STALE in words(send(reason="Stuck"))
        refused(admin.post(f"{path}/void", stamp=stamp, reason="Stuck"), 409, "out-of-date")
    accepted(admin.post(f"{path}/void", stamp=admin.read(path)["stamp"], reason="Stuck"))
