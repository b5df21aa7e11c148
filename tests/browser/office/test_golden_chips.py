"""What an operator's work looks like from the player's seat."""

import pytest
from playwright.sync_api import expect

from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted
from tests.support.house.casino import LOSS, WIN

SEAT_1, SEAT_2 = "Main bet, seat 1", "Main bet, seat 2"
PUSH = "Ts 9d 9h Kc"


@pytest.fixture
def admin(casino):
    return Operator(casino)


def grant(admin, player, game, **terms):
    """To a new guest, who then sits at that game."""
    player.page.request.get(f"{player.casino.url}play/{game}")
    admin.grant(admin.items("players")[0]["id"], games=[game], **terms)
    return player.sit(game)


def test_a_chip_is_staked_from_the_tray_and_comes_back_only_on_a_push(admin, player):
    grant(admin, player, "classic", count=2).bet_golden_chip(SEAT_2)
    player.bet_golden_chip(SEAT_1).bet("5.00", SEAT_1)
    assert player.notice == "A Golden Chip is a whole main bet, on its own."
    assert (player.stake_on(SEAT_1), player.stake_on(SEAT_2)) == ("10.00 Golden Chip", "")

    player.deal(PUSH).press("Stand")
    assert (player.golden_chips, player.balance) == (["10.00 Golden Chip, 2 left"], "1,000.00")
    player.bet_golden_chip(SEAT_1).deal(LOSS).press("Stand")
    assert (player.notice, player.balance) == ("The Golden Chip is used", "1,000.00")
    assert "Rebet" not in player.open_buttons  # It would put cash where the chip was.
    player.bet_golden_chip(SEAT_1).deal(WIN).reload().press("Stand")
    assert (player.golden_chips, player.balance) == ([], "1,010.00")


def test_a_chip_used_on_another_device_cannot_be_staked_again(admin, player, casino):
    grant(admin, player, "classic").bet_golden_chip(SEAT_1)
    [held] = player.page.request.get(f"{casino.url}api/v1/golden-chips").json()
    casino.shuffler.stack("As 9d Kh 8c")
    chip = {"seat": 1, "bet": "main", "amount": held["value"], "golden_chip": held["id"]}
    player.post("rounds", game="classic", bets=[chip])
    assert player.press("Deal").notice == "That Golden Chip has been used, or is no longer valid."
    assert (player.golden_chips, player.balance) == ([], "1,015.00")
    assert "Deal" not in player.open_buttons


@pytest.mark.slow
def test_each_currency_has_its_own_wallet_and_decimals(admin, player, casino):
    admin.release("classic", "JPY")
    admin.release("classic", "KWD")
    for currency, chip, balance in [("JPY", "500", "100,500"), ("KWD", "2.500", "102.500")]:
        player.page.goto(casino.url)
        player.page.get_by_role("link", name=currency).click()
        player.page.get_by_role("link", name="Play").click()
        assert player.wait().bet(chip, SEAT_1).deal(WIN).press("Stand").balance == balance
    assert player.sit("classic").balance == "1,000.00"


@pytest.mark.slow
def test_the_table_says_what_the_house_has_done(admin, player):
    player.sit("classic").bet("100.00", SEAT_1).deal(LOSS)
    id = admin.items("rounds")[0]["id"]
    accepted(admin.post(f"rounds/{id}/void", reason="Stuck"))
    assert player.press("Stand").notice == "The house has voided this round"
    assert player.balance == "1,000.00"
    assert player.page.locator(".seat-hands .figure").inner_text() == "Void"
    assert player.results == ["Seat 1 Round void Void"]
    player.press("Menu", "History")
    expect(player.page.locator("#past-rounds td")).to_have_text(["100.00", "Void"])
    url, figure = player.casino.url, player.page.locator(".seat-hands .figure")
    player.page.goto(f"{url}history/{id}")
    player.button("End").click()
    expect(figure).to_have_text("Void")
    player.page.context.add_cookies([{"name": "cutcard_office", "value": admin.token, "url": url}])
    player.page.goto(f"{url}office/rounds/{id}/replay")
    expect(figure).to_have_text("Void")

    bets = [{"seat": 1, "bet": bet, "amount": 100} for bet in ("main", "players-pair")]
    player.casino.shuffler.stack("Th 6s Td 7c", "2s:1000")
    id = player.post("rounds", game="quantum", bets=bets)["id"]
    accepted(admin.post(f"rounds/{id}/void", reason="Stuck"))
    player.sit("classic").press("Menu", "History")
    expect(player.page.locator(".past-net")).to_have_text(["Void, +12.00", "Void"])
    player.press("Close")

    accepted(admin.post("games/classic/pause", paused=True))
    assert player.press("Rebet & deal").notice.startswith("This game is paused")
    accepted(admin.post("games/classic/pause", paused=False))
    accepted(admin.try_limits("classic", bets={"main": (100, 5000)}, chips=[100, 2000]))
    player.casino.shuffler.stack(WIN)
    player.button("Deal").click()
    player.page.get_by_role("radio", name="20.00 chip").wait_for()
