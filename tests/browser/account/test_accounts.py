"""A guest takes a name, signs in on a phone, changes the password and signs out."""

import pytest
from playwright.sync_api import expect

from cutcard.house.auth.passwords import MEMORY_SETTING
from tests.support.browser.axe import violations
from tests.support.browser.player import BrowserPlayer
from tests.support.clients.player import Player, accepted
from tests.support.house.casino import LOSS, WIN

NAME, PASSWORD, NEW_PASSWORD = "<b>Zoë</b>", "a long enough password", "and another one, too"
SEAT_1 = "Main bet, seat 1"
SMALLEST = {"width": 320, "height": 568}


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


def open_account(player):
    player.page.get_by_role("button", name="Playing as").click()
    return player


def plays_as(player, name):
    button = player.wait().button(f"Playing as {name}")
    expect(button.locator("bdi")).to_be_in_viewport(ratio=1, timeout=30_000)


def send(player, title, **typed):
    """By keyboard, and returns the form."""
    form = player.page.get_by_role("form", name=title, exact=True)
    for label, text in typed.items():
        form.get_by_label(label.replace("_", " "), exact=True).fill(text)
    player.page.keyboard.press("Enter")
    return form


def test_an_account_keeps_the_balance_and_opens_from_the_lobby_of_another_device(visit, casino):
    laptop = visit(SMALLEST).sit("classic")
    laptop.post("deposits", amount=2500)
    open_account(laptop)
    form = send(laptop, "Create an account", Name=NAME, Password="short")
    form.get_by_text("A password has 12 to 256 characters.").wait_for()
    assert laptop.page.locator(":focus").get_attribute("type") == "password"
    form.get_by_role("button", name="Show password").click()
    assert form.get_by_label("Password", exact=True).get_attribute("type") == "text"
    assert violations(laptop.page, "#account") == []
    laptop.page.route("**/v1/account", lambda route: (route.fetch(), route.abort()))
    send(laptop, "Create an account", Password=PASSWORD)
    laptop.page.get_by_role("dialog").get_by_text("Reconnecting…").wait_for()
    laptop.page.unroute_all(behavior="wait")
    laptop.page.get_by_role("heading", name=NAME).wait_for()
    code = laptop.page.locator("#code").inner_text()
    laptop.reload().page.get_by_text(code).wait_for()  # It is held until it has been saved.
    laptop.press("I have saved it").reload()
    plays_as(laptop, NAME)
    assert code not in laptop.page.evaluate("JSON.stringify([sessionStorage, localStorage])")

    phone = visit(SMALLEST)
    phone.page.goto(casino.url)
    phone.button("Sign in").click()
    form = send(phone, "Sign in", Name=NAME.upper(), Password=NEW_PASSWORD)
    form.get_by_text("The name or the password is wrong.").wait_for()
    send(phone, "Sign in", Password=PASSWORD)
    phone.page.get_by_role("button", name=NAME).click()
    assert "1,025.00" in phone.page.get_by_role("banner").inner_text()
    title = "Change your password"
    form = send(phone, title, Current_password=NEW_PASSWORD, New_password=PASSWORD)
    form.get_by_text("That is not your current password.").wait_for()
    send(phone, title, Current_password=PASSWORD, New_password=NEW_PASSWORD)
    form.get_by_text("Password changed.").wait_for()
    assert violations(phone.page, "#account-dialog") == []

    laptop.bet("5.00", SEAT_1).button("Deal").click()
    laptop.page.get_by_role("heading", name="You are signed out").wait_for()
    laptop.button("Forgot your password?").click()
    assert violations(laptop.page) == []
    laptop.page.route("**/recoveries", lambda route: (route.fetch(), route.abort()), times=1)
    with laptop.page.expect_navigation():
        send(laptop, "Recover your account", Name=NAME, Recovery_code=code, New_password=PASSWORD)
    laptop.page.get_by_role("heading", name="Save your recovery code").wait_for()
    codes = {code, laptop.page.locator("#code").inner_text()}
    assert laptop.wait().balance == "1,025.00"

    # The panel is out of date once a code has been made elsewhere.
    codes.add(laptop.post("account/recovery-code", password=PASSWORD)["recovery_code"])
    form = send(laptop, "Recovery code", Password=PASSWORD)
    form.get_by_text("Your account changed after you last looked").wait_for()
    assert not laptop.page.locator("#code").is_visible()
    send(laptop, "Recovery code", Password=PASSWORD)
    laptop.page.locator("#code").wait_for()
    assert len(codes | {laptop.page.locator("#code").inner_text()}) == 4

    phone.page.reload()
    phone.page.get_by_text("Your recovery code was used").wait_for()
    phone.button("Play as a guest").click()
    phone.button("Sign in").and_(phone.page.locator("#open-account")).wait_for()
    plays_as(phone.sit("classic"), "Guest")


@pytest.mark.slow
def test_a_guest_is_warned_before_signing_in_and_is_back_after_signing_out(visit, casino):
    accepted(Player(casino.http).post("account", {"name": NAME, "password": PASSWORD}))
    player = visit(SMALLEST).sit("classic").press("Menu", "Fairness")
    seed = player.page.locator("#own-seed")
    seed.fill("my cat")
    seed.press("Enter")
    player.page.get_by_text("a new shoe with your seed").wait_for()
    player.press("Account", "I have an account")
    warning = player.page.get_by_text("leaves this guest\u2019s 1,025.00 FUN behind")
    assert player.page.locator(":focus").get_attribute("id") == "known-name"
    assert not player.page.locator("#left-behind").is_visible()
    player.press("Close").bet("25.00", SEAT_1).deal(WIN).press("Stand")
    open_account(player)
    warning.wait_for()

    other = BrowserPlayer(player.page.context.new_page(), casino).sit("classic")
    with other.page.expect_navigation(), player.page.expect_navigation():
        send(player, "Sign in", Name=NAME, Password=PASSWORD)
    assert player.wait().balance == other.wait().balance == "1,000.00"
    other.page.close()
    plays_as(player, NAME)
    assert "Rebet" not in player.open_buttons
    player.press("Menu", "Fairness")
    assert seed.input_value() == ""
    player.press("Close")
    with player.page.expect_navigation():
        open_account(player).button("Sign out").click()
    assert player.wait().balance == "1,025.00"
    plays_as(player, "Guest")
    assert "Rebet" in player.open_buttons
    player.press("Menu", "Fairness")
    assert seed.input_value() == "my cat"


def test_the_lobby_and_the_signed_out_page_follow_the_other_tabs(player, casino):
    other = BrowserPlayer(player.sit("classic").page.context.new_page(), casino)
    other.page.goto(casino.url)
    expect(other.button("Guest Account")).to_be_enabled()
    send(open_account(player), "Create an account", Name=NAME, Password=PASSWORD)
    other.button(f"{NAME} Account").wait_for()

    # On a slow line, nothing is offered before it can be done.
    held = []
    player.page.route("**/signed-out.js", lambda route: held.append(route))
    with player.page.expect_request("**/signed-out.js"):
        player.button("Sign out").click()
    player.page.locator("#as-guest").wait_for(state="attached")
    assert player.page.get_by_role("button").count() == 0
    other.button("Play as a guest").wait_for()
    held[0].continue_()

    send(player, "Sign in", Name=NAME, Password=PASSWORD)
    other.button(f"{NAME} Account").wait_for()


def test_an_old_panel_changes_no_limit_and_says_when_play_resumes(player, casino):
    def elsewhere(route, **body):
        assert page.request.put(f"{casino.url}api/v1/{route}", data=body).ok

    page = player.sit("classic").page
    elsewhere("loss-limit", amount=500)
    player.bet("5.00", SEAT_1).deal(LOSS).press("Stand").deal(LOSS, button="Rebet & deal")
    page.get_by_text("You can bet this much again in 24 h.").wait_for()
    elsewhere("loss-limit", amount=900)
    player.press("See my limit")
    page.get_by_text("You can play at this table again on").wait_for()
    elsewhere("loss-limit", amount=200)
    player.press("Cancel that")
    page.get_by_text("Your loss limit changed after you last looked").wait_for()
    assert page.locator("#limit-state").inner_text() == "Loss limit 2.00 FUN"
    assert page.request.get(f"{casino.url}api/v1/loss-limit").json()["changes_at"] is None

    # The rest of a double click, or of a held key, comes after the refusal of its first part.
    form = page.get_by_role("form", name="Loss limit")
    elsewhere("loss-limit", amount=100)
    form.get_by_label("Most to lose").fill("1.50")
    page.keyboard.down("Enter")
    page.get_by_text("Loss limit 1.00 FUN").wait_for()
    form.get_by_text("changed after you last looked").wait_for()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    for label in ("Set limit", "Remove"):
        player.button(label).hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    assert "changed after you last looked" in form.inner_text()
    assert page.request.get(f"{casino.url}api/v1/loss-limit").json()["changes_at"] is None
    player.press("Settings", "History")
    assert "changed after you last looked" not in form.inner_text()

    elsewhere("reminder", minutes=10)
    choice = page.get_by_label("Remind me")
    choice.select_option("Every 60 minutes")
    page.get_by_text("Your reminder changed after you last looked").wait_for()
    assert choice.input_value() == "10"
    for minutes in ("20", "30"):
        choice.select_option(minutes)
    page.get_by_text("Reminder every 30 min").wait_for()
