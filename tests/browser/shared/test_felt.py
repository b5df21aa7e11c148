"""How a full shared table looks to one of its seven people, at each size of screen."""

import pytest

from tests.support.browser.axe import violations
from tests.support.browser.layout import SCREENS, faults_at_each_size, faults_of
from tests.support.clients.player import Player, accepted, main
from tests.support.clients.table import Table

YOURS = 3
NAMES = {
    1: "Ada",
    2: "Bartholomew Featherstonehaugh XI",
    4: "مريم الكعبي",
    5: "<img src=x onerror=alert(1)>",
    6: "🎲🎲 Lucky 🍀",
    7: "W" * 32,
}


@pytest.fixture
def deal_to_seven(player, casino):
    """Six programs and the browser bet, and then the browser comes to the table."""

    def deal(game, shoe, *side_bets):
        def bets(seat):
            return [main(2500, seat), *(main(500, seat) | {"bet": bet} for bet in side_bets)]

        others = {seat: Player(casino.http) for seat in NAMES}
        table = Table.opened(others[1], game, bet_seconds=300, decision_seconds=300)
        link = f"{casino.url}tables/{table.id}"
        player.page.request.get(link)  # Makes a guest.
        player.post(f"tables/{table.id}/seats", seat=YOURS, name="Cy")
        casino.shuffler.stack(shoe)
        for seat, other in others.items():
            accepted(table.sit(other, seat, name=NAMES[seat]))
            accepted(table.bet(other, *bets(seat)))
        player.post(f"tables/{table.id}/bets", bets=bets(YOURS))
        player.join(link)

        def play(*moves):
            for seat, action in moves:
                accepted(table.act(others[seat], action))

        return play, table.seen_by(others[1])["round"]

    return deal


def texts(player, selector):
    return player.page.locator(selector).all_text_contents()


def test_a_bust_pays_a_full_table_and_is_replayed(player, deal_to_seven):
    shoe = "Th 8h 5h 7h 6h As 9c 6s Td 8d 6d 7d 6d Kd 9d Tc 3c 9s Ts Kh"
    play, round = deal_to_seven("break-the-house", shoe, "break-the-house")
    assert player.sees("Ada's turn").page.locator(".your-turn, .nameplate img").count() == 0
    assert texts(player, ".seat-spots:not(.yours) bdi") == list(NAMES.values())

    play((1, "stand"), (2, "split"), (2, "hit"), (2, "stand"), (2, "stand"))
    assert player.sees("Your turn, seat 3.", "#alert").notice == "Your turn"
    assert f"{NAMES[2]}, seat 2, hand 1: nine of spades: 20." in player.commentary
    assert player.page.locator("#clock .timer").is_visible()
    assert violations(player.page) == []
    assert faults_at_each_size(player.page) == {}

    player.press("Stand")
    play((4, "stand"), (5, "stand"), (7, "stand"))
    assert player.sees("You win 35.00").sees("Break The House pays!", "#commentary")
    assert [row.split(" +")[1] for row in player.results] == ["25.00", "10.00"]
    assert texts(player, ".standing") == ["+35", "+60", "+35", "+35", "+35", "+47.50", "+35"]
    felt = player.page.locator("#felt:not([data-cheer])")
    felt.wait_for()
    assert faults_at_each_size(player.page) == {}
    felt.evaluate("felt => (felt.dataset.cheer = 'grand')")  # The real one is too brief to measure.
    player.page.set_viewport_size(SCREENS["phone on its side"])
    assert faults_of(player.page) == []

    player.page.goto(f"{player.casino.url}history/{round}")
    player.button("End").click()
    assert player.sees("You win 35.00").page.locator(".nameplate:visible").count() == 7
    assert player.page.locator(".seat-spots.yours").get_attribute("data-seat") == str(YOURS)


def test_a_question_to_all_stands_until_the_viewer_has_answered(player, deal_to_seven):
    player.page.set_viewport_size(SCREENS["phone"])
    play, _ = deal_to_seven("bust-bonus", "Th 8h 5h 7h 6h Ts 9c As Td 8d 6d 7d 6d Kd 9d 5c")
    play((1, "insure"), (2, "decline"), (4, "insure"), (5, "decline"), (7, "decline"))
    player.sees("12.50", ".spot.insurance[data-seat='4']")
    assert player.notice == "Insurance for seat 3?"
    assert faults_at_each_size(player.page) == {}
    assert "Lucky" in player.press("Accept").sees("Waiting for").notice
    assert player.page.locator(".awaited").get_attribute("data-seat") == "6"
    assert player.open_buttons == []


def test_a_player_alone_is_shown_five_seats_until_a_bet_needs_more(player):
    assert player.sit("bust-bonus").page.locator(".spot.main:visible").count() == 5
    player.arrange("bust-bonus", [main(seat=7)], "Th 6s 9d Td")
    assert player.page.locator(".spot.main:visible").count() == 7
    assert (player.totals(7), player.page.locator(".nameplate:visible").count()) == (["19"], 0)
