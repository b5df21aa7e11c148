"""A designer's minute in the browser, as docs/lab.md tells it, and a new bet made in the form."""

import re

import docx
from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.browser.lab_page import LAPTOP, PASTED, PATIENT, LabPage

PHONE = {"width": 360, "height": 740}
TILES_FIT = """() => [...document.querySelectorAll(".tiles :is(dt, dt + dd)")].every(each =>
    each.scrollWidth <= each.clientWidth &&
    each.clientHeight < 1.5 * parseFloat(getComputedStyle(each).lineHeight))"""


def test_paste_fit_count_play_and_download(visit, casino):
    player = visit(LAPTOP)
    page, button = player.page, player.button
    edge = page.locator(".tiles dt:text-is('House edge') + dd")

    def open_tab(name):
        page.get_by_role("tab", name=name).click()

    page.goto(f"{casino.url}lab")
    expect(edge).to_have_text("6.14%", **PATIENT)

    open_tab("Pay tables")
    huge = {"name": "all.csv", "mimeType": "text/csv", "buffer": b"," * 300_000}
    page.get_by_label("Or a CSV").set_input_files(huge)
    expect(page.locator("#pricing")).to_contain_text("all.csv is too large")
    page.get_by_label("Paste a pay table").fill(PASTED)
    button("Use Reno").click()
    expect(edge).to_have_text("7.44%", **PATIENT)
    expect(page.get_by_label("Suited 888 pays", exact=True)).to_have_value("300:1")

    # A slip is shown at its field, and undone.
    page.get_by_label("Any bust pays").fill("2 too 1")
    expect(page.get_by_label("Any bust pays")).to_have_accessible_description(
        re.compile("not odds")
    )
    button("Play it").click()
    expect(page.locator("#error-banner")).to_contain_text("Mend that first")
    page.keyboard.press("Control+z")
    expect(page.locator("#error-banner")).to_be_hidden()
    expect(page.get_by_label("Any bust pays")).to_have_value("2:1")

    open_tab("Fit")
    page.get_by_label("House edge, in %").fill("6")
    page.keyboard.press("Enter")
    button("Use Table 1").click(**PATIENT)
    expect(edge).to_have_text(re.compile(r"^(5\.9\d|6\.0\d|6\.10)%$"), **PATIENT)
    fitted = edge.inner_text()
    any_bust = page.get_by_label("Any bust pays").input_value()

    open_tab("Counting")
    page.get_by_label("Can a card counter").select_option(index=1)
    button("Check countability").click()
    expect(page.locator(".verdict h2")).to_contain_text("not worth a counter's time", **PATIENT)
    page.get_by_role("button", name="Exactly 7, 8 and 9; one suit").click()
    expect(page.get_by_label("Same suit", exact=True)).to_be_visible()
    assert violations(page) == []

    button("Play it").click()
    player.wait().bet("5.00", "Main bet, seat 1", "Break The House, seat 1")
    assert page.locator(".spot.main:visible").count() == 7
    player.deal("Ts 6d 9h Kc Qs").press("Stand")
    assert (any_bust, player.balance) == ("2:1", "1,015.00")

    page.get_by_role("link", name="Back to the lab").click()
    expect(edge).to_have_text(fitted, **PATIENT)
    expect(page.locator(".verdict h2")).to_be_visible()
    expect(page.locator("#countability .outdated")).to_be_hidden()
    button("Download…").click()
    with page.expect_download(**PATIENT) as download:
        page.get_by_role("button", name="Par sheet, to read").click()
    assert download.value.suggested_filename == "break-the-house-par-sheet.html"
    sheet = download.value.path().read_text("utf-8")
    assert fitted in {f"{float(share):.2f}%" for share in re.findall(r"(\d+\.\d{4})%", sheet)}
    assert "300 to 1" in sheet

    page.get_by_role("tab", name="Floor").click()
    button("Floor pack…").click()
    with page.expect_download(**PATIENT) as download:
        page.get_by_role("button", name="Floor pack, for Word").click()
    assert download.value.suggested_filename == "break-the-house-floor-pack.docx"
    tables = docx.Document(str(download.value.path())).tables
    assert "300 to 1" in [cell.text for table in tables for row in table.rows for cell in row.cells]
    button("Dealer school").click()
    expect(page.get_by_role("dialog")).to_contain_text("Break The House (your draft)", **PATIENT)
    expect(page.locator("#odds")).to_contain_text("300 to 1")


def test_a_bet_is_invented_on_a_phone_and_outlasts_a_reload(visit, casino):
    page = visit(PHONE, touch=True).page
    edge = page.locator(".tiles dt:text-is('House edge') + dd")
    page.goto(f"{casino.url}lab")
    expect(edge).to_have_text("6.14%", **PATIENT)

    page.get_by_role("button", name="Add a side bet").click()
    page.get_by_role("button", name="Invent your own").click()
    expect(edge).to_have_text("17.68%", **PATIENT)
    page.get_by_role("button", name="Add a line").click()
    expect(edge).to_have_text("−167.52%", **PATIENT)
    assert page.evaluate(TILES_FIT)

    page.keyboard.type("<b>Natural")
    page.get_by_role("button", name="Blackjack", exact=True).click()
    page.get_by_label("<b>Natural pays").fill("3 for 1")
    # The pairs return (5 × 26 + 18 × 7) / 311, and a blackjack 3 × 2 × 24 × 96 / (312 × 311).
    expect(edge).to_have_text("3.44%", **PATIENT)
    assert violations(page) == []

    page.reload()
    expect(edge).to_have_text("3.44%", **PATIENT)
    expect(page.get_by_role("rowheader", name="<b>Natural")).to_be_visible()


def test_a_variant_is_built_in_the_form_and_each_rule_is_priced(visit, casino):
    player = visit(LAPTOP)
    lab, page = LabPage(player.page, casino), player.page
    lab.button("Start from…").click()
    lab.button("Classic Blackjack").click()
    lab.shows("0.40%")

    lab.button("Add a line").click()
    expect(lab.box("Name of line 1")).to_be_focused()
    expect(lab.button("Dealer's finished hand")).to_be_in_viewport()
    page.keyboard.type("Dealer 22")
    lab.button("Dealer's finished hand").click()
    lab.box("Dealer 22 pays").fill("push")
    expect(lab.button("Any hand when the dealer has a 22")).to_be_visible()

    lab.button("Add a line").click()
    expect(lab.box("Name of line 2")).to_be_focused()
    page.keyboard.type("Five-card 21")
    line = page.get_by_role("group", name="Line 2")
    line.get_by_role("button", name="Total", exact=True).click()
    line.get_by_label("Total: number").fill("21")
    line.get_by_text("Add a test that must pass too").click()
    line.get_by_role("button", name="Number of cards").click()
    line.get_by_label("Number of cards: number").fill("5")
    lab.box("Five-card 21 pays").fill("2:1")
    lab.button("Move up").click()
    expect(lab.box("Name of line 1")).to_have_value("Five-card 21")
    lab.shows("6.99%")

    lab.open("Worth")
    lab.button("Find what each rule is worth").click()
    rows = page.locator(".worth tbody tr")
    worths = [
        "Line “Five-card 21” A five-card 21. Pays 2 to 1 −0.254",
        "Line “Dealer 22” Any hand when the dealer has a 22. Pushes +6.794",
    ]
    expect(rows).to_have_text(worths, **PATIENT)
    assert violations(page) == []

    # The dealer makes 22 both times, and the bonus comes first.
    lab.button("Play it").click()
    player.wait().bet("5.00", "Main bet, seat 1")
    assert player.deal("2s 6d 3h Kc 4d 5c 7h 6s").press("Hit", "Hit", "Hit").balance == "1,010.00"
    assert player.deal("Ts 6d 9h Kc 6s", button="Rebet & deal").press("Stand").balance == "1,010.00"
    page.get_by_role("link", name="Back to the lab").click()
    expect(rows).to_have_text(worths, **PATIENT)

    lab.box("Both dealer cards face up").check()
    expect(lab.box("Dealer peeks")).to_have_value("never")
    expect(page.locator("#weighing .outdated")).to_be_visible()

    lab.box("Surrender").select_option("early")
    expect(lab.box("Surrender")).to_have_accessible_description(re.compile("face up.*use “Late”"))
