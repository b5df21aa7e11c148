"""A full table on each size of screen, by mouse or by touch."""

import pytest

SCREENS = {
    "small desktop": (768, 504, False),
    "large desktop": (1600, 878, False),
    "phone": (390, 844, True),
    "phone on its side": (844, 390, True),
    "small phone": (320, 568, True),
    "tablet": (820, 1180, True),
}
OFF_SCREEN = """() => [...document.querySelectorAll(".card, .ring, .button, .notice, .tray label")]
    .filter(element => element.checkVisibility())
    .filter(element => {
        const box = element.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    })
    .map(element => element.className)"""


@pytest.mark.parametrize(("width", "height", "touch"), SCREENS.values(), ids=SCREENS)
def test_every_spot_can_be_reached_and_nothing_leaves_the_screen(visit, width, height, touch):
    player = visit({"width": width, "height": height}, touch).sit("quantum")
    names = ("Main bet", "Player's Pair", "21+3")
    player.bet("1.00", *(f"{name}, seat {seat}" for seat in range(1, 6) for name in names))
    player.bet("1.00", "Dealer's Pair")
    player.deal("8s Th Th Th Th 9s 8d 9c 9c 9c 9c 9h Td Td", "4h:5 Ks:3 9d:10 2c:3 3c:3")
    player.press("Split")
    assert player.page.evaluate("[innerWidth, innerHeight]") == [width, height]
    assert player.page.evaluate(OFF_SCREEN) == []

    player.press(*["Stand"] * 6, "Show all 17")
    assert player.page.evaluate(OFF_SCREEN) == []
    assert (len(player.results), player.balance) == (17, "1,007.00")


def test_a_lone_hand_lies_over_its_own_seat_on_a_phone(visit):
    player = visit({"width": 390, "height": 844}, touch=True).sit("classic")
    player.bet("1.00", "Main bet, seat 1").deal("Th 9s 9d Td")
    player.page.wait_for_function("() => document.getAnimations().length === 0")
    fan = player.page.locator(".seat-hands .fan").bounding_box()
    spot = player.spot("Main bet, seat 1").bounding_box()
    assert fan["x"] < spot["x"] + spot["width"] / 2 < fan["x"] + fan["width"]
