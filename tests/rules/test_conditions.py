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
        ({"cards": "red, 7"}, "7h 2d", "7h 2s"),
        ({"cards": "7/8 7|9 7"}, "7s 8d 9h", "7s 8d 8h"),
        ({"includes": "BLACK-j Hearts-Face"}, "Js Kh", "Jh Kh"),
        ({"includes": "10-a"}, "2s Ad", "2s 9d"),
        ({"includes": "A-3 ten-value"}, "As Td", "4s Kd"),
        ({"how_many": {"7": 1}}, "7s 2d", "7s 7d"),
        ({"how_many": {"A, red": {"min": 2}}}, "As 2d", "Ad 2s"),
        ({"soft": True}, "As 6d", "As 6d Th"),
        ({"blackjack": True}, "As Kd", "As 5d 5h"),
        ({"same_value": True}, "Ks Td", "As Td"),
        ({"suit": "hearts"}, "2h Kh", "2h Kd"),
        ({"colour": "red"}, "2h Kd", "2s Ks"),
        ({"pairs": 1}, "Ks 2d Kh", "Ks 2d Qh"),
        ({"of_a_kind": 2}, "Ks 2d Kh", "Ks Kd Kh"),
        ({"last": "face"}, "Ts 6d Kh", "Ks 6d Th"),
        ({"seat": {"same_rank": True}}, "7s 7d 2h", "7s 2d 7h"),
        ({"any_of": [{"total": 11}, {"soft": True}], "same_suit": True}, "As 2s", "5s 6d"),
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


@pytest.mark.parametrize(
    ("keys", "when", "message"),
    [
        ({}, {"includes": "red 7"}, "write red-7 for one, or put a comma between two"),
        ({}, {"how_many": {"10 hearts": 1}}, "write hearts-T for one"),
        ({}, {"includes": "ten"}, "kinds of card, such as red, hearts, face, ten-value"),
        ({}, {"includes": "9-7"}, "will not do"),
        ({}, {"includes": "red-"}, "will not do"),
        ({}, {"last": "K"}, "always looks at 2 cards; use nth"),
        ({}, {"any_of": [{"how_many": {"7": 3}}]}, "this can never hold"),
        ({}, {"any_of": [{"any_of": []}]}, "unknown key"),
        ({}, {"suited": True}, "unknown key; use same_suit"),
        ({}, {"seat": {"pair": True}}, "unknown key; use same_rank"),
        ({}, {"dealer_bust": True}, 'use bust, with looks_at = "dealer-hand"'),
        ({"looks_at": "seat-and-upcard"}, {"blackjack": True}, "write seat = { blackjack"),
        ({"looks_at": "seat-and-dealer"}, {"cards": "7 7"}, "write seat = { cards"),
        ({"looks_at": "dealer-hand"}, {"seat": {"cards": "7 7 7"}}, "first two are always 2 cards"),
        ({"looks_at": "upcard", "per": "round"}, {"seat": {"total": 20}}, "depends on a seat"),
        ({"looks_at": "upcard", "after_deal": {}}, {}, "already showing"),
        ({}, {"any_of": [{}] * 31}, "at most 60 lines, each part of an any_of counting as one"),
    ],
)
def test_a_condition_that_is_ambiguous_or_impossible_is_refused(keys, when, message):
    lines = [{"name": name, "when": when, "pays": 1} for name in "AB"]
    with pytest.raises(ValueError, match=message):
        SideBet(**{"name": "Any", "looks_at": "seat", "lines": lines} | keys)
