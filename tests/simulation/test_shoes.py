"""The simulator's random numbers, and the shuffle made from them."""

from itertools import compress, product

import numpy as np
import pytest

from cutcard.rules.game import MOST_SEATS, most_points
from cutcard.simulation.kernels.layout import (
    LANES,
    LEVEL_ZERO,
    LEVELS,
    MAIN_BET,
    STREAMS,
    WORDS,
    Felt,
)
from cutcard.simulation.simulator import Simulator
from tests.support.maths.simulated import scenario


def test_each_stream_is_numpys_sfc64():
    simulator = Simulator(scenario())
    felt = simulator.fresh_felt(np.random.default_rng(1))
    seeded = felt.generators.copy()
    simulator.play(felt, simulator.fixed.strategy, simulator.new_output(), 10 * LANES)
    made, last = int(felt.generators[3, 0]) - 1, WORDS // STREAMS
    assert made > last
    for stream in range(STREAMS):
        theirs = np.random.SFC64()
        theirs.state = theirs.state | {"state": {"state": seeded[:, stream].copy()}}
        assert list(felt.random[stream::STREAMS]) == list(theirs.random_raw(made)[-last:])


@pytest.mark.parametrize("penetration", [0, 0.75, 1])
def test_every_card_is_as_likely_in_each_place_and_none_is_lost(penetration):
    simulator = Simulator(scenario(rules={"decks": 1, "penetration": penetration}, seats=2))
    felt, output = simulator.felt_in_play(np.random.default_rng(1)), simulator.new_output()
    openings = []
    for _ in range(4000):
        simulator.play(felt, simulator.fixed.strategy, output, LANES)
        # Later rounds of a shoe lean a little, because the cut card ends it.
        openings.append(felt.opening[:6, (felt.left_before == 52) & (felt.ran_dry == 0)])
    assert (np.sort(felt.shoes[:, :52]) == np.arange(52)).all()
    cards = np.concatenate(openings, axis=1).astype(int)
    unlike = ~np.eye(52, dtype=bool).ravel()
    for one, other in [(0, 1), (2, 3), (3, 4), (0, 5)]:
        pairs = np.bincount(52 * cards[one] + cards[other], minlength=52 * 52)
        assert not pairs[~unlike].any()
        expected, freedom = pairs.sum() / unlike.sum(), unlike.sum() - 1
        chi_square = ((pairs[unlike] - expected) ** 2).sum() / expected
        assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_shoe_is_left_below_the_plans_count_and_only_then():
    simulator = Simulator(scenario(plan={"tags": "hi-lo", "leave_below": -1}))
    felt, output = simulator.fresh_felt(np.random.default_rng(1)), simulator.new_output()
    simulator.play(felt, simulator.fixed.strategy, output, 400 * LANES)
    met = np.flatnonzero(output.breakdown[MAIN_BET, :LEVELS].any(axis=(1, 2))) - LEVEL_ZERO
    assert (met.min(), met.max() > 5) == (-1, True)


def test_a_lane_has_room_for_every_shoe_that_a_full_table_can_go_through():
    """For any ranks that a deck keeps. No hand takes a card once it has 21 points."""
    room = Felt.zeros().shoes.shape[1]
    for *low, tens, decks, hands in product(*[(0, 1)] * 9, range(5), range(1, 9), range(1, 5)):
        points = [*compress(range(1, 10), low), *[10] * tens]
        size, in_shoe = 4 * decks * len(points), 4 * decks * sum(points)
        if in_shoe >= most_points(hands):  # Or the rule file is refused.
            most = MOST_SEATS * hands * (20 + max(points)) + 16 + max(points)
            assert (most // in_shoe + 1) * size <= room, (points, decks, hands)
