"""How often each line settles a hand, and each multiplier is paid."""

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.main_bet.hand_counts import HandCounter
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from tests.support.maths.frequencies import recorded_round
from tests.support.maths.multiplier_games import revealing


def line_rates(model):
    return HandCounter(model).count(*recorded_round(model))[0]


def model_of(pays, rules):
    line = {"name": "18", "pays": pays, "when": {"total": 18, "doubled": False, "result": "win"}}
    return GameModel(load_game("classic", {"lines": [line], **rules}))


@pytest.mark.parametrize(
    "rules", [{"free_split_when": {}, "resplit_aces": True}, {"decks": 1, "peek": "never"}]
)
def test_a_lines_rate_is_what_raising_its_odds_adds_to_the_return(rules):
    before, after = model_of("1:1", rules), model_of("1000001:1000000", rules)
    gain = best_return(after, (), Work()).ev - best_return(before, (), Work()).ev
    assert next(iter(line_rates(before).values())) == pytest.approx(gain / 1e-6, rel=1e-6)


@pytest.mark.parametrize(("id", "ties"), [("classic", 23 * 95 / 310 / 309), ("double-exposure", 0)])
def test_a_blackjack_is_paid_unless_the_dealers_ties_it(id, ties):
    rates = {name: rate for (name, _), rate in line_rates(GameModel(load_game(id))).items()}
    assert rates["Blackjack"] == pytest.approx(2 * 24 * 96 / 312 / 311 * (1 - 2 * ties))


def test_a_multipliers_rate_is_what_raising_it_adds_to_the_return():
    """Without doubles, every hand that is paid it has a stake of 1."""
    rules = {"double_on": "none", "max_split_hands": 2, "peek": "never"}
    game, reveal = revealing("8s:1000", **rules)
    model, (raised, higher) = GameModel(game), revealing("8s:1000.01", **rules)
    gain = best_return(GameModel(raised), higher, Work()).ev - best_return(model, reveal, Work()).ev
    paid = HandCounter(model).count(*recorded_round(model, reveal))[1]
    assert paid == {1000: pytest.approx(gain / 0.01, rel=1e-6)}
