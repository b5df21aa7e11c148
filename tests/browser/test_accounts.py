"""A guest takes a name, signs in on a phone, changes the password and signs out."""

import pytest

from cutcard.house.passwords import MEMORY_SETTING
from tests.support.axe import violations
from tests.support.browser_player import BrowserPlayer
from tests.support.client import Player, accepted

NAME, PASSWORD, NEW_PASSWORD = "<b>Zoë</b>", "a long enough password", "and another one, too"
SMALLEST = {"width": 320, "height": 568}


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


def open_account(player):
    player.page.locator("#sitting").click()
    return player.press("Account")


def send(player, title, **typed):
    """By keyboard, and returns the form."""
    form = player.page.get_by_role("form", name=title, exact=True)
    for label, text in typed.items():
        form.get_by_label(label.replace("_", " "), exact=True).fill(text)
    player.page.keyboard.press("Enter")
    return form


def test_an_account_keeps_the_balance_and_opens_from_the_lobby_of_another_device(visit, casino):
    desk = visit(SMALLEST).sit("classic")
    desk.post("deposits", amount=2500)
    open_account(desk)
    form = send(desk, "Create an account", Name=NAME, Password="short")
    form.get_by_text("A password has 12 to 256 characters.").wait_for()
    assert desk.page.locator(":focus").get_attribute("type") == "password"
    form.get_by_role("button", name="Show password").click()
    assert form.get_by_label("Password", exact=True).get_attribute("type") == "text"
    assert violations(desk.page, "#account") == []
    desk.page.route("**/v1/account", lambda route: (route.fetch(), route.abort()))
    send(desk, "Create an account", Password=PASSWORD)
    desk.page.get_by_role("dialog").get_by_text("Reconnecting…").wait_for()
    desk.page.unroute_all(behavior="wait")
    desk.page.get_by_role("heading", name=NAME).wait_for()

    phone = visit(SMALLEST)
    phone.page.goto(casino.url)
    phone.button("Sign in").click()
    form = send(phone, "Sign in", Name=NAME.upper(), Password=NEW_PASSWORD)
    form.get_by_text("The name or the password is wrong.").wait_for()
    send(phone, "Sign in", Password=PASSWORD)
    phone.page.get_by_role("button", name=NAME).click()
    assert "1,025.00" in phone.page.get_by_role("banner").inner_text()
    title = "Change your password"
    form = send(phone, title, Current_password=PASSWORD, New_password=NEW_PASSWORD)
    form.get_by_text("Password changed.").wait_for()
    assert violations(phone.page, "#account-dialog") == []
    assert desk.page.request.get(f"{casino.url}api/v1/me").status == 401


@pytest.mark.slow
def test_a_guest_is_warned_before_signing_in_and_is_back_after_signing_out(visit, casino):
    accepted(Player(casino.http).post("account", {"name": NAME, "password": PASSWORD}))
    player = open_account(visit(SMALLEST).sit("classic")).press("I have an account")
    warning = player.page.get_by_text("leaves this guest\u2019s 1,025.00 FUN behind")
    assert player.page.locator(":focus").get_attribute("id") == "known-name"
    assert not player.page.locator("#left-behind").is_visible()
    player.post("deposits", amount=2500)
    player.press("History", "Account")
    warning.wait_for()

    other = BrowserPlayer(player.page.context.new_page(), casino).sit("classic")
    with other.page.expect_navigation(), player.page.expect_navigation():
        send(player, "Sign in", Name=NAME, Password=PASSWORD)
    assert player.wait().balance == other.wait().balance == "1,000.00"
    other.page.close()
    with player.page.expect_navigation():
        open_account(player).button("Sign out").click()
    assert player.wait().balance == "1,025.00"
