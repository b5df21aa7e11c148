"""No money moves long after the press, and the player is told what became of it."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from cutcard.house.storage.schema import now
from cutcard.house.tables import idempotency
from cutcard.web.middleware import headers
from tests.support.browser.axe import violations
from tests.support.house.casino import LOW

SEAT_1 = "Main bet, seat 1"
PATIENCE_MS = 30_000


@pytest.fixture
def player(visit):
    return visit({"width": 320, "height": 568})


@pytest.fixture
def age_house(monkeypatch):
    """Moves the house's clock on, and leaves the device's alone."""
    ahead = []
    for module in (idempotency, headers):
        monkeypatch.setattr(module, "now", lambda: now() + timedelta(seconds=sum(ahead)))
    return ahead.append


@pytest.fixture
def age(player, age_house):
    """Lets some seconds pass for both."""

    def age(seconds):
        age_house(seconds)
        player.page.clock.fast_forward(1000 * seconds)

    return age


def told(player, words):
    expect(player.page.locator("#waiting p")).to_have_text(words, timeout=PATIENCE_MS)


def press_offline(player, label):
    player.page.context.set_offline(True)
    player.button(label).click()
    player.page.get_by_text("Reconnecting…").wait_for()


def reconnect(player):
    player.page.context.set_offline(False)
    return player.wait()


def balance_at_the_house(player):
    return player.page.request.get(f"{player.casino.url}api/v1/me").json()["balance"]


def deliver(player, copy):
    return player.page.request.post(copy.url, data=copy.post_data, headers=copy.headers).json()


@pytest.mark.parametrize("wrong_by", [timedelta(days=400), timedelta(hours=-3)], ids=str)
def test_what_is_pressed_offline_expires_whatever_the_device_takes_the_time_for(
    player, age, age_house, wrong_by
):
    player.page.clock.install(time=now() + wrong_by)
    player.sit("classic").bet("5.00", SEAT_1)
    press_offline(player, "Deal")
    age(60)
    assert (reconnect(player).total_bet, balance_at_the_house(player)) == ("5.00", 100_000)
    told(player, "Your deal did not reach the house in time, and was not made.")

    age_house(3600)  # The device has slept, and its steady clock with it.
    assert player.deal(LOW).balance == "995.00"
    told(player, "")

    press_offline(player, "Double")
    age(60)
    assert reconnect(player).totals(1) == ["5"]
    told(player, "Your move did not reach the house in time, and was not made.")

    player.button("Deposit").click()
    press_offline(player, "+ 100")
    age_house(60)  # First, since Chromium can put a page back online for a moment as it leaves.
    player.page.goto("about:blank")
    player.page.clock.fast_forward(60_000)
    player.page.context.set_offline(False)
    player.sit("classic")
    told(player, "Your deposit did not reach the house in time, and was not made.")
    assert balance_at_the_house(player) == 99_500


def test_a_deal_is_cancelled_unless_the_house_has_it_and_the_player_is_told_which(player, age):
    def cancel():
        told(player, "No answer yet to your deal.")
        player.button("Cancel").click()
        told(player, "Cancelling your deal, unless the house already has it…")

    page, copies = player.page, []
    page.clock.install()
    player.sit("classic").bet("5.00", SEAT_1).casino.shuffler.stack(LOW)
    page.route("**/rounds", lambda route: (copies.append(route.request), route.abort()))
    player.button("Deal").click()
    cancel()
    page.unroute("**/rounds")
    with page.expect_response("**/me"):
        page.reload()
    age(20)
    told(player, "Your deal was cancelled.")
    assert deliver(player, copies[0])["code"] == "request-expired"
    assert violations(player.wait().page, ".delays") == []
    assert (player.press("OK").balance, balance_at_the_house(player)) == ("1,000.00", 100_000)

    page.route("**/rounds", lambda route: (copies.append(route.request), route.abort()))
    player.bet("5.00", SEAT_1).button("Deal").click()
    with page.expect_response("**/me"):
        cancel()
    page.unroute("**/rounds")
    assert deliver(player, copies[-1])["staked"] == 500
    age(20)
    told(player, "Too late to cancel: your deal was made.")
    assert (player.wait().totals(1), player.balance) == (["5"], "995.00")


def test_neither_a_late_answer_nor_a_refusal_lets_a_deal_through_unasked(player, casino, age):
    page, held = player.page, []
    page.clock.install()
    player.sit("classic").bet("500.00", SEAT_1, "Main bet, seat 2")
    casino.shuffler.stack(LOW)
    player.post("rounds", game="break-the-house", bets=[{"seat": 1, "bet": "main", "amount": 100}])

    # The first copy is held up, and the second is refused.
    casino.shuffler.stack(LOW)
    page.route("**/rounds", lambda route: (held.append(route.request), route.abort()), times=1)
    with page.expect_response("**/me"):
        player.button("Deal").click()
    told(player, "Checking what became of your deal…")
    age(20)
    page.get_by_text("1.00 FUN short").wait_for()

    # The deposit is made at once, but its answer is slow, and the deal was to follow it.
    page.route("**/deposits", lambda route: (route.fetch(), route.abort()))
    player.button("+ 100").click()
    told(player, "No answer yet to your deposit.")
    age(60)
    page.unroute_all(behavior="ignoreErrors")
    told(player, "Your deal did not reach the house in time, and was not made.")
    assert deliver(player, held[0])["code"] == "request-expired"
    assert (player.wait().balance, balance_at_the_house(player)) == ("1,099.00", 109_900)
