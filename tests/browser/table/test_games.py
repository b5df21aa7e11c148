"""Each game, played to settlement through its buttons."""

import pytest

SEAT_1, SEAT_2, SEAT_3 = (f"Main bet, seat {seat}" for seat in (1, 2, 3))
REVEAL = "4h:5 Ks:3 9d:10"
MAIN = {"seat": 1, "bet": "main", "amount": 500}
TEN_CARDS = "2s 9s 2h Td 3s 3h 2d As Ah Ad Ac 2c"


def test_quantum_pays_a_doubled_multiplier_and_its_side_bets(player):
    player.page.goto(player.casino.url)
    player.page.get_by_role("link", name="Quantum Blackjack Plus").click()
    player.wait().bet("5.00", SEAT_1, SEAT_1)
    player.bet("1.00", "Player's Pair, seat 1", "21+3, seat 1", "Dealer's Pair")
    player.deal("4h 9h 7h 9d Td", REVEAL)

    assert player.page.locator("#reveal li").all_inner_texts() == ["×5", "×3", "×10"]
    assert player.cards("#dealer") == ["9h", ""]
    marked = player.page.locator(".seat-hands .multiplied")
    assert marked.get_attribute("data-card") == "4h"
    assert player.page.locator(".seat-hands .times").inner_text() == "×5"
    assert player.open_buttons == ["Double", "Stand", "Hit"]

    player.press("Double")
    assert player.results == [
        "Seat 1 21 beats 18, ×5 +80.00",
        "Dealer's Pair Coloured Pair, 12 to 1 +12.00",
        "21+3, seat 1 Flush, 5 to 1 +5.00",
        "Player's Pair, seat 1 No winning line −1.00",
    ]
    assert (player.notice, player.balance) == ("You win 96.00", "1,096.00")
    assert player.explanation == "Seat 1: 21 beats 18, ×5"
    assert player.press("Each bet's result").page.locator("#results").is_visible()
    assert not player.press("Close").page.locator("#results").is_visible()


@pytest.mark.slow
def test_each_of_quantums_unusual_results_explains_itself(player):
    player.arrange("quantum", [MAIN], TEN_CARDS, REVEAL, ["hit"] * 7).press("Hit")
    assert player.explanation == "10-card Charlie: so many cards without a bust is a win."
    player.deal("5h Ks 6d As 9c", REVEAL, button="Rebet & deal").press("Double")
    assert player.notice == "You lose 5.00"
    assert player.explanation == "Dealer has blackjack: the double is returned."

    player.bet("1.00", SEAT_1, SEAT_2)
    player.deal("Qd Th 6s 9c 9s Td 9h", "Qd:1000").press("Stand", "Stand")
    assert player.page.locator("#reveal h2").text_content() == "Quantum Ultra"
    assert player.results == [
        "Seat 1 Dealer busts, ×1000 +999.00",
        "Seat 2 Dealer busts on three cards Push",
    ]
    assert player.explanation == "Seat 1: Dealer busts, ×1000"
    player.bet("1.00", SEAT_1).deal("9c 6s 9s Td 9h").press("Stand")
    assert player.explanation == "Dealer busts on three cards, which here is a push."


def test_break_the_house_is_played_out_after_the_seat_busts(player):
    player.sit("break-the-house").bet("5.00", SEAT_3, "Break The House, seat 3")
    player.deal("Th 8s 6d 8s Kd 8s").press("Hit")
    assert player.cards("#dealer") == ["8s", "8s", "8s"]
    assert player.results == [
        "Break The House, seat 3 Suited 888, 250 to 1 +1,250.00",
        "Seat 3 Bust with 26 −5.00",
    ]
    assert player.balance == "2,245.00"
    assert player.page.locator("#odds .paid dt").inner_text() == "Suited 888"


def test_bust_bonus_from_its_dealing_procedure_to_a_push_on_30(player):
    player.sit("bust-bonus").bet("25.00", SEAT_1, SEAT_2)
    assert player.spot("Bust Bonus, seat 1").is_disabled()
    player.deal("Ah Th 4s Kd 9d 2s 3s 5s Ks")

    assert player.balance == "1,012.50"  # The blackjack is paid first.
    pile = player.spot(SEAT_1).locator(".pile")
    assert sorted(player.cards(".pile")) == ["Ah", "Kd"]
    assert pile.bounding_box()["width"] > pile.bounding_box()["height"]
    assert player.page.locator("#odds td:visible").count() == 22
    assert player.page.locator("#odds [aria-current=true]").all_inner_texts() == ["4", "1", "10"]

    player.press("Stand")
    assert player.notice.startswith("Any Bust Bonus bets?")
    player.bet("5.00", "Bust Bonus, seat 1").press("Place bet")
    assert player.spot("Bust Bonus, seat 1").is_disabled()
    player.press("No more bets")

    # The dealer faces the player, so second from the dealer's left is second from our right.
    assert player.cards("#dealer") == ["Ks", "5s", "3s", "4s", "2s"]
    top = {
        c: player.page.locator(f"#dealer [data-card='{c}']").bounding_box()["y"]
        for c in ("4s", "2s")
    }
    assert top["4s"] > top["2s"] + 5
    assert "Bust Bonus, seat 1 4 up, suited bust, 10 to 1 +50.00" in player.results
    assert player.page.locator("#odds [aria-current=true].paid").all_inner_texts() == ["10"]
    assert player.balance == "1,112.50"

    player.bet("5.00", SEAT_1).deal("Th 6s Kd Td Qd 9h")
    player.bet("25.00", "Bust Bonus, seat 1")
    assert player.notice == "Bust Bonus, seat 1: at most 5.00."
    assert player.explanation == "Press Place bet, or Undo"
    player.press("Undo")
    assert player.open_buttons == ["Split", "Double", "Stand", "Hit"]
    player.bet("5.00", "Bust Bonus, seat 1").press("Place bet", "Hit")
    assert player.results == [
        "Seat 1 Bust with 30 −5.00",
        "Bust Bonus, seat 1 Seat busts with 30 Push",
    ]
    assert (player.notice, player.explanation) == ("You lose 5.00", "Seat 1: Bust with 30")
    assert "Seat busts with 30 exactly, so this bet is returned." in player.commentary[-1]


def test_insurance_by_seat_or_for_all_and_split_hands_with_their_own_totals(player):
    shoe = "Ts Th Td As 9d 9h 9s Kh"
    player.sit("classic").bet("5.00", SEAT_1, SEAT_2, SEAT_3).deal(shoe)
    assert player.notice.startswith("Insurance for seat 1?")
    player.press("Decline", "Accept all")
    assert player.balance == "995.00"
    player.deal(shoe, button="Rebet & deal").press("Accept", "Decline all")
    assert "Insurance, seat 1 Dealer has blackjack, 2 to 1 +5.00" in player.results
    assert player.balance == "985.00"

    player.bet("5.00", SEAT_2).deal("7s 6s 7d Th 7h Ad Tc 4c Kc 2d")
    player.press("Split", "Split")
    assert player.totals(2) == ["Soft 18", "7", "7"]
    player.press("Stand", "Stand", "Double")
    assert player.totals(2) == ["Soft 18", "17", "21"]
    assert player.results == [
        "Seat 2, hand 3 21 beats 18 +10.00",
        "Seat 2, hand 2 17 loses to 18 −5.00",
        "Seat 2, hand 1 Both have 18 Push",
    ]


@pytest.mark.slow
def test_the_dealer_says_when_the_shoe_is_changed(player, casino, tmp_path):
    (tmp_path / "mine.toml").write_text("decks = 1\npenetration = 0.12")
    casino.restart(tmp_path)
    player.sit("mine").page.evaluate(
        """() => new MutationObserver((changes) => {
            const said = changes.flatMap((change) => [...change.addedNodes]);
            window.newShoes += said.filter((node) => node.textContent === "A new shoe").length;
        }).observe(document.querySelector("#notice"), { childList: true })"""
    )
    player.page.evaluate("window.newShoes = 0")
    blackjack = "Ah 9s Kd Td"
    assert player.bet("5.00", SEAT_1).deal(blackjack).press("Rebet").notice == ""
    assert player.page.evaluate("window.newShoes") == 1
    assert player.reload().page.get_by_role("img", name="Shoe: 48 of 52 cards left").is_visible()
    player.deal(blackjack, button="Rebet & deal")
    assert player.press("Rebet").notice == "The cut card is out"


def test_a_users_own_rule_file_gets_a_table_and_its_words_stay_text(player, casino, tmp_path):
    name = "</script><img src=x> & co"
    (tmp_path / "mine.toml").write_text(
        f"""
        name = "{name}"
        surrender = "late"
        [side_bets.reds]
        name = "<i>Reds</i>"
        looks_at = "seat"
        lines = [{{ name = "<b>Hearts</b>", pays = "3:2", when = {{ same_suit = true }} }}]
        """
    )
    casino.restart(tmp_path)
    player.sit("mine").bet("5.00", SEAT_1, "<i>Reds</i>, seat 1")
    player.deal("Th Ks 6h 9d").press("Surrender")
    assert player.page.get_by_role("heading", level=1).inner_text() == name
    assert player.results == [
        "<i>Reds</i>, seat 1 <b>Hearts</b>, 3 to 2 +7.50",
        "Seat 1 Surrendered −2.50",
    ]
