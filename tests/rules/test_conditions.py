"""The corners of the condition language that no enumerated bet reaches."""

import pytest

from cutcard.rules.cards import read_cards
from cutcard.rules.conditions import Condition, Evidence
from cutcard.rules.side_bets import SideBet


def evidence(text):
    cards = read_cards(text)
    return Evidence(cards, cards[:2], cards[-1], dealer_blackjack=False)


@pytest.mark.parametrize(
    ("when", "yes", "no"),
    [
        ({"includes": "7 7"}, "7s 2d 7h", "7s 2d 8h"),
        ({"includes": "Q Qh"}, "Qh Qs", "Qh Ks"),
        ({"includes": ["10♦", 7]}, "7s Td", "7s Th"),
        ({"cards": "7 8"}, "8s 7d", "8s 7d 9h"),
        ({"nth": {"3": "6 7"}}, "2s 2d 7h", "7s 7d"),
        ({"total": 21}, "As Kd", "As Kd Ah"),
        ({"hard_total": 11}, "As Kd", "As Ad 9h Kd"),
        ({"bust": False}, "Ts 5d 6h", "Ts 5d 7h"),
        ({"same_suit": False}, "Ts Tc", "Ts Ts"),
        ({"same_colour": True}, "Th 2d", "Th 2c"),
        ({"straight": True}, "As Kd", "As Ad"),
        ({"straight": True}, "5s 2d 4h As 3c", "Ks 2d 4h As 3c"),
        ({"upcard": "Ah K"}, "2s 2d Ah", "Ah 2d As"),
    ],
)
def test_a_condition_tells_hands_apart(when, yes, no):
    condition = Condition.model_validate(when)
    assert condition.holds(evidence(yes))
    assert not condition.holds(evidence(no))


def test_the_best_line_pays_wherever_it_is_listed_and_the_first_of_equals():
    pays = {"Small": 1, "Big": 5, "Big too": 5, "Off": "lose"}
    lines = [{"name": name, "when": {}, "pays": odds} for name, odds in pays.items()]
    bet = SideBet(name="Any", looks_at="seat", lines=lines)
    assert bet.best_prize(evidence("2s 3d")).line.name == "Big"
