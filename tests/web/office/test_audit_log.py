"""Who changed what, when, from what to what."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from cutcard.house.storage.schema import now
from tests.support.clients.operator import Operator, words
from tests.support.clients.player import accepted
from tests.support.house.casino import WIN, Casino
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import on_every_database


@on_every_database
def test_every_change_is_logged(casino, admin, player):
    start, who = now(), f"players/{player.id}"
    round = casino.deal(player, WIN)["id"]
    old = admin.release("classic", "JPY", table_max=60_000)["newest_version"][:8]
    new = accepted(admin.upload("classic", "decks = 8"))["newest_version"][:8]
    admin.post("games/classic/pause", paused=True)
    admin.post(f"golden-chips/{admin.grant(player.id, count=2)}/revoke")
    admin.post(f"rounds/{round}/void", reason="Stuck")
    admin.post(f"{who}/adjustments", currency="FUN", amount=250, reason="Goodwill")
    admin.post(f"{who}/block", blocked=True, reason="Asked")
    admin.post(f"{who}/name", name="Zoë")
    admin.post("games/classic/limits/JPY/withdraw")

    entries = [e for e in admin.items("audit")[::-1] if datetime.fromisoformat(e["at"]) >= start]
    assert {entry["who"] for entry in entries} == {"ada"}
    logged = [(e["action"], e["subject"], *e["changes"][0].values(), e["reason"]) for e in entries]
    game, granted = "games/classic", logged[5][4]
    assert granted.startswith("2 × 10.00 FUN for classic, until 20")
    assert logged == [
        ("open-currency", game, "JPY", None, "preview", None),
        ("set-limits", game, "One player, in all", "300,000 JPY", "60,000 JPY", None),
        ("release", game, "Version in JPY", None, old, None),
        ("add-version", game, "Newest version", old, new, None),
        ("pause", game, "Game", "running", "paused", None),
        ("grant-chips", who, "Grant 1", None, granted, None),
        ("revoke-chips", who, "Chips left of grant 1", "2", "0", None),
        ("void-round", who, f"Round {round}", "open", "void", "Stuck"),
        ("adjust-balance", who, "Balance", "1,000.00 FUN", "1,002.50 FUN", "Goodwill"),
        ("block-player", who, "Player", "active", "blocked", "Asked"),
        ("name-player", who, "Name", None, "Zoë", None),
        ("withdraw", game, "Version in JPY", old, None, None),
    ]
    assert len(admin.items("audit", subject=who)) == 6
    page = words(admin.page("audit?q=ADA+goodwill"))
    assert "1,000.00 FUN → 1,002.50 FUN Goodwill" in page
    assert "Stuck" not in page


def found(operator, typed):
    return [entry["reason"] or entry["action"] for entry in operator.items("audit", q=typed)[::-1]]


@pytest.mark.parametrize("is_upgraded", [False, True])
@on_every_database
def test_a_line_is_found_by_all_that_it_shows(casino, admin, player, is_upgraded):
    def adjust(player, currency, amount, reason):
        body = {"currency": currency, "amount": amount, "reason": reason}
        accepted(admin.post(f"players/{player.id}/adjustments", **body))

    admin.release("classic", "EUR")
    *_, twelve = (casino.guest() for _ in range(10))
    assert (player.id, twelve.id) == (2, 12)
    round = casino.deal(player, WIN, currency="EUR")["id"]
    accepted(admin.post(f"rounds/{round}/void", reason="Stuck"))
    adjust(player, "EUR", 250, "Refund")
    adjust(twelve, "FUN", -1250, "Ticket #4711, 100%")
    adjust(twelve, "FUN", 250, f"See …{round[-8:]}")
    ticket, see = "Ticket #4711, 100%", f"See …{round[-8:]}"
    accepted(admin.post(f"players/{twelve.id}/name", name="Zoë Straße 王小明"))
    accepted(admin.post(f"golden-chips/{admin.grant(twelve.id, value=700)}/revoke"))
    if is_upgraded:  # A log from before there were words.
        casino.query("DELETE FROM audit_words")
        casino.restart()

    searches = [
        (["Player 2", "player  #2", "players/2"], ["Stuck", "Refund"]),
        (["Player 1"], []),
        (["player 12 adjust"], [ticket, see]),
        ([round, round[-8:].upper(), f"…{round[-8:]}"], ["Stuck", see]),
        (["eur balance"], ["Stuck", "Refund"]),
        (["FUN balance"], [ticket, see]),
        (["2.50", "2,5"], ["Refund", see]),
        (["€2.50", "2,50 eur", "1,002.50", "1002.5"], ["Refund"]),
        (["12.50", "4711", "#4711", "%", "tick"], [ticket]),
        (["ZOË", "strasse", "小明"], ["name-player"]),
        (["7 FUN", "grant 1", f"{now():%Y-%m-%d} chips player"], ["grant-chips", "revoke-chips"]),
        ([f"{admin.newest('classic')} EUR release"], ["release"]),
        (["471", "before", "null", "_", "7 EUR", "\u200b"], []),
    ]
    for ways, lines in searches:
        assert {way: found(admin, way) for way in ways} == dict.fromkeys(ways, lines)


def test_lines_that_an_earlier_release_stored_are_found(tmp_path):
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript((DATA / "releases/0006.sql").read_text("utf-8"))
    with closing(Casino(tmp_path)) as casino:
        admin = Operator(casino)
        assert found(admin, "24bbb243") == ["A fault"]
        assert found(admin, "Player 3 5.00 FUN") == ["Goodwill"]
        assert found(admin, "12 × 2") == ["grant-chips"]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE audit_log SET who = 'eve'",
        "DELETE FROM audit_log",
        "REPLACE INTO audit_log SELECT id, 'eve', action, subject, changes, reason, created_at "
        "FROM audit_log",
    ],
    ids=lambda sql: sql.split()[0],
)
@pytest.mark.databases("sqlite")
def test_the_database_itself_keeps_the_log_append_only(casino, sql):
    with casino.unchanged(), pytest.raises(sqlite3.IntegrityError, match="append-only"):
        casino.query(sql)
