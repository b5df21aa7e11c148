"""A browser that was signed out is told so, and nobody is put in its player's place unasked."""

import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.web.identity import COOKIE
from tests.support.clients.accounts import NEW_PASSWORD, register, sign_in
from tests.support.clients.operator import PASSWORD
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import WIN

PAGES = ("/", "/play/classic", "/history/0")


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


def visit(casino, path):
    return casino.http.get(path, headers={"Accept": "text/html"})


def playing(casino):
    return accepted(casino.http.get("/api/v1/account"))["player"]


def deal(casino, player_id):
    casino.shuffler.stack(WIN)
    body = {"game": "classic", "bets": [main()]}
    return casino.http.post("/api/v1/rounds", json=body, headers={"Cutcard-Player": str(player_id)})


def change_password(player):
    accepted(player.send("PUT", "account/password", password=PASSWORD, new_password=NEW_PASSWORD))


@pytest.mark.parametrize("began_as_guest", [True, False])
def test_every_page_says_why_until_the_player_chooses_a_guest(casino, player, began_as_guest):
    accepted(register(player))
    if began_as_guest:
        visit(casino, "/play/classic")
    accepted(sign_in(casino))
    assert playing(casino) == player.id
    change_password(player)
    with casino.unchanged():
        for path in PAGES * 2:
            page = visit(casino, path)
            assert page.status_code == 401
            assert "Your password was changed on another device" in page.text
        refused(deal(casino, player.id), 401, "not-signed-in")
    accepted(casino.http.delete("/api/v1/sessions/ended"))
    assert "Guest" in visit(casino, "/play/classic").text
    assert playing(casino) == player.id + 1  # The guest who waited, or else the first new one.
    accepted(deal(casino, playing(casino)))


def test_signing_out_with_no_guest_to_go_back_to_makes_none(casino, player):
    accepted(register(player))
    accepted(sign_in(casino))
    accepted(casino.http.delete("/api/v1/sessions/current"))
    assert "You signed out on this device" in visit(casino, "/play/classic").text
    session = accepted(sign_in(casino))
    assert casino.http.cookies[COOKIE] == session["token"]
    assert "Zoë" in visit(casino, "/play/classic").text


def test_a_token_that_is_only_remembered_does_not_keep_the_next_one_out(casino, player):
    """As after a restore, which leaves a token that the house never heard of."""
    guest = casino.guest()
    accepted(player.deposit(1))
    casino.http.cookies.set(COOKIE, f"{player.token}.{guest.token}")
    casino.query("DELETE FROM tokens WHERE player_id = ?", player.id)
    assert player.id in casino.http.app.state.token_holders.values()
    accepted(deal(casino, guest.id))
    refused(deal(casino, player.id), 401, "not-signed-in")
    assert player.id not in casino.http.app.state.token_holders.values()
