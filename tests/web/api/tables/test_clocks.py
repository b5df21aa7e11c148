"""Nobody holds the table up: not one who is slow, blocked, or out of money."""

from datetime import UTC, datetime

import pytest

from cutcard.house.audit import audit
from cutcard.house.tables.shared import clock
from tests.support.clients.player import accepted, main, refused
from tests.support.clients.table import Table, let_pass
from tests.support.house.casino import WIN

on_sqlite = pytest.mark.databases("sqlite")
LONG = {"bet_seconds": 100, "decision_seconds": 200}  # So that real time is of no account.


def seconds_to(moment):
    return (datetime.fromisoformat(moment) - datetime.now(UTC)).total_seconds()


def test_betting_closes_so_long_after_the_first_bet(casino, friends):
    ada, bo, cy = friends
    table = Table.seating(friends, **LONG)
    assert 50 < seconds_to(accepted(table.bet(ada, main()))["bets_close_at"]) <= 100
    let_pass(casino.house, 50)
    assert seconds_to(accepted(table.bet(bo, main(seat=2)))["bets_close_at"]) <= 50
    casino.shuffler.stack("Ts Th 7d 9s 7h Td")
    let_pass(casino.house, 50)
    assert [table.seen_by(each)["round"] is None for each in friends] == [False, False, True]
    assert (table.seen_by(cy)["phase"], cy.me()["balance"]) == ("playing", 100_000)


def test_the_house_declines_stands_and_makes_no_more_bets_for_one_who_is_out_of_time(
    casino, friends
):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], "bust-bonus", **LONG)
    casino.shuffler.stack("2s Th Ad 3s 9h 7d")
    table.bet_all([ada, bo])
    accepted(table.act(bo, "decline"))
    late, phases = table.round_of(ada), []
    let_pass(casino.house, 100)
    assert table.round_of(ada) == late
    let_pass(casino.house, 100)
    refused(ada.act(late, "insure"), 409, "stale-step")
    while not (round := table.round_of(ada))["finished"]:
        phases.append((round["phase"], [turn["player"] for turn in round["turns"]]))
        let_pass(casino.house, 200)
    assert phases == [("playing", [1]), ("playing", [2]), ("last-call", [1, 2])]
    assert (round["step"], round["net"], table.round_of(bo)["net"]) == (
        3,
        {"1/main": -100},
        {"2/main": 100},
    )


@on_sqlite
def test_each_decision_has_its_own_time_and_a_bet_buys_none(casino, friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], "bust-bonus", **LONG)
    casino.shuffler.stack("2s Th 9d 3s 9h 9c 2d")
    table.bet_all([ada, bo])

    def left():
        due = [each["decides_by"] for each in table.seen_by(ada)["players"]]
        return [moment and round(seconds_to(moment), -2) for moment in due]

    let_pass(casino.house, 100)
    accepted(table.act(ada, "bust-bonus", seat=1, amount=100))
    accepted(table.act(bo, "bust-bonus", seat=2, amount=100))
    assert left() == [100, None]
    accepted(table.act(ada, "hit"))
    assert left() == [200, None]


def spend_all_but(casino, admin, player, minor):
    change = {"currency": "FUN", "amount": minor - player.me()["balance"], "reason": "A test"}
    accepted(admin.post(f"players/{player.id}/adjustments", **change))


@pytest.mark.parametrize("why", ["blocked", "broke", "loss limit"])
@on_sqlite
def test_betting_does_not_wait_for_one_who_cannot_bet(casino, admin, friends, why):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], **LONG)
    casino.shuffler.stack("Ts 7d 9s Td")
    if why == "broke":
        spend_all_but(casino, admin, bo, 99)
    elif why == "loss limit":
        accepted(bo.send("PUT", "loss-limit", amount=99))
    accepted(table.bet(ada, main()))
    if why == "blocked":
        accepted(admin.post(f"players/{bo.id}/block", blocked=True, reason="A test"))
        let_pass(casino.house, 0)
        refused(table.sit(bo, 2), 403, "player-blocked")
    seen = table.seen_by(ada)
    assert (seen["phase"], len(seen["players"])) == ("playing", 1 if why == "blocked" else 2)


@on_sqlite
def test_the_house_plays_at_once_for_one_who_is_blocked(casino, admin, friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], **LONG)
    casino.shuffler.stack("Ts Th 7d 9s 9h Td")
    table.bet_all([ada, bo])
    accepted(admin.post(f"players/{ada.id}/block", blocked=True, reason="A test"))
    let_pass(casino.house, 0)
    assert accepted(table.act(bo, "stand"))["finished"]
    assert (table.round_of(ada)["returned"], len(table.seen_by(bo)["players"])) == (200, 1)


@on_sqlite
def test_no_further_bet_waits_for_one_who_cannot_afford_it(casino, admin, friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], "bust-bonus", **LONG)
    spend_all_but(casino, admin, bo, 149)
    casino.shuffler.stack("Ts Th Ad 9s 9h 9c")
    table.bet_all([ada, bo])
    assert accepted(table.act(ada, "decline"))["phase"] == "playing"
    accepted(table.act(ada, "stand"))
    assert [turn["player"] for turn in accepted(table.act(bo, "stand"))["turns"]] == [1]


def test_a_bet_whose_money_has_gone_is_left_out_and_only_its_player_is_told(casino, admin, friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], **LONG)
    accepted(table.bet(ada, main(500)))
    spend_all_but(casino, admin, ada, 321)
    casino.shuffler.stack("Ts 7d 9s Td")
    dealt = accepted(table.bet(bo, main(seat=2)))
    assert (dealt["phase"], dealt["refused"]) == ("playing", None)
    seen = table.seen_by(ada)
    assert (seen["round"], "3.21 FUN" in seen["refused"], ada.me()["balance"]) == (None, True, 321)


@on_sqlite
def test_a_bet_is_not_dealt_under_rules_that_it_was_not_made_under(casino, friends):
    ada, bo, _ = friends
    casino.restart(trial="decks = 6")
    table = Table.seating([ada, bo], "trial", **LONG)
    accepted(table.bet(ada, main()))
    casino.restart(trial='blackjack_pays = "1:1"')
    casino.shuffler.stack("Ts 7d 9s Td")
    accepted(table.bet(bo, main(seat=2)))
    assert table.seen_by(ada)["refused_code"] == "rules-changed"


def test_loss_limits_and_golden_chips_are_each_players_own(casino, admin, friends):
    ada, bo, cy = friends
    table = Table.seating(friends, **LONG)
    accepted(cy.send("PUT", "loss-limit", amount=1000))
    casino.shuffler.stack("Ts Th 5c 7d 9s 7h 6c Td 9c")
    for seat, player in ((1, ada), (2, bo)):
        accepted(table.bet(player, main(1000, seat) | {"golden_chip": admin.grant(player.id)}))
    accepted(table.bet(cy, main(400, 3)))
    accepted(table.act(ada, "double"))
    assert accepted(cy.get("loss-limit"))["left"] == 600
    table.finish(friends)
    assert [each.me()["balance"] - 100_000 for each in friends] == [-1000, 0, -400]
    assert [len(accepted(each.get("golden-chips"))) for each in (ada, bo)] == [0, 1]
    assert audit(casino.house.database, casino.shuffler).problems == []


@on_sqlite
def test_the_clock_is_beaten_between_one_table_and_the_next(casino, friends, monkeypatch):
    for _ in range(3):
        casino.shuffler.stack(WIN)
        accepted(Table.seating(friends, bet_seconds=300).bet(friends[0], main()))
    dealt = []
    monkeypatch.setattr(clock, "BEAT_MS", 0)
    monkeypatch.setattr(
        clock, "beat", lambda _: dealt.append(len(casino.query("SELECT 1 FROM rounds")))
    )
    let_pass(casino.house, 300)
    assert set(dealt) == {0, 1, 2}
