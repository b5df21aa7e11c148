"""An operator opens standing tables, and sees, pauses, voids and closes any."""

import pytest

from cutcard.house.audit import audit
from cutcard.house.storage.backups import reseed
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, main, refused
from tests.support.clients.table import Table, let_pass
from tests.support.storage.databases import on_every_database

pytestmark = pytest.mark.usefixtures("no_studies")


@pytest.fixture
def friends(casino):
    return [casino.guest(), casino.guest()]


@pytest.fixture
def table(casino, friends):
    """In play: 19 and 17 against 17, with the first to act."""
    table = Table.seating(friends, decision_seconds=200)
    accepted(table.sit(friends[0], 1, name="<i>Ada</i>"))
    casino.shuffler.stack("Ts Th 7d 9s 7h Td")
    table.bet_all(friends)
    return table


def test_a_standing_table_is_listed_until_it_is_closed(casino, admin, player):
    terms = {"game": "bust-bonus", "currency": "FUN", "bet_seconds": "10", "decision_seconds": "30"}
    assert admin.form("tables", "tables")(name="Main floor", **terms).status_code == 303
    Table.opened(casino.guest())
    (listed,) = accepted(player.get("tables"))
    assert accepted(Table(listed["id"]).sit(player, 7))["decision_seconds"] == 30
    (listed,) = accepted(casino.http.get("/api/v1/tables"))
    assert (listed["name"], listed["seats"], listed["seats_taken"]) == ("Main floor", 7, 1)
    assert "6 of 7 seats free Join" in words(casino.http.get("/"))
    accepted(admin.post(f"tables/{listed['id']}/pause", paused=True))
    assert "6 of 7 seats free · paused Watch" in words(casino.http.get("/"))

    again = admin.form("tables", "tables")(name="MAIN floor", **terms | {"bet_seconds": "0"})
    assert "no other standing table" in words(again)
    assert "from 1 to 3,600 seconds" in words(again)
    assert admin.form(f"tables/{listed['id']}", f"tables/{listed['id']}/close")().status_code == 303
    assert accepted(player.get("tables")) == []
    assert [each["name"] for each in admin.items("tables")] == [None]
    logged = [each["action"] for each in admin.items("audit")[:3]]
    assert logged == ["close-table", "pause-table", "open-table"]


def test_the_pages_show_who_is_seated_and_each_players_money(admin, friends, table):
    id = table.finish(friends)[0]["id"]
    for path in ("tables", f"tables/{table.id}"):
        assert "&lt;i&gt;Ada" in admin.page(path).text
    assert f"1 Player {friends[0].id} 1.00 2.00 2 Player {friends[1].id} 1.00 1.00" in words(
        admin.page(f"rounds/{id}")
    )
    (whole,), (own,) = admin.items("rounds"), admin.items("rounds", player=friends[1].id)
    assert (whole["staked"], whole["returned"]) == (200, 300)
    assert (own["player"], own["staked"], own["returned"]) == (friends[1].id, 100, 100)


@on_every_database
def test_a_pause_stops_the_round_and_its_clock_for_all(casino, admin, friends, table):
    ada, bo = friends
    let_pass(casino.house, 150)
    accepted(admin.post(f"tables/{table.id}/pause", paused=True))
    refused(table.act(ada, "stand"), 409, "table-paused")
    accepted(table.leave(bo))
    let_pass(casino.house, 1000)
    assert (table.seen_by(ada)["phase"], table.round_of(ada)["step"]) == ("paused", 0)

    accepted(admin.post(f"tables/{table.id}/pause", paused=False))
    let_pass(casino.house, 150)
    assert accepted(table.act(ada, "stand"))["finished"]


def test_a_table_closes_only_once_its_round_is_played_out(admin, friends, table):
    accepted(admin.post(f"tables/{table.id}/pause", paused=True))
    closing = accepted(admin.post(f"tables/{table.id}/close"))
    assert (closing["phase"], closing["closing"]) == ("playing", True)
    refused(table.sit(friends[0], 3), 409, "table-closed")
    round = table.finish(friends)[0]
    assert (round["returned"], table.seen_by(friends[0])["phase"]) == (200, "closed")
    accepted(friends[1].get(f"rounds/{round['id']}/proof"))


@on_every_database
@pytest.mark.parametrize("how", ["void", "reseed"])
def test_a_void_returns_everyones_stakes_and_betting_opens_on_a_new_shoe(
    casino, admin, friends, table, how
):
    before = table.seen_by(friends[0])
    if how == "void":
        accepted(admin.post(f"rounds/{before['round']}/void", reason="A fault"))
    else:
        with casino.house.database.writing() as db:
            reseed(db)
    after = table.seen_by(friends[0])
    assert (after["phase"], after["players"][0]["decides_by"]) == ("betting", None)
    assert (after["next_commitment"] == before["next_commitment"]) is (how == "void")
    assert [table.round_of(each)["balance"] for each in friends] == [100_000] * 2

    casino.shuffler.stack("As Ah 9d Kh Ks 8c")
    table.bet_all(friends)
    assert table.round_of(friends[0])["shoe"]["commitment"] == after["next_commitment"]
    assert audit(casino.house.database, casino.shuffler).problems == []


def test_the_audit_finds_a_stake_or_a_seat_given_to_the_wrong_player(casino, friends, table):
    table.finish(friends)
    casino.query("UPDATE round_players SET number = 3 - number")
    found = {each.detail for each in audit(casino.house.database, casino.shuffler).problems}
    assert "its player is not the one with that number at its table" in found
    assert any("a return of 200 on main was never booked" in each for each in found)


def test_a_paused_game_takes_no_bets_at_its_shared_tables(admin, player):
    table = Table.seating([player])
    accepted(admin.post("games/classic/pause", paused=True))
    refused(table.bet(player, main()), 409, "game-paused")
    refused(player.post("tables", {"game": "classic"}), 409, "game-paused")
