import pytest

from cutcard import Bet, deal, load_game, shuffle
from cutcard.rules.errors import Refusal, RuleError
from cutcard.rules.files.rule_file import RuleFile, find_rule_file
from cutcard.rules.summary import summarise


@pytest.mark.parametrize("seats", [0, 8, -1, 2.5, "many", True])
def test_a_table_has_one_to_seven_seats(seats):
    with pytest.raises(RuleError, match=r"seats: .* use a whole number from 1 to 7"):
        load_game("classic", {"seats": seats})


@pytest.mark.parametrize(
    ("seats", "said", "refusal"),
    [
        (1, "The table has 1 seat.", "the only seat is 1, not 2"),
        (7, "The table has 7 seats.", "seats are 1 to 7, not 8"),
    ],
)
def test_the_rules_say_how_many_seats_are_dealt(seats, said, refusal):
    file = RuleFile.read(find_rule_file("classic"), {"seats": seats})
    game, summary = file.game, summarise(file)
    assert (summary.seats, summary.rules[1]) == (seats, said)
    bets = [Bet("main", 100, seat) for seat in game.seat_numbers]
    assert len(deal(game, bets, *shuffle(game, 1)).hands) == seats
    with pytest.raises(Refusal, match=refusal):
        deal(game, [Bet("main", 100, seats + 1)], *shuffle(game, 1))
