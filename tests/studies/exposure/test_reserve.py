from math import log
from statistics import NormalDist

import numpy as np
import pytest

from cutcard import load_game
from cutcard.maths.work import Work
from cutcard.rules.files.rule_file import RuleFile
from cutcard.simulation.plan import Plan
from cutcard.simulation.run import Length, Run
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.trips import Trips, play_trips
from cutcard.studies.exposure.long_run import outlook_of
from cutcard.studies.exposure.reserve import Reserve
from cutcard.studies.exposure.stakes import Stakes, full_tables
from tests.support.house.surveys import JACKPOT, PAIRS, small_survey


def reserve(nets, chances, rounds, risk, luck=0.0):
    batches = np.array([chances, chances]).T
    return Reserve(np.array(nets, float), batches, np.full(2, luck), rounds, risk)


def game_of(source):
    return RuleFile.parse(source, "game.toml").game


def test_a_fair_coin_needs_what_the_reflection_principle_says():
    found = reserve([-1, 1], [0.5, 0.5], 10**6, 0.01)
    assert found.amount == pytest.approx(1000 * NormalDist().inv_cdf(0.995), abs=found.error())
    assert found.error() < 0.015 * found.amount


def test_a_house_edge_for_ever_needs_what_the_gamblers_ruin_says():
    found = reserve([-1, 1], [0.501, 0.499], 10**9, 0.01)
    assert found.amount == pytest.approx(log(100) / log(501 / 499), rel=0.01)


def test_a_known_error_in_the_mean_is_taken_out():
    found = reserve([-1, 1], [0.5, 0.5], 10**9, 0.01, luck=0.002)
    assert found.amount == pytest.approx(log(100) / 0.004, rel=0.01)


@pytest.mark.parametrize(("rounds", "risk"), [(50, 0.01), (400, 0.05), (400, 0.01)])
def test_a_rare_huge_win_is_covered_as_often_as_promised(rounds, risk):
    nets, chances = [-1, 1, 1000], [0.55, 0.4499, 0.0001]
    found = reserve(nets, chances, rounds, risk)
    trips = np.random.default_rng(0).choice(nets, (25_000, rounds), p=chances)
    deepest = trips.cumsum(axis=1).max(axis=1)
    assert found.amount == pytest.approx(np.quantile(deepest, 1 - risk), abs=found.error() + 2)


def test_nothing_is_needed_for_a_bet_that_never_wins():
    assert reserve([-1, 0], [0.5, 0.5], 1000, 0.01).amount == 0


def test_the_reserve_agrees_with_trips_played_round_by_round():
    game = game_of(PAIRS)
    outlook = outlook_of(game, small_survey(PAIRS), 20, 0.95)
    assert outlook.reserve_stakes == Stakes(5, {"main": 50_000, "pair": 10_000})
    plan = Plan.model_validate({"units": 5, "side_bets": {"pair": {"units": 1}}})
    run = Run(Scenario(game, seats=5, plan=plan), seed=1)
    run.play(Length(1000), Work())
    trips = Trips.joined(list(play_trips(run, 20, 30_000, Work())))
    assert np.mean(trips.highest * 10_000 > outlook.reserve) == pytest.approx(0.05, abs=0.005)


def test_the_long_run_reserve_does_not_count_on_players_making_a_poor_side_bet():
    outlook = outlook_of(game_of(PAIRS), small_survey(PAIRS), 10**6, 0.99)
    assert outlook.reserve_stakes == Stakes(5, {"main": 50_000, "pair": 0})
    assert outlook.large_win_stakes == Stakes(5, {"main": 50_000, "pair": 10_000})


def test_no_way_to_fill_a_tight_table_breaks_its_limits():
    game = load_game("bust-bonus", {"limits.table_max": 60_000})
    tables = list(full_tables(game))
    assert max(each.seats * sum(each.bets.values()) for each in tables) == 60_000
    assert all(each.bets["bust-bonus"] <= each.bets["main"] <= 50_000 for each in tables)
    assert Stakes(1, {"main": 50_000, "bust-bonus": 10_000}) in tables


def test_a_rare_kind_of_round_is_weighted_by_its_chance():
    game, survey = game_of(JACKPOT), small_survey(JACKPOT)
    theory = survey.theories["main"][""]
    outlook = outlook_of(game, survey, 10_000, 0.99)
    assert outlook.expected_house_win == pytest.approx(-10_000 * 250_000 * theory.ev, abs=1)
    # The exact return gains what the ×100 cards pay, and they pay nearly all of the large wins.
    plain = small_survey(JACKPOT.partition("[multipliers")[0]).theories["main"][""]
    paid = sum(n * p for n, p in zip(theory.nets, theory.chances, strict=True) if n > 50)
    assert paid == pytest.approx(theory.ev - plain.ev, rel=0.1)
    (large,) = (win for win in outlook.large_wins if win.at_least == 50 * 50_000)
    one_seat = sum(p for n, p in zip(theory.nets, theory.chances, strict=True) if n > 50)
    assert large.rate == pytest.approx(5 * one_seat, rel=0.15)
    assert 0 < large.rate_error < large.rate / 5


def test_a_line_too_rare_to_simulate_is_named():
    source = PAIRS.replace("same_rank = true", 'cards = "Qh Qh", dealer_blackjack = true')
    (warning,) = small_survey(source.replace("hands = 2", "hands = 1")).warnings
    one_in = (312 * 311) / (6 * 5) * (310 * 309) / (2 * 24 * 94)
    assert warning.startswith(f"Any pair on Pair pays 11 to 1 once in {one_in:,.0f} bets")
