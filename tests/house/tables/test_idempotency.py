import random
from datetime import datetime, timedelta

import pytest

from cutcard.house.storage.backups import reseed
from cutcard.house.tables import idempotency
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOW, WIN
from tests.support.storage.databases import reword_views

GAMES = ["classic", "quantum", "bust-bonus"]


def test_a_repeat_gets_the_first_bytes_after_the_round_has_moved_on_and_a_restart(casino, player):
    casino.shuffler.stack(LOW)
    dealt = player.start(key="deal")
    hit = player.act(accepted(dealt), "hit", key="hit")
    deposit = player.deposit(500, key="deposit")
    assert player.finish(accepted(hit))["balance"] == 100_400
    for _ in range(2):
        with casino.unchanged():
            assert player.start(key="deal").content == dealt.content
            assert player.act(dealt.json(), "hit", key="hit").content == hit.content
            assert player.deposit(500, key="deposit").content == deposit.content
        casino.restart()


def test_a_new_key_does_not_excuse_an_old_step(casino, player):
    round = casino.deal(player, LOW)
    accepted(player.act(round, "hit", key="one"))
    refused(player.act(round, "hit", key="two"), 409, "stale-step")


def test_spacing_and_the_order_of_fields_do_not_make_another_body(casino, player):
    round = casino.deal(player, LOW)
    first = accepted(player.act(round, "hit", key="k"))
    again = player.post(f"rounds/{round['id']}/actions", '{ "action":"hit",\n"step":0 }', "k")
    assert accepted(again) == first


def test_a_key_is_refused_for_any_other_request(casino, player):
    one, two = casino.deal(player, LOW), casino.deal(player, LOW, "quantum")
    accepted(player.act(one, "hit", key="k"))
    accepted(player.deposit(100, key="d"))
    with casino.unchanged():
        refused(player.act(one, "stand", key="k"), 422, "key-reused")
        refused(player.act(one, "hit", key="k", step=1), 422, "key-reused")
        refused(player.act(two, "hit", key="k"), 422, "key-reused")
        refused(player.start("bust-bonus", key="k"), 422, "key-reused")
        refused(player.deposit(101, key="d"), 422, "key-reused")


def test_keys_are_private_to_the_player(casino, player):
    other = casino.guest()
    round = casino.deal(player, LOW)
    accepted(player.act(round, "hit", key="k"))
    refused(other.act(round, "hit", key="k"), 404, "no-such-round")
    assert accepted(other.deposit(7, key="k"))["balance"] == 100_007


def test_a_refusal_is_not_stored(casino, player):
    bets = [main(50_000, seat) for seat in (1, 2, 3)]
    casino.shuffler.stack("Ts Ts Ts 9d Kh Kh Kh 8c")
    refused(player.start(bets=bets, key="k"), 402)
    player.deposit(50_000)
    assert accepted(player.start(bets=bets, key="k"))["balance"] == 0


def test_a_repeat_is_answered_after_its_game_is_withdrawn(casino, player):
    casino.restart(mine="decks = 6")
    casino.shuffler.stack(WIN)
    first = accepted(player.start("mine", key="k"))
    casino.restart()
    assert accepted(player.start("mine", key="k")) == first


def test_without_a_key_every_request_counts(player):
    player.deposit(5)
    assert accepted(player.deposit(5))["balance"] == 100_010


@pytest.mark.parametrize("length", [0, 256])
def test_a_key_is_1_to_255_characters(casino, player, length):
    with casino.unchanged():
        problem = refused(player.deposit(5, key="k" * length), 422, "bad-request")
    assert "Idempotency-Key" in problem["detail"]


def test_past_its_expiry_a_request_is_refused_unless_it_was_carried_out(
    casino, player, monkeypatch
):
    def deposit(key):
        return player.post("deposits", {"amount": 500, **expiry}, key)

    def too_dear():
        return player.start(bets=[main(50_000, 1), main(50_000, 2)], key="dear", **expiry)

    moment = datetime.fromisoformat(player.get("me").headers["Cutcard-Time"]) + timedelta(hours=1)
    expiry = {"expires_at": moment.isoformat()}
    casino.shuffler.stack(LOW)
    dealt = player.start("break-the-house", key="deal", **expiry)
    casino.shuffler.stack(LOW)
    refused(too_dear(), 402)
    monkeypatch.setattr(idempotency, "now", lambda: moment - timedelta(microseconds=1))
    deposited = deposit("deposit")
    assert accepted(deposited)["balance"] == 100_400

    monkeypatch.setattr(idempotency, "now", lambda: moment)
    with casino.unchanged():
        assert player.start("break-the-house", key="deal", **expiry).content == dealt.content
        assert deposit("deposit").content == deposited.content
        refused(player.start("break-the-house", key="deal"), 422, "key-reused")
        refused(too_dear(), 409, "request-expired")
        for key in ("late", None):
            refused(player.start(key=key, **expiry), 409, "request-expired")
            refused(player.act(dealt.json(), "double", key, **expiry), 409, "request-expired")
            refused(deposit(key), 409, "request-expired")
    accepted(player.deposit(1, key="late"))


@pytest.mark.parametrize("moment", ["2030-01-31T20:15:07", "soon", "", True, "0000-01-01T00:00Z"])
def test_an_expiry_is_a_moment_with_its_time_zone(player, moment):
    assert "expires_at" in refused(player.start(expires_at=moment), 422, "bad-request")["detail"]


def test_every_answer_of_a_round_comes_again_whatever_has_happened_since(fair_casino):
    admin, player, chance = Operator(fair_casino), fair_casino.guest(), random.Random(3)
    sent = []

    def send(route, body=None):
        key = f"key {len(sent)}"
        sent.append((route, body, key, player.post(route, body, key)))
        return accepted(sent[-1][-1])

    chip = main(1000, seat=3) | {"golden_chip": admin.grant(player.id, count=9, games=GAMES)}
    for number, game in enumerate(GAMES * 3):
        round = send("rounds", {"game": game, "bets": [main(), main(seat=2), chip]})
        send("deposits", {"amount": 1})
        while not round["finished"]:
            if number % 4 == 3 and round["step"]:
                accepted(admin.post(f"rounds/{round['id']}/void", reason="A fault"))
                break
            move = {"step": round["step"], "action": chance.choice(round["legal"])}
            if move["action"] == "bust-bonus":
                move |= {"seat": round["offers"][0]["seat"], "amount": 100}
            round = send(f"rounds/{round['id']}/actions", move)
        if number % 2:
            send(f"rounds/{round['id']}/retire-shoe")
    accepted(admin.try_limits("classic", "FUN", table_max=200_000))
    with fair_casino.house.database.writing() as db:
        reseed(db)
    fair_casino.restart()
    with fair_casino.unchanged():
        for *request, first in sent:
            assert player.post(*request).content == first.content


def test_after_a_change_of_engine_a_repeat_may_be_reworded_but_never_differs(casino, player):
    casino.shuffler.stack("Ts 2s 9d Kh 3h Kc Ks 2h")
    bets = [main(), main(seat=2)]
    dealt = accepted(player.start(bets=bets, key="deal"))
    bust = accepted(player.act(dealt, "hit", key="hit"))
    player.finish(bust)
    casino.query("UPDATE rounds SET engine_version = 0")
    with casino.house.database.writing() as db:
        reword_views(db, "Bust with", "Over, with")
    assert accepted(player.act(dealt, "hit", key="hit")) == bust
    with casino.house.database.writing() as db:
        reword_views(db, '"decision-asked"', '"peeked"')
    with casino.unchanged():
        refused(player.start(bets=bets, key="deal"), 409, "answer-expired")
