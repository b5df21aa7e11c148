"""Each setting, and the seeds."""

import hashlib

SEAT_1 = "Main bet, seat 1"
REVEAL = "4h:5 Ks:3 9d:10"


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


def test_with_the_insurance_offer_off_it_is_declined(player):
    player.sit("classic").switch("Insurance offer", False).reload()
    player.bet("5.00", SEAT_1).deal("Ts As 9d 7h")
    assert (player.open_buttons, player.total_bet) == (["Double", "Stand", "Hit"], "5.00")


def test_a_side_bet_switch_hides_its_spots_and_takes_its_bets_off(player):
    spots = ["Player's Pair, seat 1", "Dealer's Pair", "21+3, seat 1"]
    player.sit("quantum").bet("1.00", SEAT_1, *spots).deal("Th 9s 9c Td", REVEAL).press("Stand")
    player.press("Rebet").switch("Pair bets", False)
    assert [player.spot(name).is_visible() for name in spots] == [False, False, True]
    assert player.total_bet == "2.00"
    player.switch("21+3", False).reload()
    assert not player.spot("21+3, seat 1").is_visible()
    assert player.press("Rebet").total_bet == "1.00"


def test_turbo_shortens_every_movement(player):
    durations = count_calls(player, "Element", "animate")
    player.sit("classic").bet("5.00", SEAT_1).deal("Th 9s 9d Td")
    turbo = durations()
    player.press("Stand").switch("Turbo", False)
    durations()
    player.deal("Th 9s 9d Td", button="Rebet & deal")
    assert len(turbo) == 4
    assert durations() == [4 * duration for duration in turbo]


def test_sounds_play_only_while_switched_on(player):
    tones = count_calls(player, "OscillatorNode", "start")
    player.sit("classic").bet("5.00", SEAT_1)
    assert tones()
    player.switch("Sound effects", False).bet("5.00", SEAT_1)
    assert not tones()
    player.switch("Ambient sound", True)
    assert tones()
    player.switch("Ambient sound", False).reload().bet("5.00", SEAT_1)
    assert not tones()


def test_the_browser_seeds_a_shoe_after_seeing_the_commitment(player):
    def shown(id):
        return player.page.locator(f"#{id}").text_content()

    player.sit("quantum")
    promised = shown("next-commitment")
    player.bet("1.00", SEAT_1).deal("Th 9s 9c Td", REVEAL)
    assert shown("shoe-server-seed") == "Secret while the shoe is in use"
    player.press("Stand")
    assert hashlib.sha256(bytes.fromhex(shown("shoe-server-seed"))).hexdigest() == promised
    assert shown("shoe-client-seed").endswith("(picked here, after that commitment)")
