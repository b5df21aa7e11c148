"""The simulator's tables make the play that `advise` values highest."""

from random import Random

import pytest

from cutcard.maths.main_bet.advice import advise
from cutcard.rules.cards import DECK, is_two_card_21, total
from cutcard.rules.multipliers import read_reveal
from cutcard.simulation.kernels.layout import DEALER_BITS, DOUBLE, GIVE_UP, HIT, OPENING_BITS, SPLIT
from cutcard.simulation.simulator import Simulator
from tests.support.maths.simulated import scenario

MOVES = {"split": SPLIT, "surrender": GIVE_UP, "double": DOUBLE, "hit": HIT}


def move_of(strategy, hand, dealer):
    up = strategy.dealt[*map(DECK.index, dealer)] >> DEALER_BITS
    faces = [strategy.face[DECK.index(card)] for card in hand]
    opening = int(strategy.openings[up, *faces[:2]])
    state, wishes = opening >> OPENING_BITS, opening
    for face in faces[2:]:
        state = strategy.after[state, face]
        wishes = strategy.plays[up, state]
    return next((move for move, bit in MOVES.items() if wishes & bit), "stand")


@pytest.mark.parametrize(
    ("game", "rules", "reveal"),
    [
        ("classic", {"decks": 2, "surrender": "late"}, ""),
        ("quantum", {}, "4h:5 Ks:2.5 9d:10"),
        ("quantum", {}, "2c:1000"),
        ("spanish-21", {"max_split_hands": 2}, ""),
        ("double-exposure", {}, ""),
    ],
)
def test_random_hands_are_played_as_advised(game, rules, reveal):
    table, random, made = scenario(game, rules, reveal=read_reveal(reveal)), Random(1), set()
    strategy = Simulator(table).fixed.strategy
    shoe = [*table.game.deck * 2, *(shown.card for shown in table.reveal * 4)]
    for _ in range(150):
        cards = random.sample(shoe, random.choice([4, 4, 5]))
        dealer, hand = cards[:2], cards[2:]
        if total(hand).points < 21 and not any(map(is_two_card_21, (hand[:2], dealer))):
            showing = dealer[: 1 + table.game.dealer_cards_face_up]
            values = advise(table.game, hand, showing, table.reveal).ev
            move = move_of(strategy, hand, dealer)
            assert values[move] == pytest.approx(max(values.values()), abs=1e-9), cards
            made.add(move)
    assert made >= {"hit", "stand", "double", "split"}
