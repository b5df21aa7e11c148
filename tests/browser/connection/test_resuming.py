"""A round and a balance outlast a reload, a restart, a bad connection and a second tab."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import BrowserPlayer

SEAT_1 = "Main bet, seat 1"
LOW = "2h 9s 3d Td 2c 2d 2s 3c"  # 5 against 19, with room to hit.
BLACKJACK = "As 9s Kd 9d"
PATIENCE_MS = 15_000


@pytest.fixture
def player(visit):
    return visit({"width": 320, "height": 568})


def lose_the_reply(route):
    route.fetch()
    route.abort()


def reconnecting(player):
    return player.page.get_by_role("status").filter(has_text="Reconnecting…")


def test_an_open_round_outlasts_the_server_going_away_in_the_middle_of_it(player, casino):
    player.sit("quantum").bet("25.00", SEAT_1)
    player.deal("8s 9s 8d 9h 4h 9c Td", "4h:5 Ks:3 9d:10")
    casino.close()
    player.button("Split").click()
    reconnecting(player).wait_for()
    casino.open()
    reconnecting(player).wait_for(state="hidden")
    assert player.wait().totals(1) == ["12", "8"]
    player.page.goto(casino.url)
    player.page.get_by_role("link", name="Resume round").click()
    assert (player.wait().totals(1), player.balance) == (["12", "8"], "950.00")
    assert player.page.locator(".seat-hands .multiplied").count() == 1
    assert player.press("Hit", "Stand").balance == "1,100.00"


def test_whatever_the_network_loses_a_command_is_sent_again_and_counts_once(player):
    def lose_the_request(route):
        route.abort()

    def answer_for_the_house(route):
        route.fetch()
        route.fulfill(status=200, body="<h1>Hotel wi-fi</h1>")

    def fail_at_the_proxy(route):
        route.fetch()
        route.fulfill(status=502)

    keys = []
    player.page.on("request", lambda r: r.post_data and keys.append(r.headers["idempotency-key"]))
    player.sit("classic").bet("5.00", SEAT_1)
    player.page.route("**/rounds", lose_the_reply, times=1)
    assert player.deal(LOW).balance == "995.00"
    for fault, total in [(lose_the_request, 7), (answer_for_the_house, 9), (fail_at_the_proxy, 11)]:
        player.page.route("**/actions", fault, times=1)
        assert player.press("Hit").totals(1) == [str(total)]
    assert (keys[::2], len(set(keys))) == (keys[1::2], 4)

    # A reload before any reply has come shows the round, though it is over by then.
    player.press("Stand")
    player.casino.shuffler.stack(BLACKJACK)
    player.page.route("**/rounds", lose_the_reply)
    player.button("Rebet & deal").click()
    reconnecting(player).wait_for()
    player.page.goto("about:blank")
    player.page.unroute_all(behavior="ignoreErrors")
    assert (player.sit("classic").notice, player.balance) == ("You win 7.50", "1,002.50")


def test_a_double_click_or_a_double_tap_deals_and_draws_once(player):
    player.sit("classic").bet("5.00", SEAT_1).casino.shuffler.stack(LOW)
    player.button("Deal").dblclick()
    assert (player.wait().totals(1), player.balance) == (["5"], "995.00")
    # The second half comes only once the table is free again, as a slow double click's can.
    player.button("Hit").click()
    player.wait().page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    assert player.wait().totals(1) == ["7"]
    # A second tap carries no count, so the table must still be busy when it lands.
    player.button("Hit").evaluate(
        "hit => new Promise(done => { hit.click(); setTimeout(() => done(hit.click()), 250) })"
    )
    assert player.wait().totals(1) == ["9"]


def test_a_second_tab_keeps_up_and_never_acts_on_what_it_has_not_seen(player, casino):
    other = BrowserPlayer(player.page.context.new_page(), casino).sit("classic")
    player.sit("classic").bet("5.00", SEAT_1).deal(LOW)
    expect(other.button("Hit")).to_be_enabled(timeout=PATIENCE_MS)
    assert (other.totals(1), other.balance) == (["5"], "995.00")
    player.page.close()

    (id,) = other.page.request.get(f"{casino.url}api/v1/me").json()["open_rounds"]
    other.post(f"rounds/{id}/actions", step=0, action="hit")  # As another device would.
    assert other.press("Hit").totals(1) == ["7"]
    other.post(f"rounds/{id}/actions", step=1, action="stand")
    other.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert other.wait().notice == "You lose 5.00"
    other.post("deposits", amount=50_500)
    other.bet("500.00", *(f"Main bet, seat {seat}" for seat in (1, 2, 3))).wait()
    assert (other.total_bet, other.balance) == ("1,500.00", "1,500.00")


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
