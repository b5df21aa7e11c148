"""The rules of the variants, from the request to the ledger, the reports and the proof."""

from random import Random

import pytest

from cutcard.fairness.proof import read_proof
from cutcard.fairness.verifier import rules_in, verify
from cutcard.house.audit import audit
from cutcard.rules.files.rewriting import rewritten
from tests.support.clients.gambler import audited
from tests.support.clients.operator import Operator, words
from tests.support.clients.player import accepted, main, refused
from tests.support.rounds.random_rounds import APPETITE
from tests.support.rounds.random_rules import BETS_ON_PLAY, random_rules

on_sqlite = pytest.mark.databases("sqlite")
# 8-8 against 17: a free split, and then a free double of the new hand.
FREE_ALL_THE_WAY = "8s 7d 8h Tc Td 3c 9s"


def acting(player, round, actions):
    for action in actions.split():
        round = accepted(player.act(round, action))
    return round


def leave(admin, player, balance):
    taken = {"currency": "FUN", "amount": balance - player.me()["balance"], "reason": "To test"}
    accepted(admin.post(f"players/{player.id}/adjustments", **taken))


def test_free_moves_need_no_money_and_no_room_under_a_loss_limit(casino, admin, player):
    accepted(player.send("PUT", "loss-limit", amount=100))
    leave(admin, player, 100)
    round = casino.deal(player, FREE_ALL_THE_WAY, "free-bet")
    assert (round["balance"], round["free"]) == (0, ["split"])
    round = acting(player, round, "split stand")
    assert round["free"] == ["double"]
    round = acting(player, round, "double")
    stakes = [(hand["stake"], hand.get("free_stakes")) for hand in round["hands"]]
    assert (stakes, "free" in round) == ([(100, None), (0, 2)], False)
    assert (round["staked"], round["returned"], round["balance"]) == (100, 400, 400)
    [past] = accepted(player.get("rounds"))["rounds"]
    assert [(bet["staked"], bet["returned"]) for bet in past["bets"]] == [(100, 400)]
    takings = "SELECT staked, returned, compared_staked, opening FROM "
    kept = casino.query(f"{takings} bet_takings UNION ALL {takings} new_takings")
    assert kept == [(100, 400, 100, 100)]
    assert "+ 2 free stakes" in words(admin.page(f"rounds/{round['id']}"))
    assert audit(casino.house.database, casino.shuffler).ok


@on_sqlite
def test_a_redouble_needs_the_hands_whole_stake(casino, admin, player):
    casino.restart(mine="max_doubles = 3")
    leave(admin, player, 700)
    round = acting(player, casino.deal(player, "2s 9d 3h Tc 2d 2h 2c", "mine"), "double double")
    with casino.unchanged():
        problem = refused(player.act(round, "double"), 402, "not-enough-money")
    assert (problem["needed"], problem["missing"]) == (400, 100)
    accepted(player.deposit(100))
    assert acting(player, round, "double")["staked"] == 800


@on_sqlite
def test_a_move_out_of_turn_is_refused_and_changes_nothing(casino, player):
    casino.restart(mine='surrender = "early"')
    round = casino.deal(player, "Ts Ad 6h 9c", "mine")
    assert (round["phase"], round["legal"]) == ("surrender", ["surrender", "play-on"])
    with casino.unchanged():
        for action in ("hit", "insure", "rescue"):
            refused(player.act(round, action), 422, "surrender-first")
    round = acting(player, round, "play-on decline")
    with casino.unchanged():
        for action in ("play-on", "surrender", "rescue"):
            refused(player.act(round, action), 422, f"cannot-{action}")


@on_sqlite
def test_a_void_is_told_from_a_finished_round_when_both_cards_are_face_up(casino, admin, player):
    player.finish(casino.deal(player, "Ts 9d Kh 8c", "double-exposure"))
    round = casino.deal(player, "Ts 9d 6h 8c", "double-exposure")
    assert round["dealer"]["cards"] == ["9d", "8c"]
    accepted(admin.post(f"rounds/{round['id']}/void", reason="Misdeal"))
    sums = "SELECT rounds, voided, refunded FROM "
    kept = casino.query(f"{sums} bet_takings UNION ALL {sums} new_takings")
    assert [sum(column) for column in zip(*kept, strict=True)] == [1, 1, 100]
    assert audit(casino.house.database, casino.shuffler).ok


def random_rule_file(chance):
    rules = {key: value for key, value in random_rules(chance).items() if value is not None}
    return rewritten("", rules | {"side_bets": BETS_ON_PLAY})


def play_at_random(chance, admin, player, game):
    """Some rounds have a Golden Chip, and some are called off. Each action is sent twice."""
    bets = [main(840, seat) for seat in (1, 2, 3)]
    bets += [{"seat": 2, "bet": bet, "amount": 100} for bet in BETS_ON_PLAY]
    if chance.random() < 0.5:
        bets[0]["golden_chip"] = admin.grant(player.id, value=840, games=[game])
    round, sent = accepted(player.start(game, bets)), []
    while not round["finished"] and chance.random() < 0.95:
        [action] = chance.choices(round["legal"], [APPETITE.get(a, 1) for a in round["legal"]])
        request = round, action, f"{round['id']}-{round['step']}"
        round = accepted(player.act(*request))
        sent.append((request, round))
    if not round["finished"]:
        accepted(admin.post(f"rounds/{round['id']}/void", reason="To test"))
    assert [accepted(player.act(*request)) for request, _ in sent] == [each for _, each in sent]
    return player.fetch(round)


@on_sqlite
def test_rounds_under_random_rules_balance_and_prove(fair_casino, monkeypatch):
    chance = Random(0)
    monkeypatch.setattr(
        "cutcard.house.players.player_store.new_server_seed", lambda: chance.randbytes(32)
    )
    files = {f"random-{number}": random_rule_file(chance) for number in range(8)}
    fair_casino.restart(**files)
    admin, player = Operator(fair_casino), fair_casino.guest()
    rounds = [play_at_random(chance, admin, player, game) for game in [*files] * 2]
    assert player.me()["balance"] == 100_000 + sum(r["returned"] - r["staked"] for r in rounds)
    told = {event["type"] for round in rounds for event in round["events"]}
    assert told >= {"free-staked", "surrender-offered"}
    assert audited(fair_casino.url)["rounds"] == len(rounds)
    for round in rounds[-len(files) :]:
        accepted(player.post(f"rounds/{round['id']}/retire-shoe", None))
        proof = read_proof(accepted(player.get(f"rounds/{round['id']}/proof")))
        assert [check for check in verify(proof, rules_in(proof)) if check.fault] == []
