"""How a kind of round's reveals are counted and weighted."""

from collections import Counter
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

from cutcard.maths.reveals.shapes import Draw, shape_chance
from cutcard.rules.cards import DECK

TIMES, CHANCES = (2.5, 3.0, 10.0), (0.6, 0.3, 0.1)


@pytest.mark.parametrize("cards", [0, 1, 3, 5, 6])
def test_the_chances_of_the_shapes_sum_to_one(cards):
    shapes = Draw(cards, TIMES, CHANCES).shapes()
    assert sum(map(shape_chance, shapes)) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("cards", [0, 1, 2, 3])
def test_each_reveal_has_the_chance_of_drawing_it_from_a_real_deck(cards):
    drawn = Counter()
    for values, ways in Counter(combinations(sorted(c.points - 1 for c in DECK), cards)).items():
        for picks in product(range(len(TIMES)), repeat=cards):
            chance = ways / comb(len(DECK), cards) * prod(CHANCES[pick] for pick in picks)
            drawn[tuple(sorted(zip(values, picks, strict=True)))] += chance

    draw, listed = Draw(cards, TIMES, CHANCES), {}
    for shape in draw.shapes():
        ways, stands_for = draw.assignments(shape)
        for picks, count in zip(ways.T.tolist(), stands_for, strict=True):
            chance = shape_chance(shape) * count * prod(CHANCES[pick] for pick in picks)
            listed[tuple(sorted(zip(shape, picks, strict=True)))] = chance
    assert listed == pytest.approx(dict(drawn), rel=1e-12)
    assert draw.count_reveals() == len(drawn)


def test_no_reveal_holds_five_cards_of_one_rank():
    draw = Draw(5, TIMES[:2], (0.5, 0.5))
    assert (0,) * 5 not in draw.shapes()
    assert (9,) * 5 in draw.shapes()
    assert draw.count_reveals() == sum(each.times.shape[1] for each in draw.every_reveal())


def test_samples_follow_the_deck_and_the_mix():
    sample = Draw(2, TIMES, CHANCES).sample(np.random.default_rng(1), lanes=2)
    reveals = [next(sample) for _ in range(4000)]
    two_tens = np.mean([each.shape == (9, 9) for each in reveals])
    assert two_tens == pytest.approx(comb(16, 2) / comb(52, 2), abs=0.015)
    assert np.mean([each.times == 10 for each in reveals]) == pytest.approx(0.1, abs=0.01)
