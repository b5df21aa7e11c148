"""The fullest tables at each size of screen: nothing overlaps, scrolls, or is cut off."""

import pytest

from tests.support.browser.full_tables import (
    HIGH_LIMITS,
    TEN_CARDS_AND_MILLIONS,
    THIRTY_FIVE_FREE_STAKES,
    TWENTY_HANDS,
    on_every_seat,
)
from tests.support.browser.layout import SCREENS, faults_at_each_size, faults_of
from tests.support.clients.operator import Operator

PHONE = SCREENS["phone"]


def test_five_seats_split_to_four_hands_each(player):
    player.arrange(**TWENTY_HANDS)
    assert player.page.locator(".seat-hands .hand").count() == 20
    assert faults_at_each_size(player.page) == {}
    assert player.press("Stand").notice == "You win 750.00"
    assert faults_at_each_size(player.page) == {}


@pytest.mark.slow
def test_five_seats_with_seven_free_stakes_each(player):
    player.arrange(**THIRTY_FIVE_FREE_STAKES)
    assert player.press("Double").page.locator(".lammer").count() == 35
    assert faults_at_each_size(player.page) == {}


@pytest.mark.slow
def test_ten_cards_every_side_bet_golden_chips_and_a_win_in_the_millions(player, casino):
    admin = Operator(casino)
    admin.release("quantum", "JPY", **HIGH_LIMITS)
    player.page.request.get(f"{casino.url}play/quantum")
    player.post("deposits", amount=10_000_000, currency="JPY")
    admin.grant(admin.items("players")[0]["id"], games=["quantum"], currency="JPY", value=5000)
    player.arrange(**TEN_CARDS_AND_MILLIONS, currency="JPY")
    assert faults_at_each_size(player.page) == {}
    assert player.press("Hit").notice == "You win 203,375,000"
    assert faults_at_each_size(player.page) == {}


@pytest.mark.slow
def test_insurance_and_the_last_call(player):
    shoe = "Ah Th Td 5c 7d As Kd 9h 9c 6c 8h 5h 2d 2c 2s Ks"
    player.arrange("bust-bonus", on_every_seat(2500, "main"), shoe)
    player.press("Accept")
    assert faults_at_each_size(player.page) == {}
    player.press("Accept all", *["Stand"] * 4)
    assert player.notice == "Any Bust Bonus bets?"
    assert faults_at_each_size(player.page) == {}
    player.bet("5.00", "Bust Bonus, seat 1")
    assert faults_at_each_size(player.page) == {}


def test_every_spot_takes_a_finger_on_the_smallest_phone(visit):
    player = visit(SCREENS["small phone"], touch=True).sit("quantum")
    assert faults_of(player.page) == []
    names = ("Main bet", "Player's Pair", "21+3")
    player.bet("1.00", *(f"{name}, seat {seat}" for seat in range(1, 6) for name in names))
    assert player.bet("1.00", "Dealer's Pair").total_bet == "16.00"
    assert faults_of(player.page) == []


def test_on_a_phone_the_hand_in_play_is_large_and_each_hand_lies_over_its_seat(visit):
    def box(selector):
        return player.page.locator(selector).first.bounding_box()

    player = visit(PHONE, touch=True)
    player.arrange("classic", on_every_seat(100, "main"), "Th 9h 8h 7h 6h 9s Td 9d 8d 7d 6d Tc")
    assert faults_of(player.page) == []
    assert box(".in-play .card")["width"] > PHONE["width"] / 4
    for seat in range(1, 6):
        hand, spot = box(f"[data-seat='{seat}'] .hand"), box(f".main[data-seat='{seat}']")
        assert hand["x"] < spot["x"] + spot["width"] / 2 < hand["x"] + hand["width"]

    # The check itself must see a fault when there is one.
    player.page.locator("[data-seat='3'] .hand").evaluate("it => it.style.translate = '0 50px'")
    player.page.locator(".in-play [data-card='Td']").evaluate("card => card.style.left = '0'")
    faults = " ".join(faults_of(player.page))
    assert 'overlaps spot main filled "Main bet, seat 3' in faults
    assert 'the rank of card "Th" is hidden' in faults


SMALLEST = """selectors => selectors.map(([selector, isText]) => Math.min(
    ...[...document.querySelectorAll(selector)].filter(it => it.checkVisibility()).flatMap(it => {
        const { width, height } = it.getBoundingClientRect();
        return isText ? parseFloat(getComputedStyle(it).fontSize) : [width, height];
    })))"""
PARTS = {
    "card": (".seat-hands .card", False),
    "main": (".spot.main", False),
    "side": (".spot.side", False),
    "button": (".answers .control, .tray label", False),
    "multiplier": ("#reveal li b", True),
    "words": (".mark span, .notice small, .tag, .placard :is(h2, dt, dd, th, td)", True),
}
# In pixels, for those parts in order, at a table with two side bets on each seat.
LEAST = {
    (844, 340): (44, 44, 44, 44, 13, 11),
    (844, 390): (44, 44, 44, 44, 13, 11),
    (740, 340): (40, 44, 34, 44, 13, 11),
    (667, 320): (28, 40, 28, 44, 13, 11),
    (568, 320): (28, 40, 28, 44, 13, 11),
    (390, 720): (44, 44, 44, 44, 13, 11),
    (360, 640): (36, 44, 35, 44, 13, 11),
    (320, 568): (34, 44, 29, 44, 13, 11),
}
INSURANCE = "Th 9h 8h 7h 6h As Td 9d 8d 7d 6d 7c"


def shortfalls_on_phones(page):
    found = {}
    for (width, height), least in LEAST.items():
        page.set_viewport_size({"width": width, "height": height})
        faults = faults_of(page)
        sizes = page.evaluate(SMALLEST, list(PARTS.values()))
        for part, size, wanted in zip(PARTS, sizes, least, strict=True):
            faults += [f"a {part} is {size:.1f} px"] if size < wanted - 0.5 else []
        found |= {(width, height): faults} if faults else {}
    return found


def test_on_a_phone_cards_can_be_read_and_spots_pressed_while_insurance_is_asked(visit):
    player = visit(PHONE, touch=True).sit("quantum")
    assert shortfalls_on_phones(player.page) == {}
    bets = on_every_seat(500, "main", "players-pair", "21+3")
    player.arrange("quantum", bets, INSURANCE, "9h:2.5 9d:2.5 Tc:10 7h:2.5 2s:2.5")
    assert shortfalls_on_phones(player.page) == {}
    player.press("Decline all")
    assert shortfalls_on_phones(player.page) == {}


def test_a_placard_shows_all_of_its_odds_or_points_to_the_paytable(visit, casino, tmp_path):
    (tmp_path / "mine.toml").write_text('surrender = "late"\nside_bets = ["lucky-lucky"]')
    casino.restart(tmp_path)
    player = visit(PHONE, touch=True)
    player.arrange("mine", on_every_seat(500, "main", "lucky-lucky"), INSURANCE)
    assert shortfalls_on_phones(player.page) == {}
    for width, height, rows in [(320, 568, 8), (844, 340, 8), (768, 504, 8), (568, 320, 0)]:
        player.page.set_viewport_size({"width": width, "height": height})
        assert faults_of(player.page) == []
        assert player.page.locator("#odds dt:visible").count() == rows
        assert player.page.get_by_text("Every line is in the Paytable").is_visible() == (not rows)


def test_a_grid_of_odds_is_posted_whole_or_else_for_the_upcard_alone(visit):
    player = visit(PHONE, touch=True)
    player.arrange("bust-bonus", on_every_seat(500, "main")[:1], "Th 8s 9d 2c")
    for width, height, cells in [(320, 568, 22), (844, 340, 22), (768, 504, 22), (568, 320, 4)]:
        player.page.set_viewport_size({"width": width, "height": height})
        assert faults_of(player.page) == []
        assert player.page.locator("#odds td:visible").count() == cells
        picked = player.page.locator("#odds [aria-current=true]:visible").all_inner_texts()
        assert picked == ["8", "888", "2", "25", "10", "75"]
