from dataclasses import astuple

from cutcard import load_game
from cutcard.house.office.games.rule_changes import rule_changes
from tests.support.rounds.rule_data import document

LINES = document("spanish-21")["lines"]


def changes(game, **keys):
    found = rule_changes(load_game(game), load_game(game, keys))
    return {what: (before, after) for what, before, after in map(astuple, found)}


def test_a_changed_condition_is_put_in_words():
    assert changes("classic", free_double_when={"total": 11, "soft": False}, removed_ranks="T") == {
        "free_double_when": ("never", "A hard 11"),
        "removed_ranks": ("none", "T"),
    }


def test_a_line_is_followed_by_its_name_wherever_it_stands():
    richer = [line | {"pays": "2:1"} if line["name"] == "Five-card 21" else line for line in LINES]
    assert changes("spanish-21", lines=richer) == {"lines.Five-card 21.pays": ("3 to 2", "2 to 1")}
    assert changes("spanish-21", lines=LINES[::-1]).keys() == {"order of lines"}
    gone = changes("spanish-21", lines=LINES[1:])
    assert gone.pop("lines.Blackjack.when") == ("A blackjack", None)
    assert all(what.startswith("lines.Blackjack.") for what in gone.keys() - {"order of lines"})


def test_a_file_that_never_named_its_seats_had_five():
    assert changes("classic", seats=7) == {"seats": ("5", "7")}
    assert changes("classic", seats=5) == {}
