"""An admin gives a player who has lost their password a way back in."""

import re

import pytest

from cutcard.house.players import recovery
from tests.support.clients.operator import PASSWORD, Operator, forms, words
from tests.support.clients.player import accepted, refused
from tests.support.storage.databases import dump, on_every_database

CODE = re.compile(r"(?:[A-Z2-7]{4}-){5}[A-Z2-7]{4}")


@pytest.fixture
def first_code(player):
    return accepted(player.send("POST", "account", name="Zoë", password=PASSWORD))["recovery_code"]


@pytest.fixture
def route(player):
    return f"players/{player.id}/recovery-code"


def recover(casino, code):
    body = {"name": "Zoë", "recovery_code": code, "new_password": "another long password"}
    return casino.http.post("/api/v1/recoveries", json=body)


@on_every_database
def test_a_code_is_shown_to_the_admin_and_kept_nowhere(casino, admin, player, first_code, route):
    send = admin.form(f"players/{player.id}", route)
    assert "give a reason" in words(send(reason=" ")).lower()
    page, double_click = (send(reason="She phoned") for _ in range(2))
    code = CODE.search(words(page))[0]
    assert code in words(double_click)
    assert page.headers["cache-control"] == "no-store"
    assert "set-cookie" not in page.headers

    answers = [bytes(blob or b"") for (blob,) in casino.query("SELECT answer FROM receipts")]
    later = [admin.page(path).text for path in (f"players/{player.id}", "audit")]
    kept = recovery.plain(str([dump(casino.url), answers, later]))
    assert recovery.plain("She phoned") in kept
    assert recovery.plain(code) not in kept
    (line,) = admin.items("audit", q="recovery code")
    assert (line["who"], line["subject"]) == ("ada", f"players/{player.id}")

    refused(recover(casino, first_code), 401)
    assert accepted(recover(casino, code))["player"] == player.id
    spent = send(reason="She phoned")
    assert "cannot be shown again" in words(spent)
    assert not CODE.search(spent.text)


def test_a_second_admins_old_page_does_not_spoil_the_code(casino, admin, player, first_code, route):
    send = Operator(casino, "bob").form(f"players/{player.id}", route)
    code = accepted(admin.post(route, reason="She phoned"))["recovery_code"]
    assert "changed after you last looked" in words(send(reason="She wrote"))
    accepted(recover(casino, code))


def test_only_a_repeat_in_the_same_session_gets_the_same_code(
    casino, admin, player, first_code, route
):
    stamp = admin.read(f"players/{player.id}")["stamps"]["recovery_code"]
    first, again = (accepted(admin.post(route, "key", stamp, reason="R")) for _ in range(2))
    assert first == again
    refused(admin.post(route, "another", stamp, reason="R"), 409, "out-of-date")
    session = casino.http.post(
        "/api/v1/office/sessions", json={"name": "ada", "password": PASSWORD}
    )
    admin.token = accepted(session)["token"]
    refused(admin.post(route, "key", stamp, reason="R"), 409, "answer-expired")
    codes = {accepted(admin.post(route, reason="R"))["recovery_code"] for _ in range(2)}
    assert len(codes | {first["recovery_code"]}) == 3


def test_a_guest_has_no_account_to_recover(casino, admin, player, route):
    assert route not in forms(admin.page(f"players/{player.id}"))
    with casino.unchanged():
        refused(admin.post(route, reason="R"), 409, "still-a-guest")
