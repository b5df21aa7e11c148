"""The solver against the naive one, under any mix of rules, on decks of a few ranks."""

from random import Random

import pytest

from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import analyse_main_bet, best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from tests.support.maths.naive_advice import naive_advice
from tests.support.maths.naive_rounds import ev_and_stake, spread, whole_round
from tests.support.maths.random_questions import random_question, random_short_game

# By the hands that a seat may split into: decks that can be dealt out, and their most kinds.
DECKS = {
    1: (["A6K", "A9QK", "56K", "678", "49K"], 6),
    2: (["A9K", "AK", "9QK", "78K", "6K"], 5),
    3: (["A9", "AK", "7K", "89", "9QK"], 3),
    4: (["AK", "8K", "89", "9QK"], 3),
}


def game_to_advise_on(random):
    ranks = random.choice(["A6K", "A8K", "56K", "678", "7QK", "A9QK", "49K"])
    hands = random.randint(1, 4)
    return random_short_game(random, ranks, 9 if hands <= 2 else 4, max_split_hands=hands)


def game_to_deal_out(random, hands):
    ranks, most_kinds = DECKS[hands]
    return random_short_game(random, random.choice(ranks), most_kinds, max_split_hands=hands)


@pytest.mark.parametrize("seed", range(40))
def test_advice_is_the_naive_solvers(seed):
    random = Random(seed)
    game, reveal = game_to_advise_on(random)
    for _ in range(4):
        question = random_question(random, game) | {"reveal": reveal}
        expected = naive_advice(game, **question)
        assert advise(game, **question).ev == pytest.approx(expected, abs=1e-11), question


@pytest.mark.parametrize("seed", range(12))
def test_without_splits_every_figure_is_that_of_dealing_out_every_round(seed):
    game, reveal = game_to_deal_out(Random(seed), 1)
    results, found = whole_round(game, reveal), analyse_main_bet(game, reveal, Work())
    returns, chances = found.returns, found.outcomes
    figures = [returns.ev, returns.stake, *chances[:3], chances.mean_square]
    assert figures == pytest.approx([*ev_and_stake(results), *spread(results)], abs=1e-11)


@pytest.mark.parametrize("seed", range(2, 24))  # Game 1 has two best plays, of unequal stakes.
def test_with_splits_the_return_and_stake_are(seed):
    game, reveal = game_to_deal_out(Random(seed), 2 + seed % 3)
    expected = ev_and_stake(whole_round(game, reveal))
    found = best_return(GameModel(game), reveal, Work())
    assert [found.ev, found.stake] == pytest.approx(expected, abs=1e-11)
