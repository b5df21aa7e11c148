"""The runs and correlation tests are right for a fair shuffle, and each catches its own fault."""

import random
import struct
from collections import defaultdict
from itertools import groupby, pairwise, permutations
from statistics import correlation, fmean, pvariance
from types import SimpleNamespace

import numpy as np
import pytest

from cutcard import load_game
from cutcard.fairness import shuffle
from cutcard.fairness.seeds import Seeds
from cutcard.fairness.statistics import run_tests, threshold
from cutcard.fairness.statistics.sequences import CardSequences, NumberSequences
from cutcard.rules.cards import DECK, RANKS, read_cards

ONE_DECK = load_game("classic", {"decks": 1})


def results_of(tests, shoes):
    for shoe in shoes:
        tests.add(shoe)
    return {result.name: result for result in tests.results()}


def seeds(count, start=0):
    return [Seeds(number.to_bytes(32), "") for number in range(start, start + count)]


def runs(marks):
    return len(list(groupby(marks)))


def ranks(shoe):
    return [RANKS.index(card.rank) for card in shoe]


def serial_correlations(shoe):
    return [correlation(ranks(shoe), ranks(shoe[lag:] + shoe[:lag])) for lag in (1, 2)]


# Small enough to list every order, and lopsided in both colour and rank.
TINY = SimpleNamespace(deck=read_cards("As 2c 5s Kh"), shoe_size=8)
EVERY_ORDER = sorted(set(permutations(TINY.deck * 2)))
SOME_ORDERS = random.Random(1).sample(EVERY_ORDER, 20)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("colour-runs", lambda shoe: [runs(card.is_red for card in shoe)]),
        ("rank-runs", lambda shoe: [runs(card.rank == "K" for card in shoe)]),
        ("card-correlation", serial_correlations),
    ],
)
def test_a_card_test_agrees_with_listing_every_order_of_a_shoe(name, figures):
    fair = np.array([figures(shoe) for shoe in EVERY_ORDER])
    seen = np.mean([figures(shoe) for shoe in SOME_ORDERS], axis=0)
    errors = seen - fair.mean(axis=0)
    spread = np.atleast_2d(np.cov(fair.T, bias=True)) / len(SOME_ORDERS)
    result = results_of(CardSequences(TINY), SOME_ORDERS)[name]
    assert result.chi_square == pytest.approx(errors @ np.linalg.inv(spread) @ errors)
    assert [mean.observed for mean in result.means] == pytest.approx(seen)
    assert [mean.z for mean in result.means] == pytest.approx(errors / spread.diagonal() ** 0.5)


def test_one_shoe_against_the_next_agrees_with_listing_every_order():
    fair = pvariance(correlation(ranks(EVERY_ORDER[0]), ranks(shoe)) for shoe in EVERY_ORDER)
    seen = [correlation(ranks(one), ranks(other)) for one, other in pairwise(SOME_ORDERS)]
    result = results_of(CardSequences(TINY), SOME_ORDERS)["shoe-correlation"]
    assert result.chi_square == pytest.approx(fmean(seen) ** 2 * len(seen) / fair)


def test_runs_up_and_down_agree_with_listing_every_order():
    fair = [runs(a < b for a, b in pairwise(order)) for order in permutations(range(6))]
    four_runs = struct.pack(">6Q", 1, 256, 2**63, 5, 9, 2)
    result = results_of(NumberSequences(6), [four_runs])["number-runs"]
    assert result.chi_square == pytest.approx((4 - fmean(fair)) ** 2 / pvariance(fair))


def test_the_correlation_of_numbers_agrees_with_a_sum_by_hand():
    """Each is 1/4 from the middle, so a product is 1/16, where a fair one deviates by 1/12."""
    high, low = 3 * 2**62, 2**62
    raw = struct.pack(">8Q", high, high, high, high, high, low, high, low)
    result = results_of(NumberSequences(8), [raw])["number-correlation"]
    # At lag 1, four pairs are alike and four differ. At lag 2, six are alike and two differ.
    assert [mean.observed for mean in result.means] == pytest.approx([0, (6 - 2) / 8 * 12 / 16])
    assert result.chi_square == pytest.approx(8 * 0.375**2)


def test_the_real_shuffle_gives_uniform_p_values():
    reports, p_values = 300, defaultdict(list)
    for report in range(reports):
        batch = seeds(20, start=20 * report)
        shoes = (shuffle.shuffled(DECK, each.stream("shoe")) for each in batch)
        raw = (shuffle.raw_output(ONE_DECK, each) for each in batch)
        found = results_of(CardSequences(ONE_DECK), shoes) | results_of(NumberSequences(52), raw)
        for name, result in found.items():
            p_values[name].append(result.p_value)
    assert len(p_values) == 6
    for name, values in p_values.items():
        distance = max(abs(np.sort(values) - np.linspace(0, 1, reports)))
        assert distance < 1.95 / reports**0.5, name  # Kolmogorov's bound, at 1 in 1,000.


def failed():
    results = run_tests(ONE_DECK, seeds(300))
    return {result.name: result for result in results if result.p_value < threshold(results)}


def fair_pile(chance):
    return chance.sample(DECK, 52)


def clumping_colours(chance):
    pile = fair_pile(chance)
    pile[:12] = sorted(pile[:12], key=lambda card: card.is_red)
    return pile


def clumping_high_cards(chance):
    pile = fair_pile(chance)
    pile[:10] = sorted(pile[:10], key=lambda card: card.rank in "89TJQK")
    return pile


def dealing_a_pair_seven_apart(chance):
    pile = fair_pile(chance)
    for first in (0, 1, 2):
        twin = next((at for at in range(10, 52) if pile[at].rank == pile[first].rank), first + 7)
        pile[first + 7], pile[twin] = pile[twin], pile[first + 7]
    return pile


@pytest.mark.parametrize(
    ("biased", "caught_by", "worst"),
    [
        (clumping_colours, "colour-runs", ""),
        (clumping_high_cards, "rank-runs", ""),
        (dealing_a_pair_seven_apart, "card-correlation", "lag 7"),
    ],
)
def test_a_pattern_in_the_cards_is_caught(monkeypatch, biased, caught_by, worst):
    chance = random.Random(1)

    def cut_anywhere(*_):
        """So that every card is as likely at every position."""
        pile, cut = biased(chance), chance.randrange(52)
        return pile[cut:] + pile[:cut]

    monkeypatch.setattr(shuffle, "cards_for_round", cut_anywhere)
    caught = failed()
    assert "position" not in caught
    assert max(caught[caught_by].means, key=lambda mean: abs(mean.z)).name == worst


def test_a_seed_that_is_sometimes_used_again_is_caught():
    repeating = seeds(300)
    repeating[1::10] = repeating[::10]
    results = {result.name: result for result in run_tests(ONE_DECK, repeating)}
    assert results["shoe-correlation"].p_value < threshold(results)


def sorting_some_words(words):
    return [*sorted(words[:6]), *words[6:]]


def repeating_a_block(words):
    return [*words[:4], *words[:4], *words[8:]]


@pytest.mark.parametrize(
    ("biased", "caught_by", "worst"),
    [(sorting_some_words, "number-runs", ""), (repeating_a_block, "number-correlation", "lag 4")],
)
def test_a_pattern_in_the_generator_is_caught(monkeypatch, biased, caught_by, worst):
    chance = random.Random(1)

    def raw_output(*_):
        return struct.pack(">52Q", *biased([chance.getrandbits(64) for _ in range(52)]))

    monkeypatch.setattr(shuffle, "raw_output", raw_output)
    assert max(failed()[caught_by].means, key=lambda mean: abs(mean.z)).name == worst


def test_a_shoe_of_one_rank_is_tested_on_what_it_has():
    kings = load_game("classic", {"removed_ranks": " ".join(RANKS[:-1])})
    results = run_tests(kings, seeds(100))
    assert [result.name for result in results][3:] == [
        "colour-runs",
        "number-runs",
        "number-correlation",
    ]
    assert min(result.p_value for result in results) > threshold(results)
