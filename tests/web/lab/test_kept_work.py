"""In the browser, nothing that is typed into the lab is lost without a word."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.browser.lab_page import LAPTOP, PASTED, PATIENT, LabPage
from tests.support.clients.drafts import PAIRS, draft

FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_boxes_and_open_rounds_outlast_a_visit_to_the_table(visit, casino):
    player = visit(LAPTOP)
    lab, page = LabPage(player.page, casino), player.page
    lab.open("Fit")
    lab.box("Top prize, at most").fill("500")
    page.get_by_text("Hold some lines").click()
    lab.box("Any bust").check()
    lab.open("Pay tables")
    page.get_by_label("Paste a pay table").fill(PASTED)

    lab.button("Play it").click()
    player.wait().bet("5.00", "Main bet, seat 1").deal("Ts 6d 9h Kc Qs")
    page.get_by_role("link", name="Back to the lab").click()
    expect(page.get_by_label("Paste a pay table")).to_have_value(PASTED)
    lab.button("Use Reno").click()
    lab.shows("7.44%")
    page.reload()
    lab.open("Fit")
    expect(lab.box("Top prize, at most")).to_have_value("500")
    expect(lab.box("Any bust")).to_be_checked()

    expect(lab.box("Open rounds")).to_contain_text("Break The House is still open, with 5.00 FUN")
    page.get_by_role("link", name="Finish it").click()
    player.wait().press("Stand")
    assert player.balance == "1,005.00"
    with page.expect_response("**/lab/open-rounds"):
        page.go_back()
    expect(lab.box("Open rounds")).to_be_hidden()


def test_each_tab_keeps_its_own_draft(visit, casino):
    first = LabPage(visit(LAPTOP).page, casino)
    tabs = first.page.context
    first.rename("Lucky Sevens")
    name, source = first.download()
    assert (name, 'name = "Lucky Sevens"' in source) == ("lucky-sevens.toml", True)

    second = LabPage(tabs.new_page(), casino, edge=re.compile("%"))
    second.rename("Eights")
    first.box("Decks").select_option("8")
    expect(first.page.locator("#source")).to_have_value(re.compile("decks = 8"))
    for each in (first, second):
        each.page.close()

    third = LabPage(tabs.new_page(), casino, edge=re.compile("%"))
    expect(third.page.locator("h1")).to_have_text("Lucky Sevens")
    third.button("Start from…").click()
    assert violations(third.page) == []
    third.page.locator("#saved [data-open]", has_text="Eights").click()
    expect(third.page.locator("h1")).to_have_text("Eights")
    third.page.once("dialog", lambda dialog: dialog.accept())
    third.button("Start from…").click()
    expect(third.page.locator("#saved b")).to_have_text(["Lucky Sevens"])
    third.button("Delete the draft Lucky Sevens").click()
    expect(third.page.locator("#saved")).to_be_hidden()

    # A duplicated tab begins with all that the other knows, and so takes the draft for its own.
    with third.page.expect_popup() as popup:
        third.page.evaluate("void open('/')")
    twin = LabPage(popup.value, casino, edge=re.compile("%"))
    twin.rename("Nines")
    twin.button("Start from…").click()
    expect(twin.page.locator("#saved b")).to_have_text(["Eights"])


def test_what_the_release_stored_opens_and_full_or_blocked_storage_is_said(visit, casino):
    page = visit(LAPTOP).page
    earlier, now = draft("decks = 2"), draft(PAIRS)
    stored = {
        "drafts": {"steps": [{"now": each, "start": each} for each in (earlier, now)], "at": 1},
        "variants": [{"number": n, "name": "Old", "draft": now} for n in range(1, 13)],
    }
    page.goto(casino.url)
    for name, value in stored.items():
        keep = "([name, value]) => localStorage.setItem(name, value)"
        page.evaluate(keep, [f"cutcard:lab:{name}", json.dumps(value)])
    lab = LabPage(page, casino, edge=re.compile("%"))
    assert lab.download() == ("mine.toml", PAIRS)
    lab.button("Undo").click()
    expect(page.locator("#source")).to_have_value("decks = 2")

    variants = page.locator("#variants option")
    lab.open("Compare")
    lab.button("Keep this draft").dblclick()
    lab.box("Name of this variant").fill("<Reno>")
    page.reload()
    expect(variants).to_have_text([*(f"Variant {n}: Old" for n in range(1, 13)), "<Reno>: mine"])
    expect(page.locator(".versus .heading").first).to_contain_text("<Reno>", **PATIENT)
    page.locator("#other").select_option("variant:1")
    expect(page.locator(".versus")).to_contain_text("17.68%", **PATIENT)
    page.once("dialog", lambda dialog: dialog.accept())
    lab.button("Delete this variant").click()
    expect(variants).to_have_count(12)
    expect(variants.first).to_have_text("Variant 2: Old")

    warning = page.locator("#unkept")
    expect(warning).to_be_hidden()
    lab.rename("Mine")
    page.evaluate(FILL_STORAGE)
    lab.button("Keep this draft").click()
    expect(page.locator("#comparing")).to_contain_text("storage is full")
    expect(variants).to_have_count(12)
    lab.rename("No room")
    expect(warning).to_be_visible()
    page.evaluate("localStorage.removeItem('filler 0')")
    lab.rename("Room")
    expect(warning).to_be_hidden()

    page.add_init_script(BLOCK_STORAGE)
    page.reload()
    lab.shows("6.14%")
    lab.box("Suited 888 pays").fill("250-1")
    expect(warning).to_be_visible()
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
