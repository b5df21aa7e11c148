"""Sums of many rounds, against the binomial and the normal, and what is said of a result."""

from math import comb, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from cutcard.simulation.distribution import Distribution
from cutcard.studies.floor.days.reading import Day
from cutcard.studies.floor.luck import luck_of_days
from cutcard.studies.floor.periods import Periods

# The house takes 1, and once in 1,000 rounds pays 900.
JACKPOT = Distribution.of({-900: 1, 1: 999}, 1)
EVEN = Distribution.of({-1: 49, 1: 51}, 1)


def binomial(rounds, chance, least):
    return 1 - sum(comb(rounds, n) * chance**n * (1 - chance) ** (rounds - n) for n in range(least))


@pytest.mark.parametrize(("rounds", "jackpots"), [(1, 1), (60, 1), (60, 2), (5000, 12)])
def test_a_short_period_with_a_rare_prize_has_the_binomial_chance(rounds, jackpots):
    period, win = Periods(JACKPOT, JACKPOT.mean).of(rounds), rounds - 901 * jackpots
    assert period.at_most(win + 400) == pytest.approx(binomial(rounds, 0.001, jackpots), rel=1e-6)
    assert period.at_least(win - 400) == pytest.approx(1 - binomial(rounds, 0.001, jackpots + 1))


def test_breaking_even_is_as_bad_as_itself_but_is_no_loss():
    period = Periods(EVEN, EVEN.mean).of(10)
    assert period.at_most(0) == pytest.approx(binomial(10, 0.49, 5))
    assert period.chance_of_loss == pytest.approx(binomial(10, 0.49, 6))
    assert period.middle(0.95) == (-6, 6)


@pytest.mark.parametrize("rounds", [10**5, 10**8])
def test_a_long_period_is_normal_about_the_mean_that_theory_gives(rounds):
    period = Periods(EVEN, 0.0345).of(rounds)
    normal = NormalDist(0.0345 * rounds, sqrt(rounds * (1 - EVEN.mean**2)))
    for chance in (0.001, 0.025, 0.5):
        assert period.at_most(normal.inv_cdf(chance)) == pytest.approx(chance, rel=0.06)


def test_a_game_that_always_pushes_has_no_swing():
    period = Periods(Distribution.of({0: 1}, 2), 0.0).of(60)
    assert (period.middle(0.95), period.chance_of_loss) == ((0, 0), pytest.approx(0))


def month_of(times, days=60):
    wins = 2 * np.random.default_rng(1).binomial(400, 0.51, days) - 400
    return [Day(f"Day {n}", times * float(win), 400, None) for n, win in enumerate(wins)]


def test_an_odd_day_is_judged_among_all_that_were_looked_at():
    luck = luck_of_days([*month_of(1, 29), Day("Odd", -60, 400, None)], Periods(EVEN, EVEN.mean))
    alone = binomial(400, 0.49, 230)
    assert luck.worst_day.day.when == "Odd"
    assert luck.worst_day[1:] == pytest.approx((alone, 1 - (1 - alone) ** 30))


def test_days_that_swing_too_much_for_the_stakes_are_noticed():
    periods = Periods(EVEN, EVEN.mean)
    assert luck_of_days(month_of(1), periods).misfit is None
    assert luck_of_days(month_of(3), periods).misfit == pytest.approx(3, rel=0.3)
