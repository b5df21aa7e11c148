"""Who gets a proof and when, and how a shoe is retired."""

import hashlib

import pytest

from cutcard.fairness.proof import read_proof
from cutcard.fairness.verifier import rules_in, verify
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main, outcomes, refused
from tests.support.house.busy_house import fill, open_round
from tests.support.house.casino import LOW, WIN

on_sqlite = pytest.mark.databases("sqlite")


def retire(player, round, key=None):
    return player.post(f"rounds/{round['id']}/retire-shoe", None, key)


def ask(player, round):
    return player.get(f"rounds/{round['id']}/proof")


def verified(player, round):
    proof = read_proof(accepted(ask(player, round)))
    checks = verify(proof, rules_in(proof), round["shoe"]["commitment"])
    assert [check for check in checks if check.fault] == []
    return proof


@on_sqlite
def test_every_kind_of_round_has_a_proof_that_holds(fair_casino):
    made = fill(fair_casino)
    for round in (*made.played, made.in_euros):
        accepted(retire(made.player, round))
        proof = verified(made.player, round)
        assert (proof.staked, proof.returned) == (round["staked"], round["returned"])
        assert len(proof.earlier_rounds) == round["shoe"]["rounds_before"]
    void = verified(made.player, made.void)
    assert (void.voided, void.golden_chip_seat, void.cards.count("??")) == (True, 1, 1)


def test_a_proof_waits_for_the_shoe_and_the_shoe_for_an_open_round(casino, player):
    def seeds():
        return accepted(player.get("seeds?game=classic"))

    promised = seeds()
    first = player.finish(casino.deal(player, WIN, client_seed="mine"))
    second = casino.deal(player, LOW)
    in_use = {"commitment": promised["next_commitment"], "client_seed": "mine", "rounds": 1}
    assert promised["shoe"] is None
    assert seeds()["shoe"] == in_use | {"last_round": second["id"], "round_open": True}
    with casino.unchanged():
        for round in (first, second):
            refused(ask(player, round), 409, "seed-in-use")
            refused(retire(player, round), 409, "round-open")
    player.finish(second)
    shown = accepted(retire(player, first))["shoe"]["server_seed"]
    assert hashlib.sha256(bytes.fromhex(shown)).hexdigest() == promised["next_commitment"]
    assert (accepted(ask(player, second))["server_seed"], seeds()["shoe"]) == (shown, None)

    third = casino.deal(player, LOW, client_seed="new")["shoe"]
    assert (third["client_seed"], third["rounds_before"]) == ("new", 0)
    assert third["commitment"] != promised["next_commitment"]
    with casino.unchanged():
        accepted(retire(player, first))  # Sent again, it does not take the new shoe.


@on_sqlite
def test_a_round_is_proved_only_to_its_player(casino, player):
    round = player.finish(casino.deal(player, WIN))
    refused(retire(casino.guest(), round), 404, "no-such-round")
    accepted(retire(player, round, key="once"))
    refused(player.deposit(100, key="once"), 422, "key-reused")
    refused(ask(casino.guest(), round), 404, "no-such-round")


@on_sqlite
def test_a_blocked_player_can_prove_a_round_of_rules_that_are_gone(fair_casino):
    fair_casino.restart(mine="decks = 1\npenetration = 0.9")
    admin, player = Operator(fair_casino), fair_casino.guest()
    admin.release("mine")
    round = player.finish(open_round(player, "mine"))
    accepted(admin.upload("mine", "decks = 2"))
    admin.release("mine")
    accepted(admin.post(f"players/{player.id}/block", blocked=True, reason="Asked to be"))
    fair_casino.restart()
    accepted(retire(player, round))
    assert verified(player, round).draws.decks == 1


@on_sqlite
def test_a_shoe_starts_only_from_the_commitment_that_was_seen(casino, player):
    seen = player.me()["next_commitment"]
    player.finish(casino.deal(player, WIN, commitment=seen))
    player.finish(casino.deal(player, WIN, commitment=seen))  # No shoe starts, so it is ignored.
    casino.shuffler.stack(WIN)
    with casino.unchanged():
        refused(player.start("bust-bonus", commitment=seen), 409, "commitment-changed")


def test_retiring_and_dealing_at_once_never_deal_from_a_shown_seed(casino, player, race):
    first = player.finish(casino.deal(player, WIN))
    casino.shuffler.stack(LOW)
    replies = race(lambda each, n: retire(each, first) if n < 4 else each.start(bets=[main()]))
    assert set(outcomes(replies)) <= {"accepted", "round-open"}
    [dealt] = [reply.json() for reply in replies[4:] if reply.is_success]
    was_shown = player.fetch(first)["shoe"]["server_seed"] is not None
    assert was_shown == (dealt["shoe"]["commitment"] != first["shoe"]["commitment"])
    assert player.fetch(dealt)["shoe"]["server_seed"] is None
