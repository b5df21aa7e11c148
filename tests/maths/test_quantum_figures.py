"""Quantum against the figures of an independent analyser."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cutcard import load_game
from cutcard.maths.advice import advise
from cutcard.maths.analysis import best_return, draws_of
from cutcard.maths.table import Table
from cutcard.maths.whole_game import Averager, Work
from cutcard.rules.cards import Card, read_cards
from cutcard.rules.multipliers import read_reveal
from tests.support.rule_data import reference

QUANTUM = load_game("quantum")
FIGURES = reference("quantum.json")


@pytest.fixture(scope="module")
def table():
    return Table(QUANTUM)


@pytest.mark.parametrize("case", FIGURES["by_reveal"], ids=lambda case: case["reveal"])
def test_the_return_of_a_reveal(table, case):
    found = best_return(table, read_reveal(case["reveal"]), Work())
    assert (found.ev, found.stake) == pytest.approx((case["ev"], case["stake"]), abs=1e-9)


@pytest.mark.parametrize("case", FIGURES["advice"], ids=lambda case: case["hand"])
def test_advice(case):
    hand, reveal = read_cards(case["hand"]), read_reveal(case["reveal"])
    advice = advise(QUANTUM, hand, Card(case["up"]), reveal)
    assert advice.ev == pytest.approx(case["ev"], abs=1e-9)
    assert advice.best == max(case["ev"], key=case["ev"].get)


@pytest.mark.parametrize("kind", ["ultra", "three"])
def test_the_return_of_a_kind_of_round(table, kind):
    _, draw = draws_of(QUANTUM.multipliers)[kind]
    with ThreadPoolExecutor(2) as executor:
        found = Averager(table, Work(executor, exact=True)).profit_and_stake(kind, draw, error=0)
    expected = FIGURES["by_kind_of_round"][kind]
    assert found.mean.tolist() == pytest.approx([expected["ev"], expected["stake"]], abs=1e-9)
    assert found.reveals_solved == expected["reveals"]


def test_the_number_of_power_reveals():
    _, draw = draws_of(QUANTUM.multipliers)["power"]
    assert draw.count_reveals() == FIGURES["by_kind_of_round"]["power"]["reveals"]
