"""Bust Bonus in three browsers, from the lobby to the payout."""

from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.browser.company import CLOCK_S
from tests.support.browser.layout import SCREENS

# Ada has 16 and draws a king; Bo has 19; Cy has 18. The dealer has 6 up, 10 under, and draws 9.
SHOE = "Th Ts Tc 6s 6h 9d 8d Td Kc 9h"


def open_table(player, game):
    page = player.page
    page.goto(player.casino.url)
    player.button(f"Choose the clocks: {game} with friends").click()
    for clock in page.get_by_role("spinbutton").all():
        clock.fill(str(CLOCK_S))
    player.button("Open the table").dblclick()
    link = page.get_by_role("textbox", name="Link to this table")
    expect(link).to_be_visible(timeout=30_000)
    return link.input_value()


def test_one_busts_and_still_bets_one_bets_out_of_turn_and_one_walks_away(visit, casino, company):
    ada, bo, cy = visit(), visit(SCREENS["phone"], touch=True), visit()
    link = open_table(ada, "Bust Bonus")
    assert link == ada.page.url
    assert ada.page.get_by_role("img", name="QR code").is_visible()
    assert violations(ada.wait().page, "#invite") == []
    ada.press("Close").take_seat(2, "Ada")
    assert bo.join(link).sees("You are watching", "#role").open_buttons == []
    bo.take_seat(4, "Bo")
    cy.join(link).take_seat(7, "Cy")

    casino.shuffler.stack(SHOE)
    assert ada.spot("Main bet, seat 4").is_disabled()
    ada.bet("25.00", "Main bet, seat 2").press("Ready").sees("Your bet is in")
    bo.sees("Ready", ".seat-spots[data-seat='2']").bet("5.00", "Main bet, seat 4").press("Ready")
    cy.bet("1.00", "Main bet, seat 7").press("Ready").page.close()

    assert bo.sees("Ada's turn").open_buttons == []
    assert ada.sees("Your turn").page.title().startswith("Your turn")
    bo.bet("5.00", "Bust Bonus, seat 4")
    ada.press("Hit")
    # Her cards have moved under his chips, and it is his turn before he has placed them.
    bo.sees("Your turn").press("Undo")
    ada.bet("25.00", "Bust Bonus, seat 2").press("Place bet")
    bo.press("Stand").sees("Cy's turn").bet("5.00", "Bust Bonus, seat 4").press("Place bet")
    assert (ada.balance, bo.balance) == ("950.00", "990.00")
    assert violations(bo.page) == []

    company.run_out_the_clock()
    ada.sees("Waiting for Cy")
    company.run_out_the_clock()
    assert ada.sees("You break even").balance == "1,000.00"
    assert bo.sees("You win 10.00").balance == "1,010.00"

    bo.press("Invite friends, or leave").page.get_by_role("link", name="Leave the table").tap()
    bo.page.wait_for_url(casino.url)
    expect(ada.page.locator(".take-seat[data-seat='4']")).to_be_visible()
    ada.page.goto(casino.url)
    assert ada.page.get_by_role("link", name="Back to your table").count() == 1
    assert bo.page.get_by_role("link", name="Back to your table").count() == 0
