"""Rescue, free stakes, face-up cards and early surrender, as a player meets them."""

import pytest

from tests.support.browser.axe import violations
from tests.support.browser.layout import faults_at_each_size
from tests.support.browser.player import BrowserPlayer


def mains(*seats, amount=1000):
    return [{"seat": seat, "bet": "main", "amount": amount} for seat in seats]


def test_a_bonus_is_posted_and_a_double_click_rescues_one_hand(player):
    shoe = "6s 5h Kc 6d 7s 4d 6c Kd 8s 4h"
    player.arrange("spanish-21", mains(1, 2, 3), shoe, actions=["hit", "double"])
    assert player.page.locator("#odds .paid dt").inner_text() == "6-7-8 or 7-7-7 of spades"
    assert player.open_buttons == ["Rescue", "Stand"]
    assert faults_at_each_size(player.page) == {}
    player.button("Rescue").dblclick(delay=200)
    assert player.wait().open_buttons == ["Surrender", "Double", "Stand", "Hit"]
    assert player.type("g").results == [
        "Seat 1 6-7-8 or 7-7-7 of spades, 3 to 1 +30.00",
        "Seat 2 Rescued −10.00",
        "Seat 3 Surrendered −5.00",
    ]
    assert (player.totals(2), player.totals(3)) == (["Rescued"], ["Surrendered"])
    assert violations(player.page) == []


def test_a_redouble_waits_for_a_deposit_and_a_stale_page_cannot_repeat_it(player, tmp_path):
    (tmp_path / "thrice.toml").write_text("max_doubles = 3")
    player.casino.restart(tmp_path)
    player.arrange("thrice", mains(1, amount=30_000), "2s 9d 3h Tc 2d 4h 9c", actions=["double"])
    assert player.open_buttons == ["Double", "Stand"]
    player.button("Double").click()
    assert "200.00 FUN short" in player.page.get_by_role("dialog").inner_text()
    assert (player.press("+ 1,000").total_bet, player.totals(1)) == ("1,200.00", ["11"])

    [id] = player.page.request.get(f"{player.casino.url}api/v1/me").json()["open_rounds"]
    player.post(f"rounds/{id}/actions", step=2, action="stand")
    assert player.press("Double").notice == "This table had moved on in another window."
    assert player.results == ["Seat 1 11 loses to 19 −1,200.00"]


def test_a_free_split_and_double_need_no_money_and_a_lost_free_stake_is_no_push(player):
    player.arrange("free-bet", mains(1, 2, amount=50_000), "8h Th Ts 8c Td 9s 3s Kh 9d")
    assert player.balance == "0.00"
    assert player.page.locator(".control.free > span").all_text_contents() == ["Split"]
    player.press("Split")
    assert player.commentary[-1].endswith("Double for free, Stand, or Hit?")
    assert player.reload().page.locator(".lammer").count() == 1
    assert violations(player.page) == []
    player.press("Double", "Stand", "Stand")
    assert player.page.locator(".lammer").count() == 2
    assert player.results[0] == "Seat 1, hand 1 21 beats 19 +1,000.00"
    assert player.results[-1] == "Seat 1, hand 2 17 loses to 19 No cost"

    player.page.locator("#sitting").click()
    player.page.locator("#past-rounds summary").click()
    assert "Seat 1 · 21, 1 free" in player.page.locator(".past-hands dt").all_inner_texts()
    results = player.results
    player.page.get_by_role("button", name="Replay Free Bet").click()
    player.button("End").click()
    player.page.locator(".replay-banner").wait_for()
    assert player.page.locator(".lammer:visible").count() == 2
    assert player.results == results


def test_match_the_dealer_and_pot_of_gold_are_bet_on_their_spots_and_paid(player):
    player.sit("spanish-21").bet("5.00", "Main bet, seat 1", "Match the Dealer, seat 1")
    player.deal("9s 9s 9h Kc").press("Stand")
    assert "Match the Dealer, seat 1 Suited and unsuited, 13 to 1 +65.00" in player.results
    player.sit("free-bet").bet("5.00", "Main bet, seat 1", "Pot of Gold, seat 1", "Push 22, seat 1")
    assert player.deal("6s 6h 5d Kc 9d 6d").type("d").results == [
        "Push 22, seat 1 Dealer 22, 11 to 1 +55.00",
        "Pot of Gold, seat 1 One free stake, 3 to 1 +15.00",
        "Seat 1 Dealer 22, push Push",
    ]
    assert player.page.locator("#odds .paid dt").inner_text() == "One free stake"


@pytest.mark.parametrize(
    ("game", "title", "told"),
    [("european", "Double lost", "Dealer has blackjack"), ("spanish-21", "Rescue", "Rescued")],
)
def test_help_plays_an_example_of_the_rule(player, game, title, told):
    player.sit(game).press("Menu")
    player.page.locator(".example", has_text=title).click()
    player.button("End").click()
    player.page.locator("#notice", has_text=told).wait_for()
    assert violations(player.page) == []


def test_both_dealer_cards_show_and_a_tie_loses(player):
    player.arrange("double-exposure", mains(1), "Kh Th 9c 6s 3d")
    assert player.cards("#dealer") == ["Th", "6s"]
    player.press("Stand")
    assert (player.notice, player.explanation) == ("You lose 10.00", "Ties lose.")
    assert player.page.locator(".in-play").count() == 0
    assert violations(player.page) == []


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
