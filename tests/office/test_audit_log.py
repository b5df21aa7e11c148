"""Who changed what, when, from what to what."""

import sqlite3
from datetime import datetime

import pytest

from cutcard.house.schema import now
from tests.support.casino import WIN
from tests.support.client import accepted
from tests.support.databases import on_every_database
from tests.support.office_client import words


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
        ("set-limits", game, "Whole table", "300,000 JPY", "60,000 JPY", None),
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
