import numpy as np
import pytest

from cutcard.studies.return_bands import RISK, Openings, Theory, band


def theory(nets, chances):
    ev = float(np.dot(nets, chances))
    return Theory(1 + ev, ev, nets, chances)


EVEN = theory([-1, 0, 1, 1.5], [0.487, 0.085, 0.383, 0.045])
PAIRS = theory([-1, 6, 12, 25], [288 / 311, 12 / 311, 6 / 311, 5 / 311])
LONG_SHOT = theory([-1, 1, 999], [0.55, 0.44991, 0.00009])
# How many rounds were played at each stake.
FLAT, FEW, MIXED, WHALE = {100: 20_000}, {100: 30}, {100: 9000, 2500: 900}, {100: 10**5, 50_000: 20}


def openings(stakes):
    total, squares = (sum(n * stake**power for stake, n in stakes.items()) for power in (1, 2))
    return Openings(total, squares, max(stakes))


def nets(bet, stakes, houses=40_000):
    random = np.random.default_rng(0)
    hits = {stake: random.multinomial(n, bet.chances, houses) for stake, n in stakes.items()}
    return sum(stake * lines @ bet.nets for stake, lines in hits.items())


@pytest.mark.parametrize("stakes", [FLAT, FEW, MIXED, WHALE])
@pytest.mark.parametrize("bet", [EVEN, PAIRS, LONG_SHOT])
def test_an_honest_bet_seldom_leaves_its_band(bet, stakes):
    low, high = band([(bet, openings(stakes))])
    played = nets(bet, stakes)
    assert np.mean(played > high) <= RISK
    assert np.mean(played < low) <= RISK


def test_a_normal_curve_would_raise_false_alarms_on_the_long_shot():
    played = nets(LONG_SHOT, {100: 300})
    assert np.mean(played > played.mean() + 3.09 * played.std()) > 10 * RISK


def test_five_seats_that_all_win_together_raise_no_more_alarms():
    assert np.mean(5 * nets(PAIRS, FLAT) > band([(PAIRS, openings({500: 20_000}))])[1]) <= RISK


def test_versions_with_different_odds_share_one_band():
    low, high = band([(PAIRS, openings(MIXED)), (EVEN, openings(FLAT))])
    played = nets(PAIRS, MIXED) + nets(EVEN, FLAT)
    assert np.mean((played < low) | (played > high)) <= 2 * RISK
    assert high - low < 8.5 * played.std()


@pytest.mark.parametrize(
    ("honest", "rigged", "stakes"),
    [
        (PAIRS, theory([-1, 6, 12, 35], PAIRS.chances), {100: 40_000}),
        (PAIRS, theory([-1, 6, 12, 35], PAIRS.chances), {100: 300_000, 2500: 30_000}),
        (EVEN, theory([-1, 0, 1, 2], EVEN.chances), {100: 100_000}),
        (LONG_SHOT, theory(LONG_SHOT.nets, [0.55, 0.4491, 0.0009]), FLAT),
    ],
)
def test_a_rigged_bet_is_caught(honest, rigged, stakes):
    assert np.mean(nets(rigged, stakes) > band([(honest, openings(stakes))])[1]) > 0.95


def test_one_bet_can_win_its_top_line_but_no_more():
    low, high = band([(PAIRS, openings({100: 1}))])
    assert low < -100 < 2500 < high < 2502
