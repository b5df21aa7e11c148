"""Each setting."""

import pytest

SEAT_1 = "Main bet, seat 1"
REVEAL = "4h:5 Ks:3 9d:10"
PUSH = "Th 9s 9d Td"


def count_calls(player, owner, method):
    player.page.add_init_script(
        f"""{{
            window.calls = [];
            const real = {owner}.prototype.{method};
            {owner}.prototype.{method} = function (...given) {{
                window.calls.push(given[1]?.duration);
                return real.apply(this, given);
            }};
        }}"""
    )
    return lambda: player.page.evaluate("window.calls.splice(0)")


def test_a_side_bet_switch_hides_its_spots_and_takes_its_bets_off(player):
    spots = ["Player's Pair, seat 1", "Dealer's Pair", "21+3, seat 1"]
    player.sit("quantum").bet("1.00", SEAT_1, *spots).deal("Th 9s 9c Td", REVEAL)
    player.switch("Pair bets", False)
    assert all(player.spot(name).is_visible() for name in spots)
    assert not player.spot("Player's Pair, seat 2").is_visible()
    player.press("Stand")
    assert all(player.spot(name).is_visible() for name in spots)
    player.switch("Pair bets", True).press("Rebet").switch("Pair bets", False)
    assert [player.spot(name).is_visible() for name in spots] == [False, False, True]
    assert player.total_bet == "2.00"
    player.switch("21+3", False).reload()
    assert not player.spot("21+3, seat 1").is_visible()
    assert player.press("Rebet").total_bet == "1.00"


@pytest.mark.slow
def test_with_the_insurance_offer_and_the_call_off_the_dealer_waits_for_neither(player):
    player.sit("bust-bonus").switch("Bust Bonus call", False)
    player.switch("Insurance offer", False).reload().bet("5.00", SEAT_1).deal("Ts As 8d 7h")
    assert (player.open_buttons, player.total_bet) == (["Double", "Stand", "Hit"], "5.00")
    assert player.press("Stand").notice == "You break even"
    player.bet("5.00", SEAT_1, "Main bet, seat 2").deal("Th Td 6s 9h 9d Ts Kd")
    player.bet("5.00", "Bust Bonus, seat 1").press("Place bet", "Stand", "Stand")
    assert player.notice == "You win 15.00"


@pytest.mark.slow
def test_turbo_shortens_every_movement_and_reduced_motion_stops_them(visit):
    player = visit(motion="no-preference")
    durations = count_calls(player, "Element", "animate")
    player.sit("quantum").bet("5.00", SEAT_1)
    durations()
    player.deal(PUSH)
    turbo = durations()
    player.press("Stand", "Rebet").switch("Turbo", False)
    durations()
    player.deal(PUSH)
    assert len(turbo) >= 4
    assert durations() == [4 * duration for duration in turbo]

    player.page.emulate_media(reduced_motion="reduce")
    player.switch("Turbo", True).press("Stand")
    player.bet("1.00", SEAT_1).deal("Qd 9s Ad Td", "Qd:1000")
    assert (player.notice, durations()) == ("You win 999.00", [])
    assert player.page.evaluate("document.getAnimations().length") == 0


def test_sounds_wait_for_a_gesture_and_play_only_while_switched_on(player):
    tones = count_calls(player, "AudioScheduledSourceNode", "start")
    player.sit("classic").bet("5.00", SEAT_1)
    assert not tones()
    player.switch("Sound effects", True).bet("5.00", SEAT_1)
    assert tones()
    player.press("Mute").bet("5.00", SEAT_1)
    assert not tones()
    player.switch("Ambient sound", True)
    assert tones()
    player.reload()
    assert not tones()
    player.type("c")
    assert tones()
    player.press("Mute").reload().press("Mute")
    assert player.page.locator("[name=ambient]").is_checked()
    assert not player.page.locator("[name=effects]").is_checked()
    player.switch("Ambient sound", False)
    tones()
    player.bet("5.00", SEAT_1)
    assert not tones()


def test_the_speaker_is_started_during_a_press_since_safari_refuses_it_later(player):
    player.page.add_init_script(
        """AudioContext = class extends AudioContext {
            constructor() { super(); window.startedDuring = window.event?.type; }
        }"""
    )
    player.arrange("classic", [{"seat": 1, "bet": "main", "amount": 500}], PUSH)
    player.switch("Sound effects", True).reload().press("Stand")  # Silent until the house replies.
    assert player.page.evaluate("window.startedDuring") == "click"


@pytest.mark.slow
def test_only_a_round_that_pays_more_than_it_cost_is_celebrated(player):
    def celebrated():
        return player.page.locator("#notice").get_attribute("data-tone") == "win"

    player.sit("classic").bet("5.00", SEAT_1, "Main bet, seat 2")
    player.deal("Th Td 9s Ts 7d Tc").press("Stand", "Stand")
    assert (player.notice, celebrated()) == ("You break even", False)
    player.deal("Th Td 9s Ts 9d Tc", button="Rebet & deal").press("Stand", "Stand")
    assert (player.notice, celebrated()) == ("You win 5.00", True)


def test_sheets_that_are_first_opened_offline_fill_when_the_line_is_back(player):
    page = player.sit("quantum").page
    for sheet, offline, online in [
        ("Help", "The examples did not load", "#examples button"),
        ("Fairness", "Reconnecting…", "#next-commitment:text-matches('^[0-9a-f]{64}$')"),
    ]:
        page.context.set_offline(True)
        player.press("Menu", sheet)
        page.get_by_text(offline).wait_for()
        page.context.set_offline(False)
        page.locator(online).first.wait_for()
        player.press("Close")
