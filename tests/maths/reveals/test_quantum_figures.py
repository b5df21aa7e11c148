"""Quantum against the figures of an independent analyser."""

from concurrent.futures import ThreadPoolExecutor
from math import hypot

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import best_return, whole_game_return
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.averaging import Averager
from cutcard.maths.work import Work
from cutcard.rules.cards import Card, read_cards
from cutcard.rules.multipliers import read_reveal
from tests.support.rounds.rule_data import reference

QUANTUM = load_game("quantum")
FIGURES = reference("quantum.json")


@pytest.fixture(scope="module")
def model():
    return GameModel(QUANTUM)


@pytest.mark.parametrize("case", FIGURES["by_reveal"], ids=lambda case: case["reveal"])
def test_the_return_of_a_reveal(model, case):
    found = best_return(model, read_reveal(case["reveal"]), Work())
    assert (found.ev, found.stake) == pytest.approx((case["ev"], case["stake"]), abs=1e-9)


@pytest.mark.parametrize("case", FIGURES["advice"], ids=lambda case: case["hand"])
def test_advice(case):
    hand, reveal = read_cards(case["hand"]), read_reveal(case["reveal"])
    advice = advise(QUANTUM, hand, Card(case["up"]), reveal)
    assert advice.ev == pytest.approx(case["ev"], abs=1e-9)
    assert advice.best == max(case["ev"], key=case["ev"].get)


def test_the_whole_game_returns_what_is_advertised(model):
    with ThreadPoolExecutor(2) as executor:
        whole, kinds = whole_game_return(Averager(model, Work(executor)), QUANTUM.multipliers)
    assert round(100 * whole.rtp, 2) == 99.68
    assert 0 < whole.rtp_error <= 2e-5
    for kind in kinds:
        expected, found = FIGURES["by_kind_of_round"][kind.id], kind.returns
        assert (found.ev_error == 0) == (kind.id in ("three", "ultra"))
        for figure, error in (("ev", found.ev_error), ("stake", found.stake_error)):
            both = hypot(error, expected.get(f"{figure}_error", 0))
            assert getattr(found, figure) == pytest.approx(expected[figure], abs=4 * both or 1e-9)
        assert kind.reveals == expected.get("reveals", kind.reveals)
