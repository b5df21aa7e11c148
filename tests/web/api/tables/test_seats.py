"""Opening a table, sitting down and leaving."""

import pytest

from cutcard.house.tables.shared import seating
from cutcard.house.tables.shared.timekeeper import Timekeeper
from tests.support.clients.player import accepted, main, outcomes, refused
from tests.support.clients.table import Table
from tests.support.house.clock import Clock

on_sqlite = pytest.mark.databases("sqlite")


def seats(table, player):
    return {each["name"]: each["seats"] for each in table.seen_by(player)["players"]}


def test_whoever_has_the_link_can_watch_and_take_free_seats(casino, friends):
    ada, bo, _ = friends
    table = Table.opened(ada, "bust-bonus")
    assert accepted(table.sit(bo, 7, name=" <b>Bo</b> "))["you"] == 1
    refused(table.sit(ada, 7), 409, "seat-taken")
    refused(table.sit(ada, 8), 422, "no-such-seat")
    refused(table.sit(ada, 1, name="A\u202eda"), 422, "bad-name")
    for seat in (2, 1, 2):
        accepted(table.sit(ada, seat))
    assert seats(table, ada) == {"<b>Bo</b>": [7], "Player 2": [1, 2]}
    assert accepted(casino.http.get(f"/api/v1/tables/{table.id}"))["you"] is None
    accepted(table.sit(bo, 7, name=""))
    assert seats(table, ada) == {"Player 1": [7], "Player 2": [1, 2]}
    refused(ada.get("tables/" + "0" * 20), 404, "no-such-table")


def test_of_those_who_reach_for_one_seat_one_gets_it(casino, player, race):
    table, others = Table.opened(player), [casino.guest() for _ in range(4)]
    responses = race(lambda by, n: table.sit(type(by)(by.http, others[n].token), 3), threads=4)
    assert outcomes(responses) == ["accepted", *["seat-taken"] * 3]


@on_sqlite
def test_a_repeated_request_is_carried_out_once(casino, player):
    opened = [player.post("tables", {"game": "classic"}, "open") for _ in range(2)]
    assert accepted(opened[0]) == accepted(opened[1])
    table = Table(opened[0].json()["id"])
    accepted(table.sit(player, 1))
    casino.shuffler.stack("As 9d Kh 8c")
    first = accepted(table.bet(player, main(), key="bet"))
    with casino.unchanged():
        assert accepted(table.bet(player, main(), key="bet")) == first
        refused(table.bet(player, main(200), key="bet"), 422, "key-reused")
    assert player.me()["balance"] == 100_150


@on_sqlite
def test_bets_go_only_on_ones_own_seats_and_can_be_changed_until_the_deal(casino, friends):
    ada, bo, watcher = friends
    table = Table.seating([ada, bo])
    with casino.unchanged():
        refused(table.bet(ada, main(seat=2)), 403, "not-your-seat")
        refused(table.bet(ada, main(seat=3)), 403, "not-your-seat")
        refused(table.bet(watcher, main(seat=3)), 403, "not-your-seat")
        refused(table.bet(ada, main(seat=6)), 422, "no-such-seat")
        refused(table.bet(ada, main(50)), 422, "below-limit")
        refused(table.bet(ada, main(), commitment="0" * 64), 409, "commitment-changed")
    assert accepted(table.bet(ada, main(200)))["bets_close_at"]
    assert accepted(table.bet(ada))["bets_close_at"] is None
    accepted(table.bet(ada, main(500)))
    assert accepted(table.bet(ada, main(300)))["players"][0]["bets"] == [
        main(300) | {"golden_chip": False}
    ]
    assert ada.me()["balance"] == 100_000
    casino.shuffler.stack("Ts Th 7d 9s 7h Td")
    assert accepted(table.bet(bo, main(seat=2)))["phase"] == "playing"
    refused(table.bet(ada, main()), 409, "round-open")
    assert ada.me()["balance"] == 99_700


def test_the_house_stands_at_once_for_one_who_leaves_and_pays_them(casino, friends):
    ada, bo, cy = friends
    table = Table.seating([ada, bo])
    accepted(table.sit(ada, 3))
    casino.shuffler.stack("Ts Th Ad 9s 7h 7d")
    table.bet_all([ada, bo])
    refused(table.leave(ada, seat=1), 409, "round-open")
    accepted(table.leave(ada, seat=3))
    assert accepted(table.leave(ada))["players"][0]["leaving"]
    refused(table.sit(cy, 1), 409, "seat-taken")

    accepted(table.act(bo, "decline"))
    assert accepted(table.act(bo, "stand"))["finished"]
    assert (seats(table, cy), table.round_of(ada)["returned"]) == ({"Player 2": [2]}, 200)
    assert accepted(table.sit(cy, 1))["you"] == 3
    assert accepted(table.sit(ada, 4))["you"] == 1


@on_sqlite
def test_giving_up_one_seat_takes_back_only_its_bets(friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo], "quantum")
    for seat in (3, 4):
        accepted(table.sit(ada, seat))
    accepted(table.bet(ada, main(), main(seat=3), {"bet": "dealers-pair", "amount": 100}))
    left = [accepted(table.leave(ada, seat=seat))["players"][0]["bets"] for seat in (3, 1)]
    assert [[bet["seat"] for bet in bets] for bets in left] == [[1, None], []]


@on_sqlite
def test_a_commitment_binds_only_the_round_that_starts_a_shoe(casino, player):
    table = Table.seating([player])
    first = table.seen_by(player)["next_commitment"]
    for _ in range(2):
        casino.shuffler.stack("As 9d Kh 8c")
        accepted(table.bet(player, main(), commitment=first))
    assert table.round_of(player)["shoe"]["commitment"] == first


@on_sqlite
def test_the_deal_does_not_wait_for_one_who_has_left(casino, friends):
    ada, bo, _ = friends
    table = Table.seating([ada, bo])
    accepted(table.bet(ada, main()))
    casino.shuffler.stack("Ts 7d 9s Td")
    assert accepted(table.leave(bo))["phase"] == "playing"


@on_sqlite
def test_a_seat_is_given_up_after_five_rounds_without_a_bet(casino, player):
    table = Table.seating([player])
    accepted(table.sit(player, 2))
    for bets in [[main()]] * 4 + [[main(), main(seat=2)]] + [[main()]] * 5:
        assert seats(table, player) == {"Player 1": [1, 2]}
        casino.shuffler.stack("As 9d Kh 8c" if len(bets) == 1 else "As Ah 9d Kh Ks 8c")
        accepted(table.bet(player, *bets))
    assert seats(table, player) == {"Player 1": [1]}


@on_sqlite
def test_the_number_of_tables_is_bounded(casino, friends, monkeypatch):
    ada, bo, _ = friends
    monkeypatch.setattr(seating, "MOST_TABLES", seating.MOST_TABLES_A_PLAYER + 1)
    for _ in range(seating.MOST_TABLES_A_PLAYER):
        Table.opened(ada)
    assert "you have 10" in refused(ada.post("tables", {"game": "classic"}), 429)["detail"].lower()
    assert [each["is_own"] for each in accepted(ada.get("tables"))] == [True] * 10
    Table.opened(bo)
    refused(bo.post("tables", {"game": "classic"}), 429, "too-many-tables")


def test_an_idle_table_closes_and_its_rounds_get_their_proofs(casino, admin, friends, monkeypatch):
    ada, bo, cy = friends
    clock, timekeeper = Clock(monkeypatch), Timekeeper(casino.house)
    standing = Table(accepted(admin.post("tables", name="Main", game="classic"))["id"])
    deserted, idle, unused = Table.opened(ada), Table.opened(ada), Table.opened(ada)
    rounds = []
    for table, player in ((deserted, ada), (idle, bo), (standing, cy)):
        accepted(table.sit(player, 1))
        casino.shuffler.stack("As 9d Kh 8c")
        rounds.append((player, accepted(table.bet(player, main()))["round"]))
    accepted(deserted.leave(ada))

    def after(**span):
        clock.move(**span)
        timekeeper.clear_idle_tables()
        phases = [each.seen_by(ada)["phase"] for each in (deserted, idle, standing, unused)]
        proofs = [player.get(f"rounds/{id}/proof").status_code for player, id in rounds]
        return [phase == "closed" for phase in phases], proofs

    assert after(minutes=4) == ([False] * 4, [409] * 3)
    assert after(minutes=2) == ([True, False, False, False], [200, 409, 409])
    assert after(minutes=25) == ([True, True, False, True], [200] * 3)
    assert seats(standing, cy) == {}
    refused(idle.sit(bo, 1), 409, "table-closed")
    assert [each["name"] for each in accepted(bo.get("tables"))] == ["Main"]


@on_sqlite
def test_outside_fun_only_a_standing_table_keeps_a_reviewed_cut_card(casino, admin, player):
    admin.release("classic", "EUR", cut_card=True)
    standing = accepted(admin.post("tables", name="Main", game="classic", currency="EUR"))
    tables = [Table.opened(player), Table(standing["id"]), Table.opened(player, currency="EUR")]
    shoes = []
    for table in tables:
        accepted(table.sit(player, 1))
        casino.shuffler.stack("As 9d Kh 8c")
        accepted(table.bet(player, main()))
        shoes.append(table.round_of(player)["shoe"])
    assert [shoe["cut_card"] for shoe in shoes] == [234, 234, 0]
    assert [shoe["server_seed"] is None for shoe in shoes] == [True, True, False]
