"""A rule is worth the difference between the game with it and the game without it."""

from functools import cache

import pytest

from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.multipliers import read_reveal
from cutcard.studies.rule_worth import rule_worths

ONCE = "max_split_hands = 2\n"
DEALER_22 = '{ name = "22", pays = "push", when = { dealer = { total = 22 } } }'
FIVE_CARDS = '{ name = "Five", pays = "2:1", when = { total = 21, count = 5 } }'
ONE_CARD = "[multipliers.rounds]\none = { cards = 1, times = 10, weight = 3 }\n"
NO_CARD = "none = { cards = 0, weight = 1 }\n"


@cache
def solved(source, reveal):
    game = RuleFile.parse(source, "x").game
    return game, best_return(GameModel(game), reveal, Work())


def edge(source, reveal=None):
    return solved(source, reveal)[1].house_edge


def worths(source, reveal=None):
    found = rule_worths(*solved(source, reveal), reveal, Work())
    return {str(each.rule): each for each in found.rules}


def test_each_key_and_line_is_taken_out_alone():
    source = f"{ONCE}lines = [{FIVE_CARDS}, {DEALER_22}]"
    without = {
        "max_split_hands": source.removeprefix(ONCE),
        "line Five": f"{ONCE}lines = [{DEALER_22}]",
        "line 22": f"{ONCE}lines = [{FIVE_CARDS}]",
    }
    found = {name: each.edge_change for name, each in worths(source).items()}
    assert found == pytest.approx({n: edge(source) - edge(s) for n, s in without.items()})
    assert found["line Five"] < 0 < found["max_split_hands"] < found["line 22"]


def test_defaults_that_are_spelled_out_are_no_rules_and_nor_are_the_cut_card_and_the_seats():
    source = "decks = 6\npenetration = 0.5\nfree_split_when = 'never'\ndouble_when = { count = 2 }"
    found = rule_worths(*solved(f"seats = 7\n{source}", None), None, Work())
    assert (found.rules, found.together) == ([], 0)


def test_face_up_cards_take_the_peek_and_insurance_along():
    source = f"{ONCE}dealer_cards_face_up = true"
    found = worths(source)
    assert found.keys() == {"dealer_cards_face_up", "max_split_hands"}
    assert found["dealer_cards_face_up"].edge_change == pytest.approx(edge(source) - edge(ONCE))


def test_a_rule_that_another_needs_has_a_reason_in_place_of_a_figure():
    found = worths(ONCE + "split_when = { same_colour = true }")
    assert found["max_split_hands"].edge_change is None
    assert "resplits are solved only for" in found["max_split_hands"].refusal
    assert found["split_when"].edge_change > 0


def test_with_multiplier_cards_a_sample_agrees_with_the_whole_game():
    source = f"{ONCE}three_card_bust_pushes = true\n{ONE_CARD}{NO_CARD}"
    found, whole = worths(source), edge(source)
    push, cards = found["three_card_bust_pushes"], found["multipliers"]
    assert 0 < push.error < 0.01 * push.edge_change
    assert push.edge_change == pytest.approx(
        whole - edge(ONCE + ONE_CARD + NO_CARD), abs=4 * push.error
    )
    assert cards.edge_change == pytest.approx(whole - edge(source.partition("[")[0]))


def test_for_one_reveal_the_figures_are_exact():
    source, reveal = f"{ONCE}decks = 2\n{ONE_CARD}", read_reveal("5h:10")
    _, change, error, _ = worths(source, reveal)["decks"]
    without = edge(ONCE + ONE_CARD, reveal)
    assert (change, error) == (pytest.approx(edge(source, reveal) - without), 0)
