"""The exposure panel follows the limits form, and the reports draw their plot."""

import pytest
from playwright.sync_api import expect

from tests.support.clients.operator import Operator
from tests.support.clients.player import Player
from tests.support.house.casino import WIN
from tests.support.house.fixtures import no_studies  # noqa: F401
from tests.support.house.surveys import PAIRS, SHOE, shelve_survey

pytestmark = pytest.mark.usefixtures("no_studies")

PATIENCE = {"timeout": 15_000}


@pytest.mark.slow
def test_the_panel_follows_the_form_and_fills_it_with_a_proposal(casino, visit, tmp_path):
    (tmp_path / "pairs.toml").write_text(PAIRS)
    casino.restart(tmp_path)
    admin, page = Operator(casino), visit().page
    page.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": casino.url}])
    page.goto(f"{casino.url}office/games/pairs/limits/FUN")
    largest = page.locator("#largest-round")
    expect(largest).to_have_text("15,500.00 FUN")
    page.get_by_label("Pair, most").fill("10")
    expect(largest).to_have_text("10,550.00 FUN", **PATIENCE)

    expect(page.locator("#reserve")).to_have_count(0)
    shelve_survey(casino.house, "pairs")
    expect(page.locator("#reserve")).to_be_visible(**PATIENCE)
    page.get_by_label("Confidence").select_option("99.9%")
    expect(page.locator("#outlook")).to_contain_text("99.9% confidence", **PATIENCE)

    page.get_by_label("Largest loss").fill("1 000")
    page.get_by_role("button", name="Propose").click()
    page.get_by_role("button", name="Fill in the form").click()
    expect(largest).to_have_text("995.00 FUN", **PATIENCE)
    page.get_by_role("button", name="Save as reviewed").click()
    expect(page.get_by_text("These limits bind from the next round")).to_be_visible(**PATIENCE)
    assert admin.read("games/pairs/limits/FUN")["limits"]["bets"]["main"]["max"] == 2500

    casino.shuffler.stack(WIN)
    Player(casino.http).play("pairs")
    page.get_by_role("link", name="Reports").click()
    assert page.locator(".plot polygon").bounding_box()["height"] > 50
    with page.expect_download() as download:
        page.get_by_role("link", name="Workbook by day").click()
    assert download.value.suggested_filename == "takings.xlsx"


@pytest.mark.slow
def test_a_cut_card_is_kept_beside_its_cost_and_old_figures_say_so(casino, visit, tmp_path):
    (tmp_path / "shoe.toml").write_text(SHOE)
    casino.restart(tmp_path)
    shelve_survey(casino.house, "shoe")
    admin, page = Operator(casino), visit().page
    admin.open_currency("shoe", "EUR")
    page.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": casino.url}])
    page.goto(f"{casino.url}office/games/shoe/limits/EUR")
    cost, behind = (
        page.locator("#limits #cut-card-cost"),
        page.get_by_text("Out of date", exact=True),
    )
    expect(cost).to_contain_text("a counter wins", **PATIENCE)
    expect(behind).to_be_hidden()
    at_first = cost.inner_text()

    page.route("**/exposure?*", lambda route: route.fulfill(body="No exposure here"))
    page.get_by_label("Main bet, most").fill("1000")
    expect(page.locator("#exposure-failed")).to_contain_text("these are out of date", **PATIENCE)
    expect(behind).to_be_visible()
    page.unroute("**/exposure?*")
    expect(behind).to_be_hidden(**PATIENCE)
    expect(page.locator("#exposure-failed")).to_be_hidden()
    assert cost.inner_text() != at_first

    page.get_by_label("Keep the cut card").check()
    expect(page.locator("#outlook")).to_contain_text("if nobody counts", **PATIENCE)
    page.get_by_role("button", name="Save as reviewed").click()
    expect(page.get_by_text("Saved as reviewed.")).to_be_visible(**PATIENCE)
    assert admin.read("games/shoe/limits/EUR")["limits"]["cut_card"] is True
