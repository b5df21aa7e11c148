"""The real pay lines, enumerated exactly, against independent figures."""

import csv

import pytest

from cutcard import load_game
from tests.support.enumeration import deals_for, expected_profit, line_chances
from tests.support.rule_data import DATA, SIDE_BET_LIBRARY, reference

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


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: f"{row['bet']}-{row['paytable']}")
def test_the_condition_language_gives_the_published_return(row):
    game = load_game(
        SIDE_BET_LIBRARY,
        {"decks": row["decks"], f"side_bets.{row['bet']}.paytable": row["paytable"]},
    )
    bet = game.side_bets[row["bet"]]
    decimals = len(row["ev"].partition(".")[2])
    assert f"{expected_profit(bet, deals_for(bet, game.decks)):.{decimals}f}" == row["ev"]


def test_every_bet_in_the_file_has_a_figure():
    assert {row["bet"] for row in PUBLISHED} == load_game(SIDE_BET_LIBRARY).side_bets.keys()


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
    game, expected = load_game(game_id), SHIPPED[figures]
    bet = game.side_bets[bet_id]
    deals = deals_for(bet, game.decks)
    chances = line_chances(bet, deals)
    lines = {LINE_NAMES.get(name, name).lower(): p for name, p in chances.items() if name}
    assert chances.total() == exactly(1)
    assert lines == exactly(expected["lines"])
    tables = (bet.model_copy(update={"paytable": table}) for table in bet.paytables)
    returns = [expected_profit(table, deals) for table in tables]
    assert returns == exactly(expected.get("ev_by_paytable") or [expected["ev"]])


@pytest.mark.parametrize(("up", "ev"), SHIPPED["bust-bonus"]["ev_by_upcard"].items())
def test_bust_bonus_returns_by_up_card_once_the_peek_finds_nothing(up, ev):
    bet = load_game("bust-bonus").side_bets["bust-bonus"]
    deals = [
        (evidence, chance)
        for evidence, chance in deals_for(bet, 6)
        if evidence.upcard.rank in ("TJQK" if up == "T" else up) and not evidence.dealer_blackjack
    ]
    assert expected_profit(bet, deals) == exactly(ev)
