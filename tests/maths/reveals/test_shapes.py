"""How a kind of round's reveals are counted and weighted."""

from collections import Counter
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

from cutcard.maths.hands import value_counts
from cutcard.maths.reveals.shapes import Draw
from cutcard.rules.cards import DECK

TIMES, CHANCES = (2.5, 3.0, 10.0), (0.6, 0.3, 0.1)
NO_TENS = [card for card in DECK if card.rank != "T"]


def draw_of(cards, times=TIMES, chances=CHANCES, deck=DECK):
    return Draw(cards, times, chances, tuple(value_counts(deck).tolist()))


@pytest.mark.parametrize("cards", [0, 1, 3, 5, 6])
def test_the_chances_of_the_shapes_sum_to_one(cards):
    draw = draw_of(cards)
    assert sum(map(draw.chance_of, draw.shapes())) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("deck", [DECK, NO_TENS])
@pytest.mark.parametrize("cards", [0, 1, 2, 3])
def test_each_reveal_has_the_chance_of_drawing_it_from_a_real_deck(cards, deck):
    drawn = Counter()
    for values, ways in Counter(combinations(sorted(c.points - 1 for c in deck), cards)).items():
        for picks in product(range(len(TIMES)), repeat=cards):
            chance = ways / comb(len(deck), cards) * prod(CHANCES[pick] for pick in picks)
            drawn[tuple(sorted(zip(values, picks, strict=True)))] += chance

    draw, listed = draw_of(cards, deck=deck), {}
    for shape in draw.shapes():
        ways, stands_for = draw.assignments(shape)
        for picks, count in zip(ways.T.tolist(), stands_for, strict=True):
            chance = draw.chance_of(shape) * count * prod(CHANCES[pick] for pick in picks)
            listed[tuple(sorted(zip(shape, picks, strict=True)))] = chance
    assert listed == pytest.approx(dict(drawn), rel=1e-12)
    assert draw.count_reveals() == len(drawn)


def test_no_reveal_holds_five_cards_of_one_rank():
    draw = draw_of(5, TIMES[:2], (0.5, 0.5))
    assert (0,) * 5 not in draw.shapes()
    assert (9,) * 5 in draw.shapes()
    assert draw.count_reveals() == sum(each.times.shape[1] for each in draw.every_reveal())


def test_samples_follow_the_deck_and_the_mix():
    sample = draw_of(2).sample(np.random.default_rng(1), lanes=2)
    reveals = [next(sample) for _ in range(4000)]
    two_tens = np.mean([each.shape == (9, 9) for each in reveals])
    assert two_tens == pytest.approx(comb(16, 2) / comb(52, 2), abs=0.015)
    assert np.mean([each.times == 10 for each in reveals]) == pytest.approx(0.1, abs=0.01)
