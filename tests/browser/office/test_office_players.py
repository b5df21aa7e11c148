"""An admin looks after one player from two tabs, and double-clicks everything."""

from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.clients.operator import PASSWORD, Operator
from tests.support.clients.player import Player, accepted

NEW_PASSWORD = "another long password"


def send(page, button, **boxes):
    press = page.get_by_role("button", name=button, exact=True)
    form = press.locator("xpath=ancestor::form")
    for name, text in boxes.items():
        form.locator(f"[name={name}]").fill(text)
    press.dblclick(delay=20)


def test_a_correction_a_recovery_code_and_a_new_password(casino, visit):
    admin, player = Operator(casino), Player(casino.http)
    number = accepted(player.send("POST", "account", name="Zoë", password=PASSWORD))["player"]
    first = visit().page
    first.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": casino.url}])
    second = first.context.new_page()
    for page in (first, second):
        page.goto(f"{casino.url}office/players/{number}")

    send(first, "Adjust", amount="5", reason="Goodwill")
    expect(first.get_by_role("status")).to_have_text("Added 5.00 FUN.")
    send(second, "Adjust", amount="5", reason="Goodwill")
    expect(second.get_by_role("alert")).to_contain_text("changed after you last looked")
    expect(second.get_by_label("Amount")).to_have_value("5")
    assert player.me()["balance"] == 100_500

    send(first, "Make a recovery code", reason="She phoned")
    expect(first.get_by_role("heading", level=1)).to_have_text("A recovery code for Zoë")
    code = first.get_by_role("heading", level=2).inner_text()
    assert violations(first) == []
    recovery = {"name": "Zoë", "recovery_code": code, "new_password": NEW_PASSWORD}
    accepted(casino.http.post("/api/v1/recoveries", json=recovery))

    first.get_by_role("link", name="Password").click()
    send(first, "Change password", current=PASSWORD, password=NEW_PASSWORD, again=NEW_PASSWORD)
    expect(first.get_by_role("status")).to_contain_text("Your password is changed")
