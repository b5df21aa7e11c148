"""Swings and ruin."""

import numpy as np
import pytest

from cutcard.maths.work import Work
from cutcard.simulation.bankroll import bankrolls_of
from cutcard.simulation.distribution import Distribution
from cutcard.simulation.findings import findings_of
from cutcard.simulation.trips import Trips, play_trips
from tests.support.maths.multiplier_games import with_multipliers
from tests.support.maths.simulated import errors_apart, played, scenario


def bankrolls(run, rounds, trips, player=None, house=None):
    return bankrolls_of(
        run, Trips.joined(list(play_trips(run, rounds, trips, Work()))), player, house
    )


def ruin_by_recursion(one_round, rounds, bankroll):
    """The chance of each bankroll after each round, with the ruined taken out."""
    chips = bankroll * one_round.chips_a_unit
    alive = np.zeros(chips + rounds * one_round.chips.max() + 1)
    alive[chips] = 1
    step = np.bincount(one_round.chips - one_round.chips[0], one_round.chances)
    for _ in range(rounds):
        alive = np.convolve(alive, step)[-one_round.chips[0] :][: len(alive)]
        alive[0] = 0
    return 1 - alive.sum()


def test_a_coin_with_an_edge_has_the_gamblers_ruin():
    coin = Distribution.of({1: 55, -1: 45}, chips_a_unit=1)
    assert coin.ruin_forever(10) == pytest.approx((45 / 55) ** 10)
    assert coin.for_the_house().ruin_forever(10) == 1
    assert ruin_by_recursion(coin, 3, 3) == pytest.approx(0.45**3)


@pytest.mark.parametrize(
    "game",
    [
        scenario(rules={"penetration": 0}).game,
        with_multipliers(
            {"one": {"cards": 1, "weight": 1}},
            [(2, 1), (20, 1)],
            penetration=0,
            charlie=3,
            max_split_hands=1,
        ),
    ],
    ids=["plain", "multipliers"],
)
def test_trips_swing_and_ruin_each_side_as_independent_rounds_do(game):
    """One reveal for a whole trip would make the spread far wider than this."""
    run = played(scenario(game), 1_000_000, keeps_results=True)
    found, one_round = bankrolls(run, 200, 10_000, player=20, house=30), run.measured.distribution()
    variance = findings_of(run).total.variance.value
    assert found.player.deviation == pytest.approx((200 * variance) ** 0.5, rel=0.03)
    assert errors_apart(found.player.ruin.on_a_trip, ruin_by_recursion(one_round, 200, 20)) < 4
    for_house = ruin_by_recursion(one_round.for_the_house(), 200, 30)
    assert errors_apart(found.house.ruin.on_a_trip, for_house) < 4
    assert found.house.mean.value == -found.player.mean.value


def test_a_counter_wins_more_as_the_count_rises_and_may_never_be_ruined():
    plan = {"tags": "hi-lo", "ramp": {"2": 20}}
    run = played(scenario(rules={"decks": 2}, plan=plan), 10_000_000, keeps_results=True)
    found = findings_of(run, bankrolls(run, 100, 256, player=2000))
    by_count = {int(row.name): row for row in found.main.by_count}
    assert sum(row.share for row in by_count.values()) == pytest.approx(1)
    # Hi-Lo's rule of thumb: half a point for each true count.
    assert (by_count[4].ev.value - by_count[-4].ev.value) / 8 == pytest.approx(0.005, abs=0.0015)

    net, variance = found.total.net.value, found.total.variance.value
    assert found.win_rate.value == pytest.approx(100 * net)
    assert found.score.value == pytest.approx(1e6 * net**2 / variance)
    by_diffusion = np.exp(-2 * net * 2000 / variance)
    assert found.bankrolls.player.ruin.forever == pytest.approx(by_diffusion, rel=0.05)
