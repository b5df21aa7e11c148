"""Help, the paytable, and `cutcard deal --show`."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import violations

PATIENCE_MS = 90_000  # The returns are solved by a process that gives way to all others.


@pytest.fixture
def player(visit):
    player = visit({"width": 320, "height": 568})
    player.page.set_default_timeout(PATIENCE_MS)
    return player


def is_not_too_wide(sheet):
    return sheet.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_an_example_is_marked_moves_no_money_and_leaves_the_round_in_play(player):
    page, sent = player.page, []
    player.sit("quantum").bet("5.00", "Main bet, seat 1").deal("Th 9s 9c Td", "4h:5 Ks:3 9d:10")
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    player.press("Menu")
    expect(page.locator(".example")).to_have_count(9, timeout=PATIENCE_MS)
    assert (violations(page, "#help"), is_not_too_wide(page.locator("#help"))) == ([], True)
    page.get_by_role("button", name="10-card Charlie").press("Enter")
    expect(page.locator(".replay-banner")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator(".replay-banner")).to_contain_text(
        "Example 10-card Charlie. No money moves."
    )
    page.locator("#end").click()
    expect(page.locator("#notice")).to_contain_text("10-card Charlie", timeout=PATIENCE_MS)
    player.press("Back to the table")
    expect(page.locator("#open-menu")).to_be_focused(timeout=PATIENCE_MS)
    assert (player.balance, sent) == ("995.00", [])
    assert player.press("Stand").balance == "1,000.00"


@pytest.mark.slow
def test_returns_arrive_when_solved_and_help_switches_the_coach(player):
    page = player.page
    player.sit("break-the-house").press("Menu", "Payouts, returns and limits")
    figures = page.locator("[data-returns]")
    expect(page.locator("#paytable progress")).to_be_visible(timeout=PATIENCE_MS)
    expect(figures).to_have_text(["99.46%", "93.86%"], timeout=2 * PATIENCE_MS)
    expect(page.locator("#paytable progress")).to_be_hidden()
    assert (violations(page, "#paytable"), is_not_too_wide(page.locator("#paytable"))) == ([], True)
    page.locator("#menu [aria-controls=help]").click()
    player.press("Switch the coach on")
    expect(page.locator("#coach-strip")).to_be_visible(timeout=PATIENCE_MS)
    player.press("Menu", "Switch the coach off")
    expect(page.locator("#coach-strip")).to_be_hidden(timeout=PATIENCE_MS)


@pytest.mark.slow
def test_deal_show_replays_each_round_of_a_script_by_its_own_rules(browser, tmp_path):
    bets = [{"seat": 1, "bet": "main", "amount": 1000}]
    rounds = [
        {"name": "a doubled x5", "game": "quantum", "reveal": "4h:5 Ks:3 9d:10"},
        {"name": "six to five", "game": "classic", "set": {"blackjack_pays": "6:5"}},
    ]
    rounds[0] |= {"shoe": "4h 9s 7d 9h Td", "bets": bets, "actions": ["double"]}
    rounds[1] |= {"shoe": "As 9s Kd 9h", "bets": bets}
    script = tmp_path / "rounds.jsonl"
    script.write_text("\n".join(map(json.dumps, rounds)))
    command = [sys.executable, "-m", "cutcard", "deal", script, "--show", "--no-browser"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(command, **pipes) as process,
        browser.new_context(
            viewport={"width": 568, "height": 320}, reduced_motion="reduce"
        ) as context,
    ):
        try:
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0])
            expect(page.locator("#notice")).to_contain_text("80.00", timeout=PATIENCE_MS)
            assert "Example. No money moves." in page.locator(".script-bar").inner_text()
            page.get_by_role("link", name="Next round").click()
            expect(page.locator("#notice")).to_contain_text("12.00", timeout=PATIENCE_MS)
            assert page.get_by_role("button", name="Next round").is_disabled()
            assert page.get_by_label("Previous round").get_attribute("href") == "/?round=1"
            page.get_by_role("button", name="2 of 2").click()
            assert violations(page, ".script-bar") == []
            page.get_by_role("link", name="a doubled x5").click()
            expect(page.locator("h1")).to_have_text("a doubled x5", timeout=PATIENCE_MS)
        finally:
            process.kill()
