"""Bands for one seat and one stake, against sums worked out in other ways."""

from math import comb, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from cutcard.studies.return_bands import flat_bands

LEVELS = (0.9, 0.95, 0.99)


def ends(totals, chances):
    up_to = np.cumsum(chances)
    tails = [((1 - level) / 2, (1 + level) / 2) for level in LEVELS]
    return np.take(totals, np.searchsorted(up_to, tails))


def bands(nets, chances, rounds):
    return np.array(flat_bands(np.array(nets, float), np.array(chances), rounds, LEVELS))


@pytest.mark.parametrize(("pays", "chance"), [(1000, 0.0009), (10**6, 1e-5), (1.2, 0.44)])
def test_a_bet_with_one_line_follows_the_binomial(pays, chance):
    hits = range(600)
    chances = [comb(1000, n) * chance**n * (1 - chance) ** (1000 - n) for n in hits]
    expected = ends([n * (pays + 1) - 1000 for n in hits], chances)
    assert bands([pays, -1], [chance, 1 - chance], 1000) == pytest.approx(expected)


def test_several_lines_are_added_up_round_by_round():
    halves, total = np.zeros(203), np.ones(1)
    halves[[0, 2, 5, 202]] = chances = [0.7, 0.1, 0.197, 0.003]
    for _ in range(200):
        total = np.convolve(total, halves)
    expected = ends(np.arange(len(total)) / 2 - 200, total)
    assert bands([-1, 0, 1.5, 100], chances, 200) == pytest.approx(expected)


def test_a_jackpot_too_rare_to_reach_a_band_does_not_blur_it():
    hits = range(600)
    chances = [comb(1000, n) * 0.28**n * 0.719999 ** (1000 - n) for n in hits]
    expected = ends([3 * n - 1000 for n in hits], chances)
    assert bands([10**6, 2, -1], [1e-6, 0.28, 0.719999], 1000) == pytest.approx(expected)


def test_very_many_rounds_come_to_the_normal_curve():
    nets, chances, rounds = np.array([-1, 1.5, 250]), np.array([0.7, 0.299, 0.001]), 10**8
    mean = chances @ nets
    curve = NormalDist(rounds * mean, sqrt(rounds * chances @ (nets - mean) ** 2))
    expected = [[curve.inv_cdf((1 + side * level) / 2) for side in (-1, 1)] for level in LEVELS]
    assert bands(nets, chances, rounds) == pytest.approx(np.array(expected), abs=curve.stdev / 100)


def test_a_bet_that_always_loses_has_no_width():
    assert bands([9, -1], [0, 1], 1000).tolist() == [[-1000, -1000]] * 3
