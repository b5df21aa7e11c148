"""How often each line settles a hand."""

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.main_bet.line_rates import line_rates
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work


def model_of(pays, rules):
    line = {"name": "18", "pays": pays, "when": {"total": 18, "doubled": False, "result": "win"}}
    return GameModel(load_game("classic", {"lines": [line], **rules}))


@pytest.mark.parametrize(
    "rules", [{"free_split_when": {}, "resplit_aces": True}, {"decks": 1, "peek": "never"}]
)
def test_a_lines_rate_is_what_raising_its_odds_adds_to_the_return(rules):
    before, after = model_of("1:1", rules), model_of("1000001:1000000", rules)
    gain = best_return(after, (), Work()).ev - best_return(before, (), Work()).ev
    assert next(iter(line_rates(before, ()).values())) == pytest.approx(gain / 1e-6, rel=1e-6)


@pytest.mark.parametrize(("id", "ties"), [("classic", 23 * 95 / 310 / 309), ("double-exposure", 0)])
def test_a_blackjack_is_paid_unless_the_dealers_ties_it(id, ties):
    rates = {name: rate for (name, _), rate in line_rates(GameModel(load_game(id)), ()).items()}
    assert rates["Blackjack"] == pytest.approx(2 * 24 * 96 / 312 / 311 * (1 - 2 * ties))
