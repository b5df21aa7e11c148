"""The plain keys as people type them, and the stakes that they allow."""

import pytest

from cutcard import load_game
from cutcard.rules.files.overrides import read_assignments
from cutcard.rules.odds import Odds


def with_set(game, *assignments):
    return load_game(game, read_assignments(assignments))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("removed_ranks=10", "T"),
        ("removed_ranks=t, 9", "9 T"),
        ("removed_ranks=9", "9"),
        ('removed_ranks=[10, "K"]', "T K"),
        ("removed_ranks=", ""),
        ("removed_ranks=None", ""),
        ("double_on=11", "11"),
        ("double_on=8 to 11", "8-11"),
        ("double_on=11-11", "11"),
        ("double_on=ANY", "any"),
        ("double_on=never", "none"),
        ("max_doubles=3", 3),
        ("surrender=Early-Ten", "early-ten"),
        ("blackjack_takes=one-a-hand", "one-a-hand"),
        ("insurance_pays=5:2", Odds.read("5 to 2")),
        ("insurance_pays=false", "none"),
        ("insurance_pays=Never", "none"),
        ("free_double_when=Never", None),
        ("free_split_when=false", None),
    ],
)
def test_a_key_is_read_as_it_is_typed(typed, read):
    assert getattr(with_set("spanish-21", typed), typed.partition("=")[0]) == read


def test_removed_ranks_take_the_place_of_the_games_own():
    ranks = {card.rank for card in with_set("spanish-21", "removed_ranks=9").deck}
    assert ranks == set("A2345678TJQK")
    assert with_set("spanish-21", "removed_ranks=").shoe_size == 312


def test_a_condition_can_be_set_whole_or_test_by_test():
    whole = with_set("classic", "free_double_when={ count = 2, total = 11 }")
    assert whole == with_set("classic", "free_double_when.count=2", "free_double_when.total=11")


@pytest.mark.parametrize(
    ("assignments", "step"),
    [
        ([], 1),
        (["blackjack_pays=6:5"], 5),
        (["surrender=late"], 2),
        (["rescue=true"], 1),  # Half of a doubled stake is whole.
        (["rescue=true", "free_double_when={}"], 2),
        (["dealer_cards_face_up=false"], 2),  # Insurance costs half.
        (["dealer_cards_face_up=false", "insurance_pays=5:2"], 4),
        (['lines=[{ name = "Win", pays = "4:3", when = { result = "win" } }]'], 3),
    ],
)
def test_the_step_is_the_least_stake_that_nothing_rounds(assignments, step):
    assert with_set("double-exposure", *assignments).step("main") == step
