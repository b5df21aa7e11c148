"""A table's win, swing and limits, against figures that are worked out in other ways."""

from math import sqrt

import numpy as np
import pytest

from cutcard import load_game
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.work import Work
from cutcard.reports.floor.sections import sections
from cutcard.reports.floor.verdict import verdict_on
from cutcard.studies.floor.days.reading import Day
from cutcard.studies.floor.form import FloorForm
from cutcard.studies.floor.luck import Luck, luck_of_days
from cutcard.studies.floor.study import File, floor_sums
from tests.support.maths.simulated import played, scenario

ROUNDS = 2**19
# Quantum's pair bets, without the multiplier cards that take long to solve.
PAIRS = load_game("quantum").model_copy(update={"multipliers": None})


def sums_of(game, players, stakes, chart_file=None, **more):
    game = load_game(game) if isinstance(game, str) else game
    form = FloorForm(players=str(players), rounds_per_hour="60", stakes=stakes, **more)
    return floor_sums(game, form, Work(), chart_file=chart_file, most_rounds=ROUNDS)


@pytest.mark.parametrize(("share", "mean_square"), [("1", 25), ("0.4", 4), ("30%", (1 + 4) / 2)])
def test_seats_that_bet_on_the_dealer_win_together(share, mean_square):
    """With 30% of five seats, one makes the bet in half of the rounds, and two in the others."""
    stakes, shares = {"main": "0.01", "dealers-pair": "12.50"}, {"dealers-pair": share}
    sums, one = sums_of(PAIRS, 5, stakes, shares=shares), analyse_side_bet(PAIRS, "dealers-pair")
    seats, ev = float(sums.table.bets["dealers-pair"].seats), one.returns.ev
    exact = 12.5 * sqrt(mean_square * (one.returns.variance + ev**2) - (seats * ev) ** 2)
    assert abs(sums.played.deviation - exact) < 4 * sums.played.deviation_error < 0.03 * exact
    assert sums.bets[1].win == pytest.approx(-12.5 * seats * ev)


def test_unequal_stakes_swing_as_the_simulators_own_total_does():
    plan = {"units": 5, "side_bets": {"break-the-house": {"units": 1}}}
    run = played(scenario("break-the-house", plan=plan, seats=5), ROUNDS, keeps_results=True)
    total = run.measured.distribution()
    sums = sums_of("break-the-house", 5, {"main": "25", "break-the-house": "5"})
    deviation = 5 * sqrt(total.chances @ (total.units - total.mean) ** 2)
    assert sums.played.deviation == pytest.approx(deviation, rel=0.02)


@pytest.mark.parametrize("share", [0.5, 1])
def test_the_share_of_a_bet_after_the_deal_is_of_all_rounds_as_far_as_it_can_be(share):
    stakes, shares = {"main": "10", "bust-bonus": "10"}, {"bust-bonus": str(share)}
    sums = sums_of("bust-bonus", 3, stakes, shares=shares)
    placed, edge = 1 - 2 * 24 * 96 / (312 * 311), sums.bets[1].bet.edge
    assert sums.bets[1].win == pytest.approx(30 * min(share, placed) * edge)
    assert next(sections(sums)).tables[1].rows[1][2] == {0.5: "1.5", 1: "2.8575"}[share]
    assert abs(sums.played.wins.mean - sums.periods.mean) < 4 * sums.played.deviation / sqrt(ROUNDS)


def test_a_limit_on_a_bet_on_the_dealer_is_exact():
    """Three seats of 10 at 25 to 1 come to 750, and at 12 to 1 to 360."""
    stakes, limits = {"main": "10", "dealers-pair": "10"}, {"dealers-pair": "300"}
    sums = sums_of(PAIRS, 3, stakes, limits=limits)
    assert sums.bets[1].capping == pytest.approx(((5 * 450 + 6 * 60) / 311, 0, 11 / 311))
    assert sums.most_paid == (3 * 10 * 4 + 750, 3 * 10 * 4 + 300)
    assert sums.played.wins.units.min() >= -420


def test_a_limit_on_a_seats_own_bet_saves_what_it_does_on_cards_dealt_here():
    random, rounds = np.random.default_rng(5), 100_000
    cards = random.integers(312, size=(rounds, 10))
    cards = cards[(np.diff(np.sort(cards)) > 0).all(axis=1)] % 52
    one, two = cards[:, :5], cards[:, 5:]
    is_pair, is_colour = one % 13 == two % 13, one // 26 == two // 26
    over = (np.select([one == two, is_pair & is_colour, is_pair], [25, 12, 6]).sum(1) - 15).clip(0)
    sums = sums_of(PAIRS, 5, {"main": "1", "players-pair": "1"}, limits={"players-pair": "15"})
    saved, _, chance = sums.bets[1].capping
    assert abs(saved - over.mean()) < 4 * over.std() / sqrt(len(over)) < 0.05 * saved
    assert chance == pytest.approx((over > 0).mean(), rel=0.04)


def test_a_limit_on_the_main_bet_saves_what_a_seat_wins_beyond_it():
    seat = played(scenario(), ROUNDS, keeps_results=True).measured.distribution()
    sums = sums_of("classic", 1, {"main": "10"}, limits={"main": "10"})
    beyond = 10 * seat.chances @ (seat.units - 1).clip(0)
    assert sums.bets[0].capping.saved == pytest.approx(beyond, rel=0.02)
    assert sums.played.wins.units.min() == -10


def test_a_chart_is_followed_by_the_edge_and_by_the_swing():
    never_busts = "hand,2,3,4,5,6,7,8,9,T,A\n12-16" + ",S" * 10
    sums = sums_of("classic", 1, {"main": "1"}, File("chart.csv", never_busts.encode()))
    assert 0.03 < sums.periods.mean < 0.05
    assert abs(sums.played.wins.mean - sums.periods.mean) < 4 * sums.played.deviation / sqrt(ROUNDS)


def test_a_verdict_goes_by_the_chance_and_names_the_likelier_cause():
    sums = sums_of("classic", 5, {"main": "25"})
    year = sums.periods.of(200_000)
    deviation = sums.played.deviation * sqrt(year.rounds)

    def verdict(deviations):
        level, _, reasons = verdict_on(sums, Luck(year.expected + deviations * deviation, year))
        return f"{level}: {reasons[1]}"

    assert verdict(-1.5).startswith("ordinary: That does not show")
    assert verdict(-2.5).startswith("unusual: Check first")
    assert verdict(-4).startswith("unlikely")
    assert verdict(4).startswith("unlikely: Players' mistakes")
    assert verdict(20).startswith("unlikely: Check the stakes")
    assert "in 1 round," in verdict_on(sums, Luck(5, sums.periods.of(1))).reasons[0]

    for first, is_told in ((500, True), (-500, False)):
        days = [Day("", win, 480, None) for win in (first, *[500] * 19)]
        reasons = verdict_on(sums, luck_of_days(days, sums.periods)).reasons
        assert reasons[1].startswith("None of the 20 days is a loss") == is_told


@pytest.mark.parametrize(("days_a_month", "days"), [("30", 56), ("15", 28)])
def test_a_result_may_be_over_weeks(days_a_month, days):
    given = {"result": "5", "over": "8 weeks", "days_per_month": days_a_month}
    form = FloorForm(players="5", rounds_per_hour="60", stakes={"main": "25"}, **given)
    assert form.typed_result(form.table(PAIRS)) == (5, 480 * days)
