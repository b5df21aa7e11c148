"""Simulation agrees with the exact maths, and with published figures, within its error."""

import tomllib
from random import Random

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.analysis import analyse_main_bet
from cutcard.maths.work import Work
from cutcard.rules.multipliers import read_reveal
from tests.support.maths.simulated import VARIANTS, errors_apart, scenario, simulated
from tests.support.rounds.random_rules import game_of, random_rules
from tests.support.rounds.rule_data import (
    DATA,
    GAMES,
    OTHER_SIDE_BETS,
    SIDE_BET_LIBRARY,
    main_bet_returns,
)

FRESH_SHOE = {"penetration": 0}
PUBLISHED = tomllib.loads((DATA / "cut-card.toml").read_text("utf-8"))
FAR = 4  # Standard errors. Some hundreds of figures are compared.


def test_the_main_bet_agrees_with_another_analyser_at_each_table():
    """Together the tables tell a smaller bias than any one of them could."""
    misses = []
    for seed, (rules, ev) in enumerate(main_bet_returns()):
        found = simulated(scenario(rules=rules | FRESH_SHOE), 3_000_000, seed=seed).main
        assert found.exact.same_conditions
        misses.append((found.ev.value - ev) / found.ev.error)
    assert max(map(abs, misses)) < FAR
    assert abs(sum(misses)) / len(misses) ** 0.5 < FAR


@pytest.mark.parametrize(
    ("game", "reveal"),
    [
        ("quantum", ""),
        ("quantum", "4h:5 Ks:2.5 9d:3"),
        ("quantum", "As:10 Ah:5 8d:10 8c:3 Th:5"),
        ("quantum", "2c:1000"),
        ("break-the-house-2d", ""),
        *((game, "") for game in VARIANTS),
    ],
)
def test_the_return_stake_and_chances_agree_under_a_reveal(game, reveal):
    table = scenario(game, FRESH_SHOE, reveal=read_reveal(reveal))
    found, exact = simulated(table, 5_000_000), analyse_main_bet(table.game, table.reveal, Work())
    assert found.main.exact.ev.value == pytest.approx(exact.returns.ev, abs=1e-12)
    assert errors_apart(found.main.ev, exact.returns.ev) < FAR
    assert errors_apart(found.stake, exact.returns.stake) < FAR
    assert errors_apart(found.rtp, exact.returns.rtp) < FAR
    assert errors_apart(found.main.variance, exact.outcomes.mean_square - exact.returns.ev**2) < FAR
    assert errors_apart(found.main.won, exact.outcomes.win) < FAR


@pytest.mark.parametrize("seed", range(6))
def test_random_rules_return_what_they_were_solved_to(seed):
    game = game_of(random_rules(Random(seed)) | FRESH_SHOE)
    table = scenario(game, seats=1 + seed % 3, by_chart=seed % 2 == 1)
    found = simulated(table, 4_000_000, seed=seed).main
    assert errors_apart(found.ev, found.exact.ev.value) < FAR


def test_pot_of_gold_loses_as_often_as_was_published():
    (bet,) = simulated(scenario("free-bet", FRESH_SHOE, ["pot-of-gold"]), 10**7).side_bets
    assert errors_apart(bet.lost, 0.838228071) < FAR


def side_bets():
    games = [load_game(game, FRESH_SHOE) for game in [*GAMES, SIDE_BET_LIBRARY, OTHER_SIDE_BETS]]
    ids = [(game, list(game.side_bets)) for game in games]
    return [
        pytest.param(game, bets[first : first + 5], id=f"{game.id}-{first}")
        for game, bets in ids
        for first in range(0, len(bets), 5)
    ]


@pytest.mark.parametrize(("game", "bets"), side_bets())
def test_each_side_bet_and_each_of_its_lines_agrees(game, bets):
    # The exact figure leaves out the push on a seat's bust, which depends on the play.
    alone = {"pushes_if_seat_busts_with": None}
    unpushed = {id: bet.model_copy(update=alone) for id, bet in game.side_bets.items()}
    game = game.model_copy(update={"side_bets": unpushed})
    for bet in simulated(scenario(game, bets=bets, reveal=(), seats=2), 3_000_000).side_bets:
        assert bet.exact.same_conditions
        assert errors_apart(bet.ev, bet.exact.ev.value) < FAR, bet.id
        for line in bet.lines:
            assert line.hits < 30 or errors_apart(line.frequency, line.exact) < FAR, line.name
        for row in bet.by_upcard:
            assert errors_apart(row.ev, row.exact) < FAR, row.name


@pytest.mark.parametrize("table", PUBLISHED["tables"], ids=lambda table: " ".join(table["rules"]))
def test_the_published_figures_with_a_cut_card(table):
    one = simulated(scenario(rules=table["rules"], by_chart=True), 20_000_000).main
    assert one.ev.value == pytest.approx(table["ev"], abs=2e-4 + 3 * one.ev.error)
    assert one.variance.value == pytest.approx(table["variance"], abs=0.01)
    five = simulated(scenario(rules=table["rules"], by_chart=True, seats=5), 1_000_000).main
    covariance = (five.variance.value - 5 * one.variance.value) / 20
    assert covariance == pytest.approx(table["covariance"], abs=0.01)


def test_a_cut_card_costs_a_flat_bettor_in_a_single_deck():
    found = simulated(scenario(rules={"decks": 1, "penetration": 0.5}), 40_000_000).main
    assert not found.exact.same_conditions
    assert found.ev.value < found.exact.ev.value - 3 * found.ev.error


def test_counting_bust_it_wins_about_what_was_published():
    published = PUBLISHED["counted"]["bust-it"]
    game = load_game(SIDE_BET_LIBRARY, {"penetration": 5 / 6})
    plan = {"side_bets": {"bust-it": published["plan"]}}
    (bet,) = simulated(scenario(game, plan=plan), 8_000_000).side_bets
    assert bet.made.value == pytest.approx(published["made"], abs=0.01)
    assert errors_apart(bet.ev, published["ev"]) < FAR


def test_counting_bust_bonus_against_an_8_wins_about_what_was_published():
    published = PUBLISHED["counted"]["bust-bonus"]
    plan = {"side_bets": {"bust-bonus": published["plan"]}}
    (bet,) = simulated(scenario("bust-bonus", {"penetration": 5 / 6}, plan=plan), 10**7).side_bets
    (eight,) = [row for row in bet.by_upcard if row.made]
    assert (eight.name, eight.made) == ("8", pytest.approx(published["made"], abs=0.01))
    assert errors_apart(eight.ev, published["ev"]) < FAR
