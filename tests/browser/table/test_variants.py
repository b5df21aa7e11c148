"""Rescue, free stakes, face-up cards and early surrender, as a player meets them."""

from tests.support.browser.layout import SCREENS, faults_of
from tests.support.browser.player import BrowserPlayer


def mains(*seats, amount=1000):
    return [{"seat": seat, "bet": "main", "amount": amount} for seat in seats]


def test_a_bonus_is_posted_and_a_double_click_rescues_one_hand(visit):
    player = visit(SCREENS["small phone"])
    shoe = "6s 5h Kc 6d 7s 4d 6c Kd 8s 4h"
    player.arrange("spanish-21", mains(1, 2, 3), shoe, actions=["hit", "double"])
    assert player.page.locator("#odds .paid dt").inner_text() == "6-7-8 or 7-7-7 of spades"
    assert player.open_buttons == ["Rescue", "Stand"]
    assert faults_of(player.page) == []
    player.button("Rescue").dblclick(delay=200)
    assert player.wait().open_buttons == ["Surrender", "Double", "Stand", "Hit"]
    assert player.type("g").results == [
        "Seat 1 6-7-8 or 7-7-7 of spades, 3 to 1 +30.00",
        "Seat 2 Rescued −10.00",
        "Seat 3 Surrendered −5.00",
    ]


def test_a_free_split_and_double_need_no_money_and_a_lost_free_stake_is_no_push(player):
    player.arrange("free-bet", mains(1, 2, amount=50_000), "8h Th Ts 8c Td 9s 3s Kh 9d")
    assert player.balance == "0.00"
    assert player.page.locator(".control.free > span").all_text_contents() == ["Split"]
    player.press("Split")
    assert player.commentary[-1].endswith("Double for free, Stand, or Hit?")
    player.press("Double", "Stand", "Stand")
    assert player.page.locator(".lammer").count() == 2
    assert player.results[0] == "Seat 1, hand 1 21 beats 19 +1,000.00"
    assert player.results[-1] == "Seat 1, hand 2 17 loses to 19 No cost"


def test_both_dealer_cards_show_and_a_tie_loses(player):
    player.arrange("double-exposure", mains(1), "Kh Th 9c 6s 3d")
    assert player.cards("#dealer") == ["Th", "6s"]
    player.press("Stand")
    assert (player.notice, player.explanation) == ("You lose 10.00", "Ties lose.")
    assert player.page.locator(".in-play").count() == 0


def test_early_surrender_is_asked_seat_by_seat_across_a_reload_and_two_tabs(player, tmp_path):
    (tmp_path / "early.toml").write_text('surrender = "early"\nrescue = true')
    player.casino.restart(tmp_path)
    player.arrange("early", mains(1, 2), "Th 9h As 6d 9d Kc")
    assert (player.notice, player.open_buttons) == ("Surrender seat 1?", ["Surrender", "Play on"])
    other = BrowserPlayer(player.page.context.new_page(), player.casino).sit("early")
    assert player.press("Surrender").reload().notice == "Surrender seat 2?"
    other.page.get_by_text("Surrender seat 2?").wait_for()
    assert other.wait().type("o").notice == "Insurance for seat 2?"
    assert other.press("Decline").results == [
        "Seat 2 Dealer has blackjack −10.00",
        "Seat 1 Surrendered −5.00",
    ]
