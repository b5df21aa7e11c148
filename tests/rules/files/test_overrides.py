from operator import attrgetter

import pytest

from cutcard import RuleError, load_game
from cutcard.rules.files.overrides import overridden, read_assignments


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("decks", " 8 ", 8),
        ("penetration", ".5", 0.5),
        ("penetration", "1", 1),
        ("resplit_aces", "TRUE", True),
        ("double_on", "10-11", "10-11"),
        ("surrender", '"late"', "late"),
        ("felt", "#102030", "#102030"),
        ("name", "21", "21"),
        ("limits.main.max", "2000", 2000),
        ("limits.table_max", "500_000", 500_000),
        ("limits.chips", "[100, 500]", (100, 500)),
    ],
)
def test_a_value_is_its_own_type_or_the_text_of_it(key, text, value):
    game = load_game("classic", read_assignments([f"{key}={text}"]))
    assert attrgetter(key)(game) == value
    assert load_game("classic", {key: value}) == game


def test_a_table_may_be_set_whole():
    assert load_game("classic", {"limits.main": "{ min = 2, max = 4 }"}).limits.main.max == 4


def test_the_last_assignment_wins():
    assert load_game("classic", read_assignments(["decks=2", "decks=4"])).decks == 4


def test_overriding_changes_nothing_that_it_was_given():
    document, table = {"a": {"b": 1}}, {"d": 1}
    changed = overridden(document, {"a.b": 2, "c": table, "c.d": 2})
    assert changed == {"a": {"b": 2}, "c": {"d": 2}}
    assert (document, table) == ({"a": {"b": 1}}, {"d": 1})


@pytest.mark.parametrize(
    ("assignment", "told"),
    [
        ("decks", "--set takes KEY=VALUE"),
        ("=6", "--set takes KEY=VALUE"),
        ("decks=", 'decks: "" will not do'),
        ("decks=6.5", "decks: 6.5 will not do"),
        ("dekcs=6", "did you mean decks?"),
        ("decks.many=6", "decks has no keys of its own"),
        ("resplit_aces=maybe", "use true or false"),
        ("limits.chips=[100,", "limits.chips: "),
        pytest.param("limits.chips=" + "[" * 5000, "limits.chips: ", id="nested"),
        ("side_bets.mine.looks_at=seat", "side_bets.mine.name: this key is missing"),
    ],
)
def test_a_bad_assignment_is_explained(assignment, told):
    with pytest.raises(RuleError) as caught:
        load_game("classic", read_assignments([assignment]))
    assert told in str(caught.value)


def test_a_changed_copy_of_a_game_works_out_its_own_figures():
    game = load_game("classic")
    assert game.cut_card == 234
    assert game.model_copy(update={"decks": 2}).cut_card == 78
