import numpy as np
import pytest

from cutcard import load_game
from cutcard.maths.main_bet.distribution import distribution_of
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.frequencies import Span
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.multipliers import read_reveal
from tests.support.maths.frequencies import analysed, recorded_round

# Few values and short hands, so that every reveal of two cards can be solved.
TWO_CARDS = """
decks = 2
removed_ranks = "2 3 4 5 6 7 J Q K"
max_split_hands = 1
[multipliers]
rounds.none = { cards = 0, weight = 3 }
rounds.two = { cards = 2, weight = 1, times = 10 }
"""


def test_the_results_give_the_edge_and_the_deviation():
    main, found = analysed(load_game("free-bet", {"max_split_hands": 3}))
    nets, chances = np.array(found.results.keys), found.results.rates
    assert [chances.sum(), chances @ nets] == pytest.approx([1, main.returns.ev], abs=1e-12)
    assert chances @ nets**2 == pytest.approx(main.outcomes.mean_square, abs=1e-4)
    assert found.results.of(Span(0, 0).holds) == (pytest.approx(main.outcomes.push, abs=1e-5), 0)


def test_a_sample_of_reveals_is_within_its_error_of_them_all():
    game = RuleFile.parse(TWO_CARDS, "two.toml").game
    (main, found), model = analysed(game), GameModel(game)
    # Of the 120 pairs of cards, each two ranks make 16, and each rank alone makes 6.
    pairs = {f"{a}s:10 {b}h:10": 6 if a == b else 16 for a in "A89T" for b in "A89T" if a <= b}
    chances = {reveal: ways / 120 / 4 for reveal, ways in pairs.items()} | {"": 3 / 4}
    solved = {its: distribution_of(*recorded_round(model, read_reveal(its))) for its in chances}
    for net in (-1, 0, 1, 9, 18, 19):
        exact = sum(chance * solved[its].get(net, 0) for its, chance in chances.items())
        value, error = found.results.of(Span(net, net).holds)
        assert abs(value - exact) < 4 * error < exact
    assert found.results.total(found.results.keys).value == pytest.approx(main.returns.ev)
