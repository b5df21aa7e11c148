"""Whole rounds from a shoe of a few ranks, which is small enough to deal out in every way."""

import pytest

from cutcard.maths.main_bet.outcomes import Outcomes
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.averaging import outcomes, profit_and_stake
from cutcard.maths.reveals.shapes import Reveals
from tests.support.maths.multiplier_games import revealing
from tests.support.maths.naive_rounds import (
    all_but,
    ev_and_stake,
    naive_player,
    spread,
    through_engine,
    whole_round,
)

NO_PEEK = {"peek": "never", "double_returned_against_ten": True}


def solved(game, reveal, gone):
    model, reveals = GameModel(game, gone=gone), Reveals.of(reveal)
    return profit_and_stake(model, reveals)[:, 0].tolist(), Outcomes(
        *outcomes(model, reveals)[:, 0]
    )


@pytest.mark.parametrize(
    ("ranks", "reveal", "rules"),
    [
        ("A6TK", "", {"charlie": 4, "surrender": "late", "dealer_hits_soft_17": True}),
        ("A8TK", "", {"charlie": 3, "peek": "ace", "blackjack_pays": "6:5"}),
        ("A5TK", "", {"charlie": 4, "surrender": "late", "double_on": "10-11", **NO_PEEK}),
        ("A7TK", "Ks:2.5", {"charlie": 3, "three_card_bust_pushes": True, **NO_PEEK}),
    ],
)
def test_without_splits_every_figure_is_what_the_engine_pays(ranks, reveal, rules):
    game, reveal = revealing(reveal, decks=2, max_split_hands=1, **rules)
    gone = all_but(ranks, game.decks)
    results = through_engine(game, reveal, gone, naive_player(game, reveal, gone))
    returns, found = solved(game, reveal, gone)
    assert returns == pytest.approx(ev_and_stake(results), abs=1e-11)
    figures = [found.win, found.push, found.loss, found.mean_square]
    assert figures == pytest.approx(spread(results), abs=1e-11)
    assert found.split_covariance == 0


@pytest.mark.parametrize(
    ("ranks", "reveal", "rules"),
    [
        ("A8TK", "", {"max_split_hands": 2, "charlie": 0, "hit_split_aces": True}),
        ("38TK", "", {"max_split_hands": 3, "double_after_split": False, "surrender": "late"}),
        ("A8TK", "", {"max_split_hands": 4, "resplit_aces": True, "peek": "ace"}),
        ("A9TK", "9s:10 9h:3", {"max_split_hands": 2, "three_card_bust_pushes": True, **NO_PEEK}),
        ("A8TK", "As:5", {"max_split_hands": 3, "resplit_aces": True, "hit_split_aces": True}),
    ],
)
def test_with_splits_the_return_is_exact_and_the_spread_is_near(ranks, reveal, rules):
    game, reveal = revealing(reveal, **{"decks": 2, "charlie": 3} | rules)
    gone = all_but(ranks, game.decks)
    results = whole_round(game, reveal, gone)
    returns, found = solved(game, reveal, gone)
    assert returns == pytest.approx(ev_and_stake(results), abs=1e-11)
    # Split hands are taken as independent given the dealer, which is worst in so short a shoe.
    *chances, mean_square = spread(results)
    assert [found.win, found.push, found.loss] == pytest.approx(chances, abs=0.005)
    assert found.win + found.push + found.loss == pytest.approx(1, abs=1e-12)
    assert found.mean_square == pytest.approx(mean_square, rel=0.03)
