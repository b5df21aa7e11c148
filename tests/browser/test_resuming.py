"""A round and a balance outlast a reload, a restart, a lost reply and a second tab."""

from playwright.sync_api import expect

from tests.support.browser_player import BrowserPlayer

SEAT_1 = "Main bet, seat 1"


def test_an_open_round_resumes_after_a_reload_and_a_restart(player, casino):
    player.sit("quantum").bet("25.00", SEAT_1)
    player.deal("8s 9s 8d 9h 4h 9c Td", "4h:5 Ks:3 9d:10").press("Split")
    casino.restart()
    player.page.goto(casino.url)
    player.page.get_by_role("link", name="Resume round").click()
    assert (player.wait().totals(1), player.balance) == (["12", "8"], "950.00")
    assert player.page.locator(".seat-hands .multiplied").count() == 1
    player.press("Hit", "Stand")
    casino.restart()
    assert player.reload().balance == "1,100.00"


def test_a_lost_reply_is_asked_for_again_and_counts_once(player):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.sit("classic").bet("5.00", SEAT_1).deal("2h 9s 3d Td 2c 2d")
    player.page.route("**/actions", lose_the_reply, times=1)
    assert player.press("Hit").totals(1) == ["7"]
    assert player.notice == ""


def test_play_goes_on_when_the_server_comes_back(player, casino):
    player.sit("classic").bet("5.00", SEAT_1).deal("Th 9s Td 9d")
    casino.close()
    player.button("Stand").click()
    expect(player.page.get_by_role("status")).to_have_text("Reconnecting…")
    casino.open()
    assert player.wait().balance == "1,005.00"


def test_a_second_tab_catches_up_instead_of_acting_twice(player, casino):
    other = BrowserPlayer(player.page.context.new_page(), casino).sit("classic")
    player.sit("classic").bet("5.00", SEAT_1).deal("2h 9s 3d Td 2c 2d")
    assert other.bet("25.00", SEAT_1).press("Deal").total_bet == "5.00"
    player.press("Hit")
    assert other.press("Hit").totals(1) == ["7"]


def test_a_tab_catches_up_when_the_player_comes_back_to_it(player, casino):
    player.sit("classic")
    casino.shuffler.stack("Th 9s Td 9d")
    player.post("rounds", game="classic", bets=[{"seat": 1, "bet": "main", "amount": 2500}])
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert (player.wait().totals(1), player.balance) == (["20"], "975.00")
    assert player.press("Stand", "Rebet").total_bet == "25.00"


def test_money_deposited_in_another_window_can_be_bet(player):
    player.sit("classic").post("deposits", amount=50_000)
    player.bet("500.00", *(f"Main bet, seat {seat}" for seat in (1, 2, 3))).wait()
    assert (player.total_bet, player.balance) == ("1,500.00", "1,500.00")


def test_a_round_finishes_under_the_rules_it_began_with(player, casino, tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text('surrender = "late"')
    casino.restart(tmp_path)
    player.sit("mine").bet("5.00", SEAT_1).deal("Th Ks 6d 9d")
    rules.write_text('surrender = "none"')
    casino.restart(tmp_path)
    assert player.reload().press("Surrender").balance == "997.50"
    with player.page.expect_navigation():
        player.button("Rebet & deal").click()
    assert player.wait().balance == "997.50"
    assert player.page.locator("[data-control=surrender]").count() == 0
