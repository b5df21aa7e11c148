"""In the browser, an edit or a result whose draft has moved on is refused or marked."""

from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.browser.lab_page import LAPTOP, PASTED, PATIENT, LabPage


def test_every_result_shows_when_it_is_out_of_date(visit, casino):
    lab = LabPage(visit(LAPTOP).page, casino)
    page = lab.page
    mark = page.locator(".tools [role=tabpanel]:visible .outdated")

    lab.open("Fit")
    lab.button("Find pay tables").click()
    lab.button("Use Table 2").click(**PATIENT)
    expect(lab.button("Use Table 2")).to_have_attribute("aria-pressed", "true")
    expect(mark).to_be_hidden()
    lab.box("Suited 888 pays").fill("1,000 to 1")
    expect(mark).to_contain_text("Out of date")
    expect(lab.button("Use Table 1")).to_be_disabled()
    assert violations(page) == []
    lab.button("Undo").click()
    expect(mark).to_be_hidden()
    lab.box("House edge, in %").fill("7")
    lab.button("Work it out again").click()
    expect(mark).to_be_hidden(**PATIENT)

    lab.open("Pay tables")
    page.get_by_label("Paste a pay table").fill(PASTED)
    expect(lab.button("Use Reno")).to_be_enabled()
    lab.box("Any bust pays").fill("0")
    expect(lab.button("Use Reno")).to_be_disabled()
    for tool in ("Pay tables", "Fit", "Chances"):
        lab.open(tool)
        expect(mark).to_contain_text("has a mistake")
    lab.button("Undo").click()

    lab.open("Compare")
    heading = page.locator(".versus .heading th:nth-child(2)").first
    expect(heading).to_have_text("How it started", **PATIENT)
    lab.hold("comparison")
    with page.expect_request("**/lab/comparison"):
        page.locator("#other").select_option("game:classic")
    lab.button("Cancel").click()
    expect(mark).to_be_visible()
    expect(heading).to_have_text("How it started")
    page.unroute_all()
    lab.button("Work it out again").click()
    expect(heading).to_contain_text("Classic", **PATIENT)

    # A bet that takes a removed one's id has none of its results, and Undo brings those back.
    def invent():
        lab.button("Add a side bet").click()
        lab.button("Invent your own").click()
        lab.shows("17.68%")

    invent()
    lab.open("Fit")
    lab.button("Find pay tables").click()
    expect(lab.button("Use Table 1")).to_be_visible(**PATIENT)
    lab.button("Remove this bet").click()
    expect(lab.box("Decks")).to_be_visible()
    invent()
    lab.open("Fit")
    expect(page.locator("#fitting .answer")).to_be_empty()
    lab.button("Undo").click()
    expect(lab.button("My bet")).to_be_hidden()  # Or the press below could be on the bet undone.
    lab.button("Undo").click()
    lab.button("My bet").click()
    lab.open("Fit")
    expect(lab.button("Use Table 1")).to_be_enabled()


def test_an_edit_lands_where_it_was_made_or_is_refused(visit, casino):
    lab = LabPage(visit(LAPTOP).page, casino)
    page = lab.page
    lines = page.locator("#form .line")

    # The second half of a double click, once the next line has moved under the pointer.
    lab.button("Remove Suited 888").click()
    expect(lines).to_have_count(5)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert 'name = "Suited 789"' in lab.download()[1]

    # Two presses and some typing, all before the server has answered the first.
    page.context.set_offline(True)
    for _ in range(2):
        lab.button("Remove Suited 789").click()
    lab.box("Unsuited 888 pays").fill("77")
    expect(page.locator("#solving .outdated")).to_contain_text("waiting for the server")
    lab.button("Download…").click()
    page.locator("#save-rules").click()
    expect(page.locator("#printing")).to_contain_text("waiting for the server")
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    expect(lines).to_have_count(4)
    expect(page.locator("#error-banner")).to_contain_text("this was not done")
    assert "77" not in lab.download()[1]

    # Edits that move nothing are all carried out, even after a reload.
    lab.hold("editor")
    lab.box("Unsuited 888 pays").fill("77")
    lab.button("Add a line").click()
    lab.box("Any bust pays").fill("even money")
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{casino.url}lab")
    expect(lines).to_have_count(5)
    expect(lab.box("Unsuited 888 pays")).to_have_value("77")
    expect(lab.box("Any bust pays")).to_have_value("even money")
    expect(page.locator("#error-banner")).to_be_hidden()
