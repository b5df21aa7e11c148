"""The example site's frame in Firefox and WebKit, which both block its cookies."""

import pytest

from tests.support.browser.example_site import example_site

SEAT, HANDS = "Main bet, seat 1", ".seat-hands .card"


@pytest.fixture
def site(casino, tmp_path):
    with example_site(casino, tmp_path) as site:
        yield site


def press(player, label, books):
    """A button of the site's, which then shows its books."""
    player.leave_frame().click(label).sees("#books", f"{books} The books agree.")
    return player.enter_frame().wait()


def test_a_player_reloads_in_mid_hand_tops_up_for_a_double_and_cashes_out(player, site):
    player.driver.get(site.url)
    player.fill("#who", "ann").click("Sign in")
    press(player, "Top up 10", "Wallet 990.00. At the table 10.00.").sees("#balance", "10.00")
    assert player.driver.execute_script("document.cookie = 'a=b'; return document.cookie") == ""
    player.bet("5.00", SEAT, SEAT).deal("5s 9d 6h 8c Ts", "4h:5 Qc:3 2d:10")

    player.reload_frame().sees(HANDS, "5s", "6h").click("Double")
    player.leave_frame().sees("#news", "You need 10.00 more. Top up!")
    press(player, "Top up 10", "Wallet 980.00. At the table 40.00.").sees("#balance", "40.00")
    press(player, "Cash out", "Wallet 1020.00. At the table 0.00.").sees("#balance", "0.00")
    assert player.layout_faults == []
