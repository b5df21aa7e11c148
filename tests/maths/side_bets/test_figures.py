"""The side-bet analyser against figures from elsewhere."""

import csv
from functools import cache

import pytest

from cutcard import load_game
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.rules.files.library import library_bets
from tests.support.rounds.rule_data import DATA, SIDE_BET_LIBRARY, reference

SHIPPED = reference("shipped-side-bets.json")
PUBLISHED = list(csv.DictReader((DATA / "side-bet-returns.csv").read_text("utf-8").splitlines()))
LINE_NAMES = {
    "Perfect Pair": "perfect",
    "Coloured Pair": "coloured",
    "Red/Black Pair": "mixed",
    "Suited Three of a Kind": "suited trips",
    "Three of a Kind": "trips",
    "Any suited bust": "suited bust",
    "Any bust": "unsuited bust",
}


def exactly(figure):
    return pytest.approx(figure, abs=1e-12)


@cache
def shipped(game_id, bet_id):
    return analyse_side_bet(load_game(game_id), bet_id)


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: f"{row['bet']}-{row['decks']}")
def test_a_library_bet_has_its_published_return(row):
    changes = {"decks": row["decks"], f"side_bets.{row['bet']}.pays": row["pays"] or {}}
    game = load_game("classic", changes | {"dealer_hits_soft_17": True})
    decimals = len(row["ev"].partition(".")[2])
    assert f"{analyse_side_bet(game, row['bet']).returns.ev:.{decimals}f}" == row["ev"]


def test_every_library_bet_has_a_figure():
    library = {id for id, bet in library_bets().items() if not bet.game}
    assert {row["bet"] for row in PUBLISHED} == library
    assert load_game(SIDE_BET_LIBRARY).side_bets.keys() == library


@pytest.mark.parametrize(
    ("game_id", "bet_id", "figures"),
    [
        ("quantum", "players-pair", "pairs"),
        ("quantum", "dealers-pair", "pairs"),
        ("quantum", "21+3", "21+3"),
        ("break-the-house", "break-the-house", "break-the-house"),
        ("break-the-house-2d", "break-the-house", "break-the-house-2d"),
    ],
)
def test_a_shipped_bet_has_the_reference_chances_and_returns(game_id, bet_id, figures):
    odds, expected = shipped(game_id, bet_id), SHIPPED[figures]
    lines = {LINE_NAMES.get(n.name, n.name).lower(): n.probability for n in odds.returns.lines}
    assert lines == exactly(expected["lines"])
    evs = [returns.ev for returns in odds.by_paytable.values()]
    assert evs == exactly(expected.get("ev_by_paytable") or [expected["ev"]])
    assert (odds.by_upcard, odds.upcard_chances, odds.warnings, odds.notes) == ({}, {}, (), ())


def test_match_the_dealer_has_its_published_edge_on_six_spanish_decks():
    assert f"{shipped('spanish-21', 'match-the-dealer').returns.ev:.2%}" == "-3.06%"


def test_bust_bonus_returns_by_up_card_once_the_peek_finds_nothing():
    odds, expected = shipped("bust-bonus", "bust-bonus"), SHIPPED["bust-bonus"]["ev_by_upcard"]
    assert {up: returns.ev for up, returns in odds.by_upcard.items()} == exactly(expected)
    assert list(odds.by_upcard) == list(odds.upcard_chances) == list("A23456789T")
    overall = sum(odds.upcard_chances[up] * ev for up, ev in expected.items())
    assert odds.returns.ev == exactly(overall)
    assert odds.warnings == ()


@pytest.mark.parametrize(
    ("decks", "bet_id", "rtp"),
    [
        (6, "21+3", "95.38%"),
        (6, "players-pair", "93.89%"),
        (8, "21+3", "96.30%"),
        (8, "players-pair", "95.90%"),
    ],
)
def test_six_decks_give_the_advertised_returns_and_eight_give_more(decks, bet_id, rtp):
    game = load_game("quantum", {"decks": decks})
    assert f"{analyse_side_bet(game, bet_id).returns.rtp:.2%}" == rtp
