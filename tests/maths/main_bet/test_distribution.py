"""The chance of each result, against every round dealt out from a shoe of a few ranks."""

from collections import Counter

import pytest

from cutcard.maths.main_bet.distribution import distribution_of
from cutcard.maths.model import GameModel
from tests.support.maths.frequencies import recorded_round
from tests.support.maths.multiplier_games import revealing
from tests.support.maths.naive_rounds import all_but, whole_round


def both(ranks, reveal, **rules):
    game, reveal = revealing(reveal, decks=2, charlie=3, **rules)
    gone, dealt = all_but(ranks, game.decks), Counter()
    for (net, _), chance in whole_round(game, reveal, gone).items():
        dealt[round(net, 9)] += chance
    return distribution_of(*recorded_round(GameModel(game, gone=gone), reveal)), +dealt


@pytest.mark.parametrize(
    ("ranks", "reveal", "rules"),
    [
        ("A6TK", "", {"surrender": "early", "blackjack_pays": "6:5"}),
        ("A5TK", "Ks:2.5 5h:10", {"peek": "never", "three_card_bust_pushes": True}),
    ],
)
def test_without_splits_it_is_exact(ranks, reveal, rules):
    found, dealt = both(ranks, reveal, max_split_hands=1, **rules)
    assert found == pytest.approx(dealt, abs=1e-12)


def test_with_resplits_it_has_the_exact_mean_and_nearly_each_chance():
    found, dealt = both("38TK", "", max_split_hands=3)
    assert sum(found.values()) == pytest.approx(1, abs=1e-12)
    means = (sum(net * chance for net, chance in each.items()) for each in (found, dealt))
    assert next(means) == pytest.approx(next(means), abs=1e-11)
    assert min(found) < -2 < 2 < max(found)
    assert found == pytest.approx(dealt, abs=0.005)
