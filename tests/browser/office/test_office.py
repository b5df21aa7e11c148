"""An operator's whole job, in one browser, with a player in another."""

import pytest
from playwright.sync_api import expect

from cutcard.house.office.access.sign_in import OperatorAccounts
from tests.support.clients.operator import PASSWORD, Operator
from tests.support.clients.player import Player
from tests.support.house.casino import WIN
from tests.support.house.fixtures import no_studies  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_studies")

SEAT = "Main bet, seat 3"
PHONE = {"width": 360, "height": 740}


def fill(page, **boxes):
    for label, text in boxes.items():
        page.get_by_label(label).first.fill(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def says(page, news):
    expect(page.get_by_text(news).first).to_be_visible(timeout=15_000)


def test_from_the_set_up_link_to_the_replay_of_a_golden_chips_win(casino, visit):
    operator, player = visit(), visit()
    office = operator.page
    office.goto(
        f"{casino.url}office/setup?token={OperatorAccounts(casino.house.database).new_setup_token()}"
    )
    fill(office, **{"Name": "Ada", "Password": PASSWORD, "Password again": PASSWORD})
    press(office, "Create admin")

    follow(office, "Quantum Blackjack Plus")
    fill(office, **{"Another currency": "eur", "Scale": "1"})
    press(office, "Open in preview")
    expect(office.get_by_role("button", name="Release in EUR")).to_be_disabled()
    fill(office, **{"Main bet, most": "1.000", "One player, in all, most": "€250", "Chip 5": ""})
    press(office, "Save as reviewed")
    says(office, "do you mean 1000 or 1?")
    fill(office, **{"Main bet, most": "20,00"})
    press(office, "Save as reviewed")

    follow(office, "Play in preview")
    assert operator.wait().bet("25.00", SEAT).total_bet == "20.00"
    assert operator.deal(WIN).press("Stand").balance == "1,020.00"
    assert player.page.goto(f"{casino.url}play/quantum?currency=EUR").status == 404
    follow(office, "Back to the office")
    press(office, "Release in EUR")
    says(office, "Released in EUR.")

    player.sit("quantum?currency=EUR")
    follow(office, "Players")
    office.get_by_role("checkbox").check()
    press(office, "Grant Golden Chips to those ticked")
    office.get_by_label("Currency").select_option("EUR")
    fill(office, **{"Value of a chip": "10"})
    office.get_by_label("Quantum Blackjack Plus").check()
    press(office, "Grant")
    says(office, "Granted 1 × 10.00 EUR")

    player.reload().bet_golden_chip(SEAT).deal(WIN, "Ts:5 4h:3 5h:10").press("Stand")
    assert (player.balance, player.golden_chips) == ("1,040.00", [])

    follow(office, "Rounds")
    office.get_by_label("Currency").select_option("EUR")
    press(office, "Search")
    office.wait_for_url("**currency=EUR**")
    found = office.get_by_role("row").filter(has_text="EUR")  # Not the round in preview.
    expect(found).to_contain_text("+40.00")
    found.get_by_role("link").first.click()
    follow(office, "Fill the window")
    says(office, "The player wins 40.00")
    press(office, "Start")
    expect(office.get_by_text("The player wins")).to_be_hidden()
    assert operator.totals(3) == []
    press(office, "Play")
    expect(office.get_by_text("The player wins 40.00")).to_be_visible(timeout=60_000)
    assert operator.totals(3) == ["20"]


@pytest.fixture
def phone(casino, visit):
    admin, page = Operator(casino), visit(PHONE, touch=True).page
    page.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": casino.url}])
    return admin, page


def test_no_page_is_wider_than_a_phone(casino, phone):
    admin, page = phone
    casino.shuffler.stack(WIN)
    round = Player(casino.http).start(client_seed="s" * 256).json()["id"]
    player = admin.items("players")[0]["id"]
    admin.grant(player)
    admin.post(f"players/{player}/name", name="W" * 60)
    version = admin.newest("classic")
    for path in [
        *["games", "games/break-the-house", "games/classic/limits/FUN", "chips", "audit"],
        *[f"games/classic/versions/{version}", "players", f"players/{player}", "password"],
        *["rounds", f"rounds/{round}"],
    ]:
        assert page.goto(f"{casino.url}office/{path}").ok
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
