"""The value of each action on one hand. Nothing here can be given a hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cutcard.maths.hands import ACE, value_of
from cutcard.maths.main_bet.solved_round import PROFIT
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.main_bet.splits import Split
from cutcard.maths.main_bet.states import prizes_by_cards_held
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals, bit_of, face_of, in_order
from cutcard.rules.cards import Card, hard_total, is_bust
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game, Move
from cutcard.rules.multipliers import Reveal

_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)  # In the solver's order.


@dataclass(frozen=True)
class Advice:
    """Expected profit per unit of the hand's bet, given that any peek found no blackjack."""

    ev: dict[str, float]

    @property
    def best(self) -> str:
        return max(self.ev, key=self.ev.__getitem__)


def advise(
    game: Game,
    hand: Sequence[Card],
    upcard: Card,
    reveal: Reveal = (),
    split_from: Card | None = None,
) -> Advice:
    """A hand that has ended by itself can only stand."""
    gone = [split_from] if split_from else []
    game.check_cards([*hand, upcard, *gone])
    game.check_reveal(reveal)
    _check_hand(game, hand, split_from)
    return solve_hand(game, hand, upcard, reveal, split_from, other_hands=len(gone))


def solve_hand(
    game: Game,
    hand: Sequence[Card],
    upcard: Card,
    reveal: Reveal,
    split_from: Card | None,
    other_hands: int,
) -> Advice:
    """Checks nothing, so the reveal may be any. The seat's `other_hands` limit a resplit."""
    gone = [split_from] if split_from else []
    value = value_of(hand[0])
    most_hands = game.split_hands_allowed(of_aces=value == ACE) - other_hands
    splits = len(hand) == 2 and value_of(hand[1]) == value and most_hands > 1

    root, pairs = (hand[:1], [value]) if splits else (hand, [])
    model = GameModel(game, gone=gone, root=root, pairs=pairs, upcards=[value_of(upcard)])
    reveals = Reveals.of(reveal)
    solver = Solver(
        model,
        reveals.shape,
        prizes_by_cards_held(game, reveals),
        copies=np.array([game.decks - gone.count(shown.card) for shown in in_order(reveal)], float),
        upcard=face_of(upcard, reveal),
    )
    held = sum({bit_of(card, reveal) for card in hand})
    state = solver.states.lookup[model.hands.after[0, value] if splits else 0, held]
    situation = Situation(pair=value_of(split_from) if split_from else None)
    profit, live, _ = solver.options(situation, np.array([state]))
    ev = {
        move: each for move, each in zip(_MOVES, profit[0, 0, :, 0], strict=True) if each > -np.inf
    }
    if solver.is_blackjack(np.array([state]))[0] and not split_from:
        ev[Move.STAND] -= 1 - live[0, 0]  # The solver counts in its push with a peeked blackjack.
    if splits:
        split, faces = Split(solver, value), [face_of(card, reveal) for card in hand]
        results = (split.result(faces[0], faces[1], hands) for hands in {2, most_hands})
        ev[Move.SPLIT] = max(result[0, PROFIT, 0] for result in results)
    return Advice({move.value: float(each / live[0, 0]) for move, each in ev.items()})


def _check_hand(game: Game, hand: Sequence[Card], split_from: Card | None) -> None:
    if len(hand) < 2:
        raise CutcardError('a hand has at least two cards, such as "8s 8d"')
    if is_bust(hand):
        raise CutcardError(f"that hand has bust with {hard_total(hand)}; nothing is left to decide")
    if game.charlie and len(hand) > game.charlie:
        raise CutcardError(f"a hand ends as a Charlie at {game.charlie} cards")
    if split_from is None:
        return
    if game.max_split_hands == 1:
        raise CutcardError("this table has no splitting")
    if all(card.points != split_from.points for card in hand):
        raise CutcardError(f"a hand split from {split_from} holds a card of the same value")
    if split_from.is_ace and len(hand) > 2 and not game.hit_split_aces:
        raise CutcardError("split aces get one card each")
