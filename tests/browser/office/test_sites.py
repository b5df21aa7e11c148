"""An admin adds a site from two tabs, with a double click, a reload and Back."""

from playwright.sync_api import expect

from tests.browser.office.test_office_players import send
from tests.support.browser.axe import violations
from tests.support.clients.operator import Operator

ADD = "Add site and show its key"


def test_the_key_on_show_is_the_one_that_works(casino, visit):
    def works(key):
        headers = {"Authorization": f"Bearer {key}"}
        return casino.http.get("/api/v1/site/feed", headers=headers).is_success

    admin, first = Operator(casino), visit().page
    first.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": casino.url}])
    second = first.context.new_page()
    for page in (first, second):
        page.goto(f"{casino.url}office/sites")

    send(first, ADD, name="Lucky", origins="https://lucky.example/\nhttp://localhost:3000")
    key = first.locator(".secret").inner_text()
    first.reload()
    expect(first.locator(".secret")).to_have_text(key)
    assert works(key)
    send(second, ADD, name="Other", origins="https://other.example")
    expect(second.get_by_role("alert")).to_contain_text("changed after you last looked")
    expect(second.get_by_role("textbox", name="Origins")).to_have_value("https://other.example")

    first.get_by_role("link", name="Done").click()
    first.on("dialog", lambda dialog: dialog.accept())
    expect(first.get_by_role("heading", level=1)).to_have_text("Lucky")
    assert violations(first) == []
    send(first, "Make a new key")
    new = first.locator(".secret").inner_text()
    first.go_back()
    expect(first.get_by_role("heading", level=1)).to_have_text("Lucky")
    assert (works(key), works(new)) == (False, True)
    assert len(admin.items("audit", site=1)) == 2
