"""A quick second tap never bets or draws twice, and never lands on another action."""

from tests.support.browser.layout import SCREENS

SEAT_1 = "Main bet, seat 1"
SIZES = [SCREENS[name] for name in ("small phone", "phone on its side", "desktop")]
LIVE_BUTTONS = """() => [...document.querySelectorAll("[data-control]:enabled, .plate > button")]
    .filter(button => button.checkVisibility())
    .map(it => [it.ariaLabel ?? it.textContent.trim(), it.getBoundingClientRect().toJSON()])"""


def places(player):
    found = []
    for size in SIZES:
        player.page.set_viewport_size(size)
        found.append(dict(player.page.evaluate(LIVE_BUTTONS)))
    return found


def meet(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return min(across, down) > 1


def test_no_live_button_takes_the_place_of_another(player):
    def after(*presses):
        return places(player.press(*presses))

    player.sit("bust-bonus").bet("5.00", SEAT_1, "Main bet, seat 2")
    betting = places(player)
    player.casino.shuffler.stack("8s Th As 8d 9h 7c Td Tc")
    insurance = after("Deal")
    playing = after("Decline all")
    staking = places(player.bet("5.00", "Bust Bonus, seat 1"))
    last_call = after("Undo", "Stand", "Stand")
    again = after("No more bets")
    assert "Split" in playing[0]
    assert "Rebet & deal" in again[0]

    during = [insurance, playing, staking, last_call]
    pairs = [(a, b) for a in during for b in (*during, again)]
    # Only these start a round, and Rebet alone leads back to betting.
    starters = [("Deal", betting), ("Rebet & deal", again), ("Double & deal", again)]
    for name, before in starters:
        only = [{name: size[name]} for size in before]
        pairs += [(only, later) for later in during]
    pairs.append(([{"Rebet": size["Rebet"]} for size in again], betting))
    clashes = {
        (pressed, found)
        for before, later in pairs
        for one, other in zip(before, later, strict=True)
        for pressed, box in one.items()
        for found, place in other.items()
        if pressed != found and meet(box, place)
    }
    assert clashes == set()


def test_a_double_click_or_a_held_key_bets_and_draws_once(player):
    player.sit("classic").bet("5.00", SEAT_1).button("Double").dblclick()
    player.casino.shuffler.stack("2h 9s 3d Td 2c 2d 2s 3s")
    player.button("Deal").dblclick()
    assert (player.wait().balance, player.totals(1)) == ("990.00", ["5"])
    player.button("Hit").dblclick(delay=200)
    assert player.wait().totals(1) == ["7"]
    for _ in range(3):
        player.page.keyboard.down("h")
        player.wait()
    assert player.totals(1) == ["9"]
