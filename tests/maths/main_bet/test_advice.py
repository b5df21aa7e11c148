"""Advice against the naive solver and the engine, under rules that no published figure covers."""

import random
from functools import cache

import pytest

from cutcard import Bet, CutcardError, deal, legal_actions, load_game, play
from cutcard.maths.main_bet.advice import advise
from cutcard.rules.cards import DECK, Card, read_cards
from tests.support.maths.multiplier_games import revealing
from tests.support.maths.naive_advice import naive_advice
from tests.support.maths.naive_rounds import mean, through_engine

RETURNED = {"double_returned_against_ten": True}
ACES = {"resplit_aces": True}

# The hand, the up-card, the card that it was split from, the reveal, and rules.
CASES = [
    ("6h 5d", "Ts", "", "", {"peek": "ace"}),
    ("6h 5d", "As", "", "", {"peek": "ace", "dealer_hits_soft_17": True, "decks": 1}),
    ("6h 5d", "Ts", "", "", {"peek": "ace", **RETURNED}),
    ("9h 5d", "Ts", "", "", {"peek": "never", **RETURNED}),
    ("6h 5d", "As", "", "", {"peek": "never", **RETURNED}),
    ("6h 5d", "Ts", "", "", RETURNED),
    ("Th 6d", "As", "", "", {"peek": "never", "surrender": "late"}),
    ("Th 6d", "Ts", "", "", {"surrender": "late", "decks": 8}),
    ("Th 2d 4c", "Ts", "", "", {"surrender": "late"}),
    ("5h 4d", "7s", "", "", {"double_on": "9-11", "charlie": 4}),
    ("5h 4d", "7s", "", "", {"double_on": "10-11", "charlie": 4}),
    ("Ah 9d", "7s", "", "", {"double_on": "10-11", "charlie": 4}),
    ("4h 3d", "6s", "", "", {"charlie": 3, "three_card_bust_pushes": True}),
    ("4h 3d", "Ts", "", "", {"charlie": 3, "peek": "never", **RETURNED}),
    ("Ah 2d 3c 2s", "As", "", "", {"charlie": 5, "peek": "never"}),
    ("Ah 2d 3c 2s 4d", "As", "", "", {"charlie": 5}),
    ("Th 3d", "4s", "", "", {"three_card_bust_pushes": True, "decks": 2}),
    ("Ah Kd", "As", "", "", {"blackjack_pays": "6:5"}),
    ("Ah Kd", "As", "", "", {"blackjack_pays": "2:1", "peek": "never"}),
    ("Ah Kd", "Ts", "", "Ah:5 Kd:3", {"peek": "ace"}),
    ("Ah Kd", "Ts", "", "Kd:1.25", {"surrender": "late"}),
    ("Ah Kd", "Ts", "As", "", {"hit_split_aces": True}),
    ("Kd Ah", "As", "Qs", "Ah:5", {"peek": "never"}),
    ("Ah 5d", "7s", "As", "", {}),
    ("Ah 5d", "9s", "As", "", {"hit_split_aces": True, "charlie": 5}),
    ("8h 3d", "Ts", "8s", "8s:10", {"double_after_split": False, "surrender": "late"}),
    ("8h 3d", "8d", "8s", "8s:10 8d:5 8c:3", {"decks": 1}),
    ("8h 8d", "Ts", "8s", "8c:10", {"max_split_hands": 2}),
    ("8h 8d", "Ts", "8s", "8s:10", {"max_split_hands": 3, "decks": 2}),
    ("8h 8d", "Ts", "", "", {"max_split_hands": 1}),
    ("5h 5d", "Ts", "", "", {"max_split_hands": 2, "peek": "never", **RETURNED}),
    ("3h 3d", "9s", "", "", {"max_split_hands": 2, "charlie": 4, "double_after_split": False}),
    ("2h 2d", "As", "", "2h:3", {"max_split_hands": 2, "charlie": 3}),
    ("Ah Ad", "Ts", "", "Ad:10", {"hit_split_aces": True, "charlie": 4, "decks": 1}),
    ("Ks Ks", "Ks", "", "Ks:10 Qd:3 Th:2.5", {"max_split_hands": 2, "decks": 8}),
    ("7h 7d", "7s", "", "7h:2.5 7d:3 7s:5 7c:10", {"max_split_hands": 2, "decks": 1}),
    ("2h 3d", "9s", "", "2h:2.5 2d:3 2s:5 2c:10", {"charlie": 5, "decks": 2}),
    ("Ah Ad", "Ts", "", "", {"max_split_hands": 4, "decks": 1, **ACES}),
    ("Ah Ad", "Ts", "", "Ah:5 As:10", {"max_split_hands": 3, "peek": "never", "decks": 1, **ACES}),
    ("Ah Ad", "Ts", "", "As:200", {"max_split_hands": 4, "decks": 2, **ACES}),
    ("Ah Ad", "As", "", "Ac:10 Kd:3", {"max_split_hands": 3, "decks": 1, **ACES}),
    ("Ah Ad", "Ts", "As", "As:10", {"max_split_hands": 4, "decks": 2, **ACES}),
]


@pytest.mark.parametrize(("hand", "up", "split_from", "reveal", "rules"), CASES)
def test_every_value_is_the_naive_solvers(hand, up, split_from, reveal, rules):
    game, reveal = revealing(reveal, **rules)
    question = game, read_cards(hand), Card(up), reveal, Card(split_from) if split_from else None
    assert advise(*question).ev == pytest.approx(naive_advice(*question), abs=1e-11)


def test_the_value_is_what_the_engine_pays_for_following_the_advice():
    game, reveal = revealing("4c:5", charlie=4, peek="never", decks=2)
    opening = read_cards("Th Qs 6d")

    @cache
    def advice(hand):
        return advise(game, hand, opening[1], reveal)

    def follow(round):
        return advice(round.next_hand.cards).best

    paid = mean(through_engine(game, reveal, (), follow, opening))
    assert advice(opening[::2]).ev["hit"] == pytest.approx(paid, abs=1e-12)


def random_rules(chance):
    choices = {
        "double_on": ["any", "9-11", "10-11"],
        "double_after_split": [True, False],
        "max_split_hands": [1, 2, 3, 4],
        "resplit_aces": [True, False],
        "hit_split_aces": [True, False],
        "surrender": ["none", "late"],
        "charlie": [3, 4, 5],
    }
    return {key: chance.choice(values) for key, values in choices.items()}


def test_the_actions_are_those_that_the_engine_allows():
    chance, met = random.Random(1), set()
    many_pairs = [card for card in DECK * 6 if card.rank in "A5T"]
    for _ in range(200):
        game = load_game("classic", random_rules(chance))
        round = deal(game, [Bet("main", 1000, 1)], chance.sample(many_pairs, 60))
        # Advice is told of one earlier split, so it cannot count the hands of a resplit.
        while not round.finished and len(round.hands) <= 2:
            legal = legal_actions(round)
            if "decline" in legal:
                round = play(round, "decline")
                continue
            hand = round.next_hand
            partner = round.hands[1 - hand.index].cards[0] if hand.from_split else None
            assert sorted(advise(game, hand.cards, round.upcard, (), partner).ev) == sorted(legal)
            met.update((hand.from_split, action) for action in legal)
            round = play(round, "split" if "split" in legal else chance.choice(legal))
    assert {(True, "split"), (True, "double"), (False, "surrender")} <= met


@pytest.mark.parametrize(
    ("hand", "split_from", "rules", "message"),
    [
        ("8h", None, {}, "at least two cards"),
        ("Th 8d 5c", None, {}, "bust with 23"),
        ("2h 2d 2c 3s", None, {"charlie": 3}, "ended before its last card: 3-card Charlie"),
        ("7s 9d", None, {"decks": 1}, "2 copies of 7s"),
        ("8h 3d", "8h", {"decks": 1}, "2 copies of 8h"),
        ("8h 3d", "8s", {"max_split_hands": 1}, "no splitting"),
        ("9h 3d", "8s", {}, "same value"),
        ("Ah 3d 2c", "As", {}, "one card each"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(hand, split_from, rules, message):
    game, partner = load_game("classic", rules), split_from and Card(split_from)
    with pytest.raises(CutcardError, match=message):
        advise(game, read_cards(hand), Card("7s"), (), partner)
