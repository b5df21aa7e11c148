"""The betting controls, and running short of money."""

import pytest

from tests.support.browser.full_tables import on_every_seat

SEAT_1, SEAT_2, SEAT_3 = (f"Main bet, seat {seat}" for seat in (1, 2, 3))
PUSH = "Th 9s 9d Td"


def test_undo_clear_and_double_change_the_bets_within_the_limits(player):
    player.sit("quantum")
    assert player.open_buttons == []
    player.bet("5.00", SEAT_1).bet("1.00", "21+3, seat 1").press("Double")
    assert player.stake_on("21+3, seat 1") == "2.00"
    seen = [player.total_bet]
    for control in ("Clear bets", "Undo", "Undo", "Undo", "Undo"):
        seen.append(player.press(control).total_bet)
    assert seen == ["12.00", "0.00", "12.00", "6.00", "5.00", "0.00"]
    assert player.balance == "1,000.00"

    player.bet("5.00", "21+3, seat 2")
    assert (player.notice, player.total_bet) == ("Place a main bet on seat 2 first.", "0.00")
    player.bet("5.00", SEAT_2).bet("500.00", "21+3, seat 2")
    assert (player.notice, player.total_bet) == ("21+3, seat 2: at most 100.00.", "105.00")
    assert player.press("Double").total_bet == "105.00"


@pytest.mark.slow
def test_the_last_opening_bets_can_be_made_again_or_doubled(player):
    player.sit("classic").bet("5.00", SEAT_1).deal("5h 9s 6d Td 8c").press("Double")
    assert player.total_bet == "10.00"
    assert player.press("Rebet").total_bet == "5.00"
    assert player.cards("#dealer") == []
    player.deal(PUSH).press("Stand")
    assert player.deal(PUSH, button="Rebet & deal").total_bet == "5.00"
    player.press("Stand").reload()
    assert player.deal(PUSH, button="Double & deal").total_bet == "10.00"


def test_a_chip_under_the_minimum_is_made_up_to_it(player, casino, tmp_path):
    (tmp_path / "mine.toml").write_text("limits.main = { min = 1001, max = 50_000 }")
    casino.restart(tmp_path)
    player.sit("mine").bet("5.00", SEAT_1)
    assert (player.notice, player.total_bet) == ("Main bet, seat 1: at least 10.02.", "10.02")
    assert player.bet("5.00", SEAT_1).total_bet == "15.02"


def test_a_player_who_cannot_cover_a_bet_is_offered_a_deposit(player):
    player.sit("classic").bet("500.00", SEAT_1, SEAT_2).bet("25.00", SEAT_3)
    assert "25.00 FUN short" in player.page.get_by_role("dialog").inner_text()
    assert player.press("Not now").total_bet == "1,000.00"
    player.bet("25.00", SEAT_3).press("+ 100")
    assert (player.total_bet, player.balance) == ("1,025.00", "1,100.00")
    player.button("Deposit").click()
    assert player.press("+ 10,000").reload().balance == "11,100.00"


@pytest.mark.slow
def test_a_deposit_in_mid_hand_lets_the_double_go_ahead(player):
    player.sit("classic").bet("500.00", SEAT_1).bet("100.00", SEAT_2)
    player.deal("5h Th 9s 6d Td 9d Kc")
    player.button("Double").click()
    assert "100.00 FUN short" in player.page.get_by_role("dialog").inner_text()
    assert player.press("Not now").totals(1) == ["11"]
    player.button("Double").click()
    player.press("+ 1,000", "Stand")
    assert (player.totals(1), player.balance) == (["21"], "3,100.00")


@pytest.mark.slow
def test_bust_bonus_chips_stay_down_when_one_of_them_is_not_taken(player):
    player.sit("bust-bonus").bet("5.00", SEAT_1, SEAT_2, SEAT_3).deal("Th Td Ts 6s 9h 9d 9s Tc Kd")
    player.bet("5.00", *(f"Bust Bonus, seat {seat}" for seat in (1, 2, 3)))
    bets = [{"seat": seat, "bet": "main", "amount": 48_900} for seat in (1, 2)]
    player.casino.shuffler.stack("Th Td 9s 9h 9d Tc")
    player.post("rounds", game="classic", bets=bets)  # Leaves enough for one of the three.
    player.button("Place bet").click()
    assert "3.00 FUN short" in player.page.get_by_role("dialog").inner_text()
    assert player.press("Not now").total_bet == "30.00"
    assert player.press("Undo").total_bet == "20.00"


def test_the_balance_waits_for_the_cards_and_the_total_bet_does_not(player):
    player.sit("classic").bet("5.00", SEAT_1).deal("Th 6s Td 5d 4c Kc")
    player.page.evaluate(
        """() => new MutationObserver(([{ target }]) => {
            const cards = document.querySelectorAll("#dealer .card").length;
            if (target.textContent !== "995.00") window.dealerCardsWhenPaid ??= cards;
        }).observe(document.querySelector("#balance"), { childList: true })"""
    )
    player.press("Stand")
    assert player.page.evaluate("window.dealerCardsWhenPaid") == 4

    player.bet("5.00", SEAT_1).deal("5h 9s 6d Td 8c")
    player.page.evaluate(
        """() => new MutationObserver(() => {
            window.totalWhenDealt ??= document.querySelector("#total-bet").textContent;
        }).observe(document.querySelector(".seat-hands .fan"), { childList: true })"""
    )
    player.press("Double")
    assert player.page.evaluate("window.totalWhenDealt") == "10.00"


def test_later_chips_say_what_they_wait_for_and_stop_at_the_tables_maximum(player):
    player.page.request.get(f"{player.casino.url}play/bust-bonus")
    player.post("deposits", amount=500_000)
    bets = on_every_seat(45_000, "main")
    player.arrange("bust-bonus", bets, "Th Td Ts Tc 9h 6s 9h 9d 9s 9c 8h Tc Kd")
    player.bet("500.00", "Bust Bonus, seat 1", "Bust Bonus, seat 2")
    assert (player.notice, player.total_bet) == ("This table takes at most 3,000.00.", "2,700.00")
    player.bet("100.00", *["Bust Bonus, seat 2"] * 3)
    assert player.notice == "Press Place bet, or Undo"
    assert player.open_buttons == ["Undo", "Place bet"]

    assert player.page.request.put(
        f"{player.casino.url}api/v1/loss-limit", data={"amount": 270_000}
    ).ok
    player.press("Place bet", "OK")
    assert (player.notice, player.total_bet) == ("Press Place bet, or Undo", "3,000.00")
    assert (player.press("Undo").notice, player.total_bet) == ("", "2,700.00")
    assert "Stand" in player.open_buttons
