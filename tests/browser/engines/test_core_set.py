"""The heart of the table in Firefox and WebKit, with its motion and sound on."""

from cutcard.fairness.shuffle import shuffle_for_round
from tests.support.browser.company import CLOCK_S
from tests.support.browser.engines import ENGINES
from tests.support.browser.layout import SCREENS
from tests.support.house.known_seeds import OWN_SEED, use_known_seeds

SEAT_1, SEAT_2 = "Main bet, seat 1", "Main bet, seat 2"
DEALER, HANDS, RESULTS = "#dealer .card", ".seat-hands .card", "#results li"


def test_quantum_is_reloaded_in_mid_hand_and_pays_a_doubled_multiplier(player):
    player.open().click("Quantum Blackjack Plus").wait().bet("5.00", SEAT_1, SEAT_1)
    player.bet("1.00", "Player's Pair, seat 1", "21+3, seat 1", "Dealer's Pair")
    player.deal("4h 9h 7h 9d Td", "4h:5 Ks:3 9d:10").sees(HANDS, "4h", "7h")

    player.reload().sees(HANDS, "4h", "7h").sees(DEALER, "9h", "").sees("#balance", "993.00")
    player.sees("#reveal li b", "×5", "×3", "×10").sees(".seat-hands .multiplied", "4h")
    player.press("Double").sees(
        RESULTS,
        "Seat 1 21 beats 18, ×5 +80.00",
        "Dealer's Pair Coloured Pair, 12 to 1 +12.00",
        "21+3, seat 1 Flush, 5 to 1 +5.00",
        "Player's Pair, seat 1 No winning line −1.00",
    )
    assert player.sees("#balance", "1,096.00").layout_faults == []


def test_break_the_house_is_played_out_after_the_seat_busts(visit):
    player = visit(SCREENS["phone"]).sit("break-the-house")
    player.bet("5.00", SEAT_1, "Break The House, seat 1").deal("Th 8s 6d 8s Kd 8s").press("Hit")
    player.sees(DEALER, "8s", "8s", "8s").sees("#odds .paid dt", "Suited 888").sees(
        RESULTS,
        "Break The House, seat 1 Suited 888, 250 to 1 +1,250.00",
        "Seat 1 Bust with 26 −5.00",
    )
    assert player.sees("#balance", "2,245.00").layout_faults == []


def test_bust_bonus_takes_a_late_bet_from_a_seat_whose_blackjack_is_paid(visit):
    player = visit(SCREENS["phone on its side"]).sit("bust-bonus").bet("25.00", SEAT_1, SEAT_2)
    player.deal("Ah Th 4s Kd 9d 2s 3s 5s Ks").sees("#balance", "1,012.50")
    player.press("Stand").sees("#notice b", "Any Bust Bonus bets?")
    player.bet("5.00", "Bust Bonus, seat 1").press("Place bet", "No more bets")
    player.sees(DEALER, "Ks", "5s", "3s", "4s", "2s").sees(
        RESULTS,
        "Bust Bonus, seat 1 4 up, suited bust, 10 to 1 +50.00",
        "Seat 1 Blackjack +37.50",
        "Seat 2 Dealer busts +25.00",
    )
    assert player.sees("#balance", "1,112.50").layout_faults == []


def test_the_browser_deals_a_real_shoe_again_and_finds_it_fair(player, casino, monkeypatch):
    use_known_seeds(monkeypatch)
    casino.shuffler = shuffle_for_round
    casino.restart()
    player.sit("classic").click("Menu", "Fairness").fill("#own-seed", OWN_SEED)
    player.click("Change seed").sees(
        "#seed-form .report", "The next round starts a new shoe with your seed."
    )
    player.click("Close").bet("1.00", SEAT_1).press("Deal").sees(HANDS, "Qh", "4c").press("Stand")
    player.click("Menu", "Fairness", "Check", "Retire the shoe and check")
    player.sees(".proof .headline", "This round was dealt fairly.")


def test_a_player_opens_a_table_and_a_friend_joins_from_the_other_engine(visit, casino, engine):
    [other] = ENGINES.keys() - {engine}
    ada, bo = visit(), visit(SCREENS["phone"], other)
    ada.open().click("Choose the clocks: Classic Blackjack with friends")
    ada.fill("#bet_seconds", CLOCK_S).fill("#decision_seconds", CLOCK_S).click("Open the table")
    assert ada.wait().driver.execute_script("return invite.offsetHeight") < 400  # Not stretched.
    ada.click("Close", "Take seat 1").fill("#sit-name", "Ada").click("Sit down")
    bo.open(ada.driver.current_url.removeprefix(casino.url)).wait()
    bo.click("Take seat 2").fill("#sit-name", "Bo").click("Sit down")
    ada.sees("[data-seat='2'] .nameplate bdi", "Bo")

    casino.shuffler.stack("Th Ts 6s 6h 9d Td Kc 9h")
    ada.bet("25.00", SEAT_1).press("Ready")
    bo.bet("5.00", SEAT_2).press("Ready").sees("#notice b", "Ada's turn")
    ada.press("Hit")
    bo.sees(HANDS, "Th", "6h", "Kc", "Ts", "9d").press("Stand")
    ada.sees(DEALER, "6s", "Td", "9h").sees("#balance", "975.00")
    bo.sees("#notice b", "You win 5.00").sees("#balance", "1,005.00")
