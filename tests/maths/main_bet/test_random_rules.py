"""The solver against the naive one, under any mix of rules, on decks of a few ranks."""

from random import Random

import pytest

from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from tests.support.maths.naive_advice import naive_advice
from tests.support.maths.naive_rounds import mean, whole_round
from tests.support.maths.random_questions import random_question, random_short_game


@pytest.mark.parametrize("seed", range(30))
def test_advice_is_the_naive_solvers(seed):
    random = Random(seed)
    game, reveal = random_short_game(random, random.choice(["A6K", "A8K", "56K", "678", "7QK"]))
    for _ in range(4):
        question = random_question(random, game) | {"reveal": reveal}
        expected = naive_advice(game, **question)
        assert advise(game, **question).ev == pytest.approx(expected, abs=1e-11), question


@pytest.mark.parametrize("seed", range(15))
def test_the_return_and_stake_are_those_of_dealing_out_every_round(seed):
    random = Random(seed)
    game, reveal = random_short_game(random, random.choice(["A9", "7K", "89"]))
    results, found = whole_round(game, reveal), best_return(GameModel(game), reveal, Work())
    expected = mean(results), mean(results, lambda _, stake: stake)
    assert (found.ev, found.stake) == pytest.approx(expected, abs=1e-11)
