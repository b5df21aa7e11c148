"""What Help says, and the routes behind it."""

import pytest

from cutcard.rules.files.rule_file import SHIPPED
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused

pytestmark = pytest.mark.databases("sqlite")


def test_help_is_written_from_the_rule_file(casino):
    casino.restart(odd='name = "<Odd>"\nsurrender = "late"\nmax_split_hands = 1\ncharlie = 5')
    odd, classic = (casino.http.get(f"/play/{game}") for game in ("odd", "classic"))
    for sentence in ("Surrender Give up the hand", "No splitting.", "5-card Charlie 1 to 1"):
        assert sentence in words(odd)
        assert sentence not in words(classic)
    assert "play a pair as two hands" in words(classic)
    assert "play a pair as two hands" not in words(odd)
    assert "<Odd>" not in odd.text


def test_help_does_not_explain_a_double_at_a_table_without_one(casino):
    casino.restart(plain='double_on = "none"')
    explained = "for exactly one more card"
    assert explained in words(casino.http.get("/play/classic"))
    assert explained not in words(casino.http.get("/play/plain"))


def test_the_paytable_has_every_payout_frequency_and_limit(casino):
    page = words(casino.http.get("/play/quantum"))
    for row in (
        "Blackjack 3 to 2",
        "Quantum Power: 5 cards, each ×200 1 in 5,000",
        "×2.5 55%",
        "Coloured Pair The seat's first two cards are both of one rank and one colour. 12 to 1",
        "run in rank with an ace high or low (K-A-2 is no run), and are all of one suit. 40 to 1",
        "Main bet 1.00 500.00 0.02",
        "One player, in all 3,000.00",
    ):
        assert row in page


def test_the_paytable_gives_odds_that_go_by_upcard_as_a_grid(casino):
    page = words(casino.http.get("/play/bust-bonus"))
    assert "Up-card Unsuited Suited Ace 3 to 1 50 to 1 2 1 to 1 25 to 1" in page
    assert "8 2 to 1 10 to 1 8, with 888 25 to 1 75 to 1 9 2 to 1 20 to 1" in page
    assert "Suited: The dealer busts, and the dealer's cards are all of one suit." in page
    assert "Line Pays" not in page


def test_limits_and_examples_are_in_the_tables_own_currency(casino, player, admin):
    admin.release("quantum", "JPY", bets={"main": (200, 1500)}, chips=[100, 500])
    page = words(casino.http.get("/play/quantum?currency=JPY"))
    assert "Limits, in JPY Bet Least Most Step Main bet 200 1,500 2 " in page
    with casino.unchanged():
        power = accepted(player.get("games/quantum/examples?currency=JPY"))[0]
    assert (power["title"], power["events"][0]["amount"]) == ("Quantum Power", 1400)


def test_a_version_in_preview_is_shown_to_operators_only(casino, player, admin):
    source = (SHIPPED / "classic.toml").read_text().replace("charlie = 0", "charlie = 5")
    accepted(admin.upload("classic", source))
    version = admin.newest("classic")
    assert accepted(player.get("games/classic/examples")) == []
    for what in ("examples", "returns"):
        refused(player.get(f"games/classic/{what}?version={version}"), 409, "rules-changed")
        refused(player.get(f"games/nothing/{what}"), 404, "no-such-game")
    (charlie,) = admin.read("preview/games/classic/examples", version=version)
    assert charlie["title"] == "5-card Charlie"
