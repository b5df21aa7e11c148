"""Playing by keyboard and by ear, and what axe-core finds."""

from tests.support.browser.axe import violations
from tests.support.browser.layout import SCREENS

REVEAL = "4h:5 Ks:3 9d:10"


def focused(player):
    return player.page.evaluate(
        "(at => at.id || at.dataset.name || at.textContent.trim())(document.activeElement)"
    )


def test_rounds_are_played_by_shortcuts_and_told_to_a_screen_reader(player):
    player.sit("quantum").casino.shuffler.stack("8s As 8d 7c 4h 5c 3d Kh", REVEAL)
    assert player.type("c", "3", "3", "z", "b", "x", "z").total_bet == "50.00"
    assert player.button("Deal").locator("kbd").is_visible()
    heard = len(player.commentary)
    player.type("Space")
    assert player.page.locator("#notice[role=status] b").inner_text() == "Insurance for seat 3?"
    player.type("n", "p", "h", "t", "s", "d")
    assert player.commentary[heard:] == [
        "Multiplier cards: four of hearts times 5, king of spades times 3, "
        "nine of diamonds times 10.",
        "Dealer shows ace of spades: soft 11.",
        "Seat 3: eight of spades, eight of diamonds: 16.",
        "Decline all, Decline, Accept, or Accept all?",
        "Seat 3 has 16, against soft 11. Split, Double, Stand, or Hit?",
        "50.00 on Main bet, seat 3.",
        "Seat 3, hand 1: eight of spades, four of hearts: 12, times 5.",
        "Seat 3, hand 1 has 12, times 5, against soft 11. Double, Stand, or Hit?",
        "Seat 3, hand 1: five of clubs: 17, times 5.",
        "Seat 3, hand 1 has 17, times 5, against soft 11. Stand or Hit?",
        "Dealer: ace of spades: soft 11. "
        "Seat 3, hand 1: eight of spades, four of hearts, five of clubs: 17, times 5. "
        "Seat 3, hand 2: eight of diamonds: 8. Main bet, seat 3: 100.00. Balance 900.00.",
        "Seat 3, hand 2: eight of diamonds, three of diamonds: 11.",
        "Seat 3, hand 2 has 11, against soft 11. Double, Stand, or Hit?",
        "50.00 on Main bet, seat 3.",
        "Seat 3, hand 2: king of hearts: 21.",
        "Dealer turns over seven of clubs: soft 18.",
        "Dealer: soft 18.",
        "Seat 3, hand 1: 17 loses to 18. minus 50.00.",
        "Seat 3, hand 2: 21 beats 18. +100.00.",
    ]
    assert player.type("r").total_bet == "50.00"
    assert player.type("?").page.locator("#help").is_visible()
    assert player.type("x", "Escape").total_bet == "50.00"
    player.switch("Keyboard shortcuts", False)
    assert player.type("x").total_bet == "50.00"
    assert not player.button("Deal").locator("kbd").is_visible()


def test_a_round_is_played_by_tab_and_enter_without_losing_the_focus(player):
    def enter(name, keys=("Enter",)):
        for _ in range(40):
            if focused(player) == name:
                return player.type(*keys)
            player.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    player.sit("classic").casino.shuffler.stack("2h 9s 3d Td Tc")
    enter("Main bet, seat 1")
    enter("Deal")
    assert focused(player) == "dock"
    enter("Hit")
    assert focused(player) == "Hit"
    enter("Stand")
    assert (focused(player), player.notice) == ("dock", "You lose 5.00")

    # Space puts a chip on an empty spot, and after any change to the bets it deals.
    player.sit("break-the-house")
    for name, keys, total in [
        ("Break The House, seat 1", ["Space"], "10.00"),
        ("Break The House, seat 1", ["Enter", "Enter"], "15.00"),
        ("Double", ["Enter"], "10.00"),
    ]:
        player.casino.shuffler.stack("Th 9s 9d Td")
        player.type("1")
        enter(name, keys).type("Space")
        assert (player.total_bet, player.totals(1)) == (total, ["19"])
        player.type("s")


def test_axe_finds_nothing_from_the_lobby_to_the_results(visit):
    player = visit()
    player.page.goto(player.casino.url)
    assert violations(player.page) == []
    player.sit("quantum").bet("5.00", "Main bet, seat 1", "21+3, seat 1")
    player.deal("4h Ah 7h 9d", REVEAL)
    assert violations(player.page) == []
    player.press("Accept", "Stand", "Each bet's result")
    assert violations(player.page) == []

    player.page.set_viewport_size(SCREENS["small phone"])
    player.sit("bust-bonus").bet("5.00", "Main bet, seat 1").deal("Th 6s 9d Td")
    assert violations(player.page) == []
    assert violations(player.press("Menu", "Settings").page) == []
