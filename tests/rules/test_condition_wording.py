import pytest

from cutcard.rules.condition_wording import condition_in_words
from cutcard.rules.conditions import Condition
from cutcard.rules.main_bet.lines import LineCondition

CASES = [
    ({}, "Any cards"),
    ({"same_rank": True, "same_colour": False}, "One rank; both colours"),
    ({"straight": True, "same_suit": True}, "Ranks in a run, ace high or low; one suit"),
    ({"upcard": "T J", "bust": True}, "10 or jack up; over 21"),
    ({"cards": "7 8 9"}, "Exactly 7, 8 and 9"),
    ({"includes": "As J", "dealer_blackjack": False},
     "With ace of spades and jack; the dealer has no blackjack"),
    ({"nth": {3: "6 7"}, "count": {"min": 3, "max": 5}}, "6 or 7 as card 3; 3 to 5 cards"),
    ({"total": 20}, "A total of 20"),
    ({"hard_total": {"min": 14}}, "A total of 14 or more with aces as 1"),
    ({"upcard_rank_matches": 0}, "0 of the seat's two cards of the up-card's rank"),
    ({"upcard_exact_matches": {"max": 1}},
     "At most 1 of the seat's two cards the same as the up-card"),
    ({"cards": "red-7 7/8 hearts-face"}, "Exactly red 7, (7 or 8) and face card of hearts"),
    ({"how_many": {"7": 1, "2-6, black": {"min": 2}}},
     "Exactly 1 × 7; 2 or more × 2 to 6 or black card"),
    ({"soft": True, "blackjack": False, "same_value": False},
     "No blackjack; an ace counting 11; mixed values"),
    ({"pairs": 2, "of_a_kind": 2, "suit": "clubs"},
     "2 of the ranks paired; 2 of a kind; all clubs"),
    ({"last": "ten-value", "colour": "red"}, "Ten-value card as the last card; all red"),
    ({"seat": {"total": 20}, "any_of": [{"bust": True, "count": 3}, {"total": 21}]},
     "The seat's first two cards: a total of 20; either 3 cards, over 21; or a total of 21"),
    ({"free_stakes": {"min": 2}, "main_bet": "win"}, "2 or more free stakes; the main bet wins"),
]  # fmt: skip
HANDS = [
    ({}, "Any hand"),
    ({"count": 2, "soft": False, "total": {"min": 9, "max": 11}}, "A two-card hard 9, 10 or 11"),
    ({"total": 21, "count": {"min": 7}, "doubled": False},
     "A 21 of seven or more cards, not doubled"),
    ({"suit": "spades", "any_of": [{"cards": "6 7 8"}, {"cards": "7 7 7"}]},
     "6-7-8 or 7-7-7, all spades"),
    ({"blackjack": True, "same_suit": True}, "A blackjack of one suit"),
    ({"total": 11, "upcard": "A", "split": True}, "An 11 after a split, against an ace"),
    ({"total": 21, "split_aces": True}, "A 21 after splitting aces"),
    ({"multiplied": True, "dealer": {"total": 22}},
     "Any hand with a multiplier card when the dealer has a 22"),
    ({"result": "tie", "dealer_blackjack": False},
     "Any hand when the dealer has no blackjack and the hand ties with the dealer's"),
]  # fmt: skip


@pytest.mark.parametrize(("when", "words"), CASES)
def test_a_condition_is_put_in_words(when, words):
    assert condition_in_words(Condition(**when)) == words


def test_no_test_of_the_language_is_left_without_words():
    assert {test for when, _ in CASES for test in when} == set(Condition.model_fields)
    of_a_line_alone = set(LineCondition.model_fields) - set(Condition.model_fields)
    assert of_a_line_alone <= {test for when, _ in HANDS for test in when}


@pytest.mark.parametrize(("when", "words"), HANDS)
def test_a_hand_is_put_as_a_phrase(when, words):
    assert condition_in_words(LineCondition(**when)) == words
