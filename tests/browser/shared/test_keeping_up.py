"""A shared table's page keeps up with the house through restarts, second tabs and clocks."""

from tests.support.browser.player import BrowserPlayer

SEAT_3 = "Main bet, seat 3"
SHOE = "Th 9s 8c Kd 2d Tc 9h"  # Seat 1 has 20, and seat 3 has 11, against 18. A nine is next.


def test_two_tabs_stay_in_step_through_a_restart_and_a_proxys_errors(player, casino, company):
    link = company.open("classic")
    other = BrowserPlayer(player.page.context.new_page(), casino).join(link)
    player.join(link).take_seat(3, "Bo").bet("5.00", SEAT_3).press("Ready")
    other.sees("Your bet is in").bet("5.00", SEAT_3)
    assert player.sees("Place your bets").total_bet == "0.00"
    casino.shuffler.stack(SHOE)
    other.press("Ready")
    company.bet()
    assert player.sees("<b>Ada</b>'s turn").balance == "990.00"

    player.page.route("**/events", lambda route: route.fulfill(status=502, body="Bad gateway"))
    casino.restart()
    company.act("stand")
    player.sees("Reconnecting…", "#connection").page.unroute_all()
    player.sees("Your turn")
    other.sees("Your turn").press("Double")
    for tab in (player, other):
        assert (tab.sees("You win 20.00").balance, tab.totals(3)) == ("1,020.00", ["20"])
    assert player.page.locator("#connection").inner_text() == ""


def test_a_press_that_the_clock_has_beaten_is_told_so(player, casino, company):
    player.join(company.open("classic")).take_seat(3, "Bo").bet("5.00", SEAT_3).press("Ready")
    casino.shuffler.stack(SHOE)
    company.bet()
    company.act("stand")
    held = []
    player.page.route("**/actions", lambda route: held.append(route))
    player.button("Double").click()
    company.run_out_the_clock()
    player.sees("You lose 5.00")
    held.pop().continue_()
    assert player.sees("that press did not count", "#waiting").balance == "995.00"

    # A private table of the same game takes no notice of a shared round.
    casino.shuffler.stack(SHOE)
    player.wait().press("Rebet & ready")
    company.bet()
    assert (player.sit("classic").notice, player.balance) == ("Place your bets", "990.00")


def test_the_clocks_bet_the_chips_that_are_down_and_then_stand_the_hand(player, casino, company):
    link = company.open("classic", bet_seconds=2, decision_seconds=1)
    player.join(link).take_seat(3, "Bo").bet("5.00", SEAT_3).sees("Press Ready")
    casino.shuffler.stack(SHOE)
    company.bet()
    player.sees("Your time ran out", "#waiting").sees("You lose 5.00")
    assert (player.totals(3), player.balance) == (["11"], "995.00")


def test_a_seat_that_goes_while_a_name_is_typed_leaves_the_name(player, company):
    player.join(company.open("classic")).button("Take seat 2").click()
    name = player.page.get_by_role("textbox", name="Your name at the table")
    name.fill("Bo")
    company.sit(2)
    player.button("Sit down").click()
    player.sees("Seat 2 is taken").button("Take seat 3").click()
    assert name.input_value() == "Bo"


def test_a_name_that_is_cleared_gives_way_to_a_number(player, company):
    player.join(company.open("classic")).take_seat(2, "Bo").press("Invite friends, or leave")
    player.button("Change name").click()
    player.page.get_by_role("textbox", name="Your name at the table").fill(" ")
    player.button("Save").click()
    player.page.locator("#own-table-name", has_text="Player 2").wait_for()
    assert [each["name"] for each in company.table["players"]] == ["<b>Ada</b>", "Player 2"]
