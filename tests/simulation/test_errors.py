"""A stated error is honest: over many seeds, the truth is as often within it as it should be."""

import numpy as np
import pytest

from cutcard.maths.main_bet.analysis import analyse_main_bet
from cutcard.maths.work import Work
from cutcard.simulation.chunks import Chunk, Ratio, play_chunk
from cutcard.simulation.ratios import products, ratio
from cutcard.simulation.simulator import Simulator
from cutcard.simulation.totals import Totals
from tests.support.maths.multiplier_games import with_multipliers
from tests.support.maths.simulated import played, scenario


def assert_honest(figures, truth):
    """The bounds are about three standard errors of each check, for so many runs."""
    values, errors = np.transpose(figures)
    misses, slack = (values - truth) / errors, 3 / len(figures) ** 0.5
    assert np.mean(misses) == pytest.approx(0, abs=slack)
    assert np.std(misses) == pytest.approx(1, abs=0.75 * slack)
    assert np.mean(abs(misses) < 1.96) == pytest.approx(0.95, abs=0.25 * slack)


def short_runs(table, runs, rounds):
    simulator, nothing = Simulator(table), Totals.nothing(table)
    chunks = [Chunk((seed,), 0, rounds) for seed in range(runs)]
    return [nothing.plus([(chunk, play_chunk(simulator, chunk))]) for chunk in chunks], simulator


def test_five_seats_that_share_a_dealer():
    runs, simulator = short_runs(scenario(rules={"penetration": 0}, seats=5), 400, 5000)
    assert_honest([run.figure("main", Ratio.EV) for run in runs], simulator.fixed.ev)


def test_bets_that_come_in_streaks_within_a_shoe():
    """Rounds taken as independent would give how often the bet is made a third of its error."""
    plan = {"tags": "hi-lo", "ramp": {"2": 8}, "side_bets": {"bust-bonus": {"at": 2}}}
    runs, _ = short_runs(scenario("bust-bonus", plan=plan), 300, 30_000)
    for bet, of in [("main", Ratio.EV), ("bust-bonus", Ratio.EV), ("bust-bonus", Ratio.MADE)]:
        figures = [run.figure(bet, of) for run in runs]
        assert_honest(figures, np.mean([figure.value for figure in figures]))
    made, error = figures[0]
    assert error > 2 * (made * (1 - made) / 30_000) ** 0.5


@pytest.mark.slow
def test_rounds_that_share_a_reveal():
    rounds = {"plain": {"cards": 0, "weight": 9}, "two": {"cards": 2, "weight": 1}}
    rules = {"charlie": 3, "max_split_hands": 1, "penetration": 0}
    game = with_multipliers(rounds, [(2, 3), (20, 1)], **rules)
    figures = [played(scenario(game), 100_000, seed).returns()["main"] for seed in range(25)]
    assert_honest(figures, analyse_main_bet(game, None, Work()).returns.ev)


def test_a_ratio_over_strata_with_samples_of_unequal_size():
    random, figures = np.random.default_rng(1), []
    for _ in range(2000):
        strata = []
        for weight, top, bottom in [(0.99, 1.0, 2.0), (0.01, 300.0, 1.0)]:
            rounds = random.integers(50, 500, 60)
            shared = rounds * random.normal(1, 0.3, 60)
            strata.append((weight, products(shared * top, random.poisson(rounds * bottom), rounds)))
        figures.append(ratio(strata))
    assert_honest(figures, (0.99 + 3) / (1.98 + 0.01))
