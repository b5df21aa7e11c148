"""The main bet against figures from other analysers."""

import tomllib

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import analyse_main_bet, best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.reports.main_bet import warnings
from cutcard.rules.cards import Card, read_cards
from tests.support.rounds.rule_data import DATA, main_bet_returns, variant_figures

FIGURES = tomllib.loads((DATA / "main-bet-figures.toml").read_text("utf-8"))


def ev_of(rules):
    return best_return(GameModel(load_game("classic", rules)), None, Work()).ev


@pytest.mark.parametrize(("rules", "ev"), main_bet_returns(), ids=str)
def test_the_return_of_each_table(rules, ev):
    allowed = 1e-9 if rules["max_split_hands"] == 2 else 1e-6
    assert ev_of(rules) == pytest.approx(ev, abs=allowed)


@pytest.mark.parametrize(
    ("game", "rules", "ev", "stake"), variant_figures("variant-returns.csv"), ids=str
)
def test_the_return_and_stake_of_each_variant(game, rules, ev, stake):
    found = best_return(GameModel(load_game(game, rules)), None, Work())
    assert (found.ev, found.stake) == pytest.approx((ev, stake), abs=1e-9)


@pytest.mark.parametrize(
    ("game", "rules", "least", "most"), variant_figures("variant-edges.csv"), ids=str
)
def test_the_edge_of_each_variant_as_dealt_is_near_the_published_ones(game, rules, least, most):
    found = best_return(GameModel(load_game(game, rules)), None, Work())
    assert least - 0.04 <= 100 * found.house_edge <= most + 0.04


@pytest.mark.parametrize("case", FIGURES["effects"], ids=lambda case: case["rule"])
def test_a_rule_written_as_in_the_manual_has_its_published_effect(case):
    effect = ev_of({"decks": 8} | case["rules"]) - ev_of({"decks": 8})
    assert 100 * effect == pytest.approx(case["points"], abs=0.01)


def test_a_game_whose_rounds_all_end_alike_has_no_spread():
    line = {"name": "Any hand", "pays": "7:3", "when": {}, "against_blackjack": True}
    for decks in range(1, 9):
        game = load_game("classic", {"decks": decks, "lines": [line | {"at_once": True}]})
        found = analyse_main_bet(game, None, Work())
        assert found.returns.ev == pytest.approx(7 / 3, abs=1e-12)
        assert found.standard_deviation == pytest.approx(0, abs=1e-6)
        assert found.standard_deviation_error == 0


@pytest.mark.parametrize("case", FIGURES["hands"], ids=lambda case: case["hand"])
def test_the_value_of_each_action(case):
    game = load_game("classic", {"max_split_hands": 2})
    advice = advise(game, read_cards(case["hand"]), Card(case["up"]))
    assert advice.ev == pytest.approx(case["ev"], abs=1e-9)


@pytest.mark.parametrize("case", FIGURES["no_peek"])
def test_the_return_without_a_peek(case):
    assert ev_of(case["rules"]) == pytest.approx(case["ev"], abs=5e-5)


@pytest.mark.parametrize(
    ("case", "too_high_by"), list(zip(FIGURES["spreads"], [0.00033, 0.0010, 0.0021], strict=True))
)
def test_the_approximated_split_covariance_is_as_near_as_is_claimed(case, too_high_by):
    found = analyse_main_bet(load_game("classic", case["rules"]), None, Work())
    assert found.variance - case["variance"] == pytest.approx(too_high_by, rel=0.05)
    # The same approximation moves the chances, and it too fades with the size of the shoe.
    allowed = 2e-4 / case["rules"]["decks"]
    assert found.outcomes.win == pytest.approx(case["win"], abs=allowed)
    assert found.outcomes.push == pytest.approx(case["push"], abs=allowed)


@pytest.mark.parametrize(
    ("rules", "gains"),
    [
        ({}, False),  # 16 tens in 49 cards.
        ({"insurance_pays": "5:2"}, True),
        ({"insurance_pays": "5:2", "removed_ranks": "T"}, False),  # 12 in 45.
        ({"removed_ranks": "2"}, True),  # 16 in 45.
    ],
)
def test_insurance_that_can_favour_the_player_is_warned_of(rules, gains):
    found = analyse_main_bet(load_game("classic", {"decks": 1} | rules), None, Work())
    assert any(said.startswith("Insurance can favour") for said in warnings(found)) == gains


@pytest.mark.parametrize("decks", [1, 8])
def test_the_chance_of_a_blackjack(decks):
    found = analyse_main_bet(load_game("classic", {"decks": decks}), None, Work()).outcomes
    cards = 52 * decks
    assert found.blackjack == pytest.approx(2 * 4 * 16 * decks**2 / cards / (cards - 1), abs=1e-12)
    assert found.win + found.push + found.loss == pytest.approx(1, abs=1e-12)
