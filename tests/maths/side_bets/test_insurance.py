import pytest

from cutcard import load_game
from cutcard.maths.side_bets.insurance import analyse_insurance


@pytest.mark.parametrize(
    ("id", "rules", "offered", "wins", "ev"),
    [
        ("classic", {}, 1 / 13, 96 / 311, -23 / 311),
        ("classic", {"decks": 1, "insurance_pays": "5:2"}, 1 / 13, 16 / 51, 5 / 51),
        ("spanish-21", {}, 1 / 12, 72 / 287, -71 / 287),
    ],
)
def test_it_wins_when_a_ten_is_under_the_ace(id, rules, offered, wins, ev):
    found = analyse_insurance(load_game(id, rules))
    figures = [found.offered, found.returns.hit_rate, found.returns.ev]
    assert figures == pytest.approx([offered, wins, ev])


def test_the_seats_tens_are_out_of_the_shoe():
    by_tens = analyse_insurance(load_game("classic", {"decks": 1})).by_tens
    assert [each.hit_rate for each in by_tens.values()] == [16 / 49, 15 / 49, 14 / 49]


@pytest.mark.parametrize("rules", [{"insurance_pays": "none"}, {"removed_ranks": "A"}])
def test_there_is_none_where_it_is_never_offered(rules):
    assert analyse_insurance(load_game("classic", rules)) is None
