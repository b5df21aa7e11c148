"""A manager prices a table in the lab, and asks whether a month was luck."""

from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.browser.lab_page import PATIENT, LabPage

TABLET = {"width": 820, "height": 1180}
DAYS = """Pit 2 <b>results</b>

Date;Win/Loss;Drop;Hours open
01/03/2026;1.250,50;4.000,00;8
02/03/2026;(26.000,00);5.000,00;8
03/03/2026;Closed;;
04/03/2026;300,00;3.000,00;8
"""


def test_a_manager_gets_the_win_a_verdict_and_a_report(visit, casino):
    lab = LabPage(visit(TABLET, touch=True).page, casino)
    page, answer = lab.page, lab.page.locator("#floor-sums")
    lab.open("Floor")
    lab.box("Stake on Break The House").fill("five")
    page.keyboard.press("Enter")
    expect(answer.get_by_role("alert")).to_contain_text('"five", is not a number', **PATIENT)

    lab.box("Stake on Break The House").fill("5")
    lab.box("Share of seats that make Break The House").fill("0.4")
    page.locator("#floor").get_by_text("Was it luck?").tap()
    days = {"name": "<i>march.csv", "mimeType": "text/csv", "buffer": DAYS.encode("utf-16")}
    page.get_by_label("Or results by day").set_input_files(days)
    expect(page.locator("#floor-days")).to_contain_text("<i>march.csv")
    lab.button("Work out the win").tap()
    expect(answer.get_by_role("alert")).to_contain_text("cell A4", **PATIENT)

    page.get_by_label("Date order").select_option("day-first")
    jobs = []
    page.on("request", lambda sent: jobs.append(sent) if "jobs/floor" in sent.url else None)
    # Both presses come before any answer can.
    lab.button("Work out the win").evaluate("button => { button.click(); button.click(); }")
    expect(answer.locator(".verdict h2")).to_contain_text("Luck alone is unlikely", **PATIENT)
    assert len(jobs) == 1
    expect(answer.locator(".verdict")).to_contain_text("2 Mar 2026, with a loss of 26,000.00")
    expect(answer.get_by_role("row", name="All bets")).to_contain_text("83.01")
    expect(answer.get_by_role("img", name="running win")).to_contain_text("actual")
    assert violations(page) == []

    with page.expect_download(**PATIENT) as download:
        lab.button("Download this report").tap()
    assert download.value.suggested_filename == "break-the-house-floor.html"
    assert "-24,449.50" in download.value.path().read_text("utf-8")

    # The form belongs to the draft, whichever bet is open.
    lab.button("Main bet").tap()
    expect(lab.box("Decks")).to_be_visible()
    expect(lab.box("Stake on Break The House")).to_have_value("5")
    lab.button("Remove the days").tap()
    expect(answer).to_contain_text("Out of date")
    expect(lab.button("Download this report")).to_be_hidden()
