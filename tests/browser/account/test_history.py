"""Past rounds, the sitting's figures, the reminder and the loss limit."""

import pytest

from tests.support.browser.axe import violations
from tests.support.clients.player import Player, accepted, main
from tests.support.house.casino import LOSS, LOW, WIN

SEAT_1 = "Main bet, seat 1"
SMALLEST = {"width": 320, "height": 568}


@pytest.fixture
def player(visit):
    return visit(SMALLEST)


def by_api(player):
    (cookie,) = player.page.context.cookies()
    return Player(player.casino.http, cookie["value"])


def open_history(player):
    player.page.locator("#sitting").click()
    return player


def sees(player, where, text):
    player.page.locator(where).filter(has_text=text).first.wait_for()


def test_past_rounds_are_paged_and_replayed_in_the_middle_of_a_round(player, casino):
    page = open_history(player.sit("classic")).page
    sees(player, "#history", "No rounds yet")
    for game, shoe, amount in [("bust-bonus", LOSS, 300), *[("classic", WIN, 100)] * 10]:
        casino.shuffler.stack(shoe)
        by_api(player).play(game, [main(amount)])
    player.press("Close").bet("5.00", SEAT_1).deal(LOW)
    sees(player, "#sitting", "+7.00")

    page.locator("#sitting").press("Enter")
    page.locator("#past-rounds summary").first.press("Enter")
    row = " ".join(page.locator("#past-rounds li").first.inner_text().split())
    assert "Dealer · 17 Seat 1 · 20" in row
    assert "Main bet, seat 1 1.00 +1.00" in row
    replay = page.get_by_role("button", name="Replay Classic Blackjack").nth(1)
    replay.press("Enter")
    player.press("End")
    sees(player, "#notice", "You win 1.00")
    player.press("Back to the table")
    page.locator("#past-rounds li:nth-child(2) button:focus").wait_for()
    replay.click()
    sees(player, ".replay-banner", "No money moves")
    page.go_back()
    page.locator("#past-rounds li:nth-child(2) button:focus").wait_for()
    assert (player.totals(1), player.balance) == (["5"], "1,002.00")

    player.press("Older")
    sees(player, "#past-page", "Page 2")
    assert page.locator("#past-rounds .past-net").all_inner_texts() == ["−3.00"]
    assert player.button("Older").is_disabled()
    player.press("Newer")
    sees(player, "#past-page", "Page 1")
    player.press("Older")
    page.get_by_role("button", name="Replay Bust Bonus").click()
    page.wait_for_url("**/history/*")
    player.button("End").click()
    sees(player, "#notice", "You lose 3.00")
    player.button("Back to the table").click()
    page.wait_for_url("**/play/classic")
    sees(player, "#past-page", "Page 2")
    page.locator("#past-rounds button:focus").click()
    page.wait_for_url("**/history/*")
    page.go_back()
    sees(player, "#past-page", "Page 2")
    assert player.wait().totals(1) == ["5"]


@pytest.mark.slow
def test_no_figure_runs_ahead_of_the_cards_and_the_reminder_waits_for_the_round(player):
    page = player.page
    page.clock.install()
    open_history(player.sit("classic"))
    page.get_by_text("Reminder and loss limit").click()
    page.get_by_label("Remind me").select_option("Every 10 minutes")
    sees(player, "#reminder-form", "Saved.")
    assert accepted(by_api(player).get("sitting"))["reminder_minutes"] == 10
    player.press("Close").bet("5.00", SEAT_1)
    with page.expect_response("**/sitting?*") as asked:
        player.deal(WIN)
    asked.value.finished()
    while page.locator("#sitting-time").text_content() == "0 min":
        page.clock.fast_forward("11:00")
    assert not page.locator("#reminder").is_visible()

    # The house has settled the round, but its answer has not reached the felt.
    held, asked = [], []
    page.route("**/actions", lambda route: held.append((route, route.fetch())))
    page.on("request", lambda request: request.method == "GET" and asked.append(request.url))
    player.button("Stand").click()
    page.locator("#sitting").click()
    while not held:
        page.wait_for_timeout(10)
    assert [url for url in asked if "/sitting" in url or "/rounds?" in url] == []
    assert page.locator("#sitting-net").text_content() == "0.00"
    held[0][0].fulfill(response=held[0][1])
    sees(player, "#past-rounds", "+5.00")
    sees(player, "#sitting", "+5.00")

    player.press("Close")
    for leave in ("Keep playing", "Take a break"):
        page.clock.fast_forward("11:00")
        sees(player, "#reminder[open]", "+5.00")
        page.get_by_text(leave).click()
    page.wait_for_url(player.casino.url)
    page.clock.fast_forward("11:00")
    player.sit("classic")
    sees(player, "#sitting", "+5.00")
    assert not page.locator("#reminder").is_visible()


def test_a_loss_limit_is_typed_kept_and_never_strands_a_round(player):
    def set_limit(typed, answer):
        page.get_by_label("Most to lose in 24 hours").fill(typed)
        player.press("Set limit")
        sees(player, "#loss-limit-form", answer)

    page = open_history(player.sit("classic")).page
    page.get_by_text("Reminder and loss limit").click()
    set_limit("1.000", "do you mean 1000 or 1?")
    assert page.locator(":focus").get_attribute("aria-invalid") == "true"
    set_limit("7,5", "Your limit is 7.50 FUN.")
    player.press("Close").bet("5.00", SEAT_1).deal("8s 9d 8h Kc 2s 2d").press("Split")
    sees(player, "#limited", "leaves 2.50 FUN to stake, and this bet is 5.00 FUN")
    assert violations(page, "#limited") == []
    assert player.press("OK", "Stand").balance == "995.00"

    player.reload().bet("5.00", SEAT_1).deal(LOW).press("See my limit")
    sees(player, "#history", "You can stake 2.50 FUN more")
    set_limit("100", "Your limit rises to 100.00 FUN on")
    player.press("Remove")
    sees(player, "#history", "Your limit ends on")
    page.locator("#past-rounds summary").click()
    assert violations(page, "#history") == []
    assert page.locator("#history").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    player.press("Cancel that")
    sees(player, "#loss-limit-form", "Your limit is 7.50 FUN.")
    assert player.balance == "995.00"
