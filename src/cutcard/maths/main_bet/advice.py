"""The value of each action on one hand. Nothing here can be given a hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from cutcard.maths.compiled.tables import compiled
from cutcard.maths.hands import ACE, value_of
from cutcard.maths.main_bet.prizes import prizes_by_cards_held
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.main_bet.splits import Split
from cutcard.maths.main_bet.states import face_of
from cutcard.maths.main_bet.terms import PROFIT
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals, bit_of, in_order
from cutcard.rules.cards import Card, hard_total, is_bust, is_two_card_21
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet import moves
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.multipliers import Reveal

_OPENING = Stake()


@dataclass(frozen=True)
class Advice:
    """Expected profit per opening bet, given that any peek so far found no blackjack."""

    ev: dict[str, float]
    stake: Stake = _OPENING  # That the hand has before it acts.
    free: tuple[str, ...] = ()  # The actions that cost nothing.

    @property
    def best(self) -> str:
        return max(self.ev, key=self.ev.__getitem__)


@dataclass(frozen=True)
class Question:
    hand: tuple[Card, ...]
    dealer: tuple[Card, ...]  # Those face up.
    reveal: Reveal = ()
    stake: Stake = _OPENING
    split_from: Card | None = None
    other_hands: int = 0  # Of the seat, which limit a resplit.
    played_on: bool = False  # It was offered an early surrender, and the dealer has now peeked.


def advise(
    game: Game,
    hand: Sequence[Card],
    dealer: Card | Sequence[Card],
    reveal: Reveal = (),
    split_from: Card | None = None,
    *,
    new_hand: bool = False,
    doubles: int = 0,
    played_on: bool = False,
) -> Advice:
    """A hand that has ended by itself can only stand.

    A split hand is the first, unless it is the `new_hand`, whose stake may be free. The last cards
    of `hand` came by its `doubles`.
    """
    showing = (dealer,) if isinstance(dealer, Card) else tuple(dealer)
    gone = [split_from] if split_from else []
    game.check_cards([*hand, *showing, *gone])
    game.check_reveal(reveal)
    _check_dealer(game, showing)
    _check_hand(hand, doubles)
    if played_on and not moves.surrenders_early(game):
        raise CutcardError("to play on is to turn down an early surrender, and this table has none")
    stake = _first_stake(game, hand, showing[0], split_from, new_hand)
    _check_drawn(game, Holding(tuple(hand[: len(hand) - doubles]), stake, showing[0]))
    for cards in range(len(hand) - doubles, len(hand)):
        stake = _after(game, Holding(tuple(hand[:cards]), stake, showing[0]), Move.DOUBLE)[0]
    question = Question(tuple(hand), showing, reveal, stake, split_from, len(gone), played_on)
    ev, holding = solve_hand(game, question).ev, Holding(tuple(hand), stake, showing[0])
    return Advice(ev, stake, tuple(move for move in ev if moves.is_free(game, holding, Move(move))))


def solve_hand(game: Game, question: Question) -> Advice:
    """Checks nothing, so the reveal may be any."""
    hand, stake, split_from = question.hand, question.stake, question.split_from
    value = value_of(hand[0])
    most_hands = game.split_hands_allowed(of_aces=value == ACE) - question.other_hands
    splits = len(hand) == 2 and value_of(hand[1]) == value and most_hands > 1
    solver = _solver(game, question, splits)
    held = sum({bit_of(card, question.reveal) for card in hand})
    asked = solver.states.lookup[solver.model.place_of(solver.model.compiled.hand_of(hand)), [held]]
    situation = Situation(stake, value_of(split_from) if split_from else None)
    giving_up = Move.RESCUE if stake.doubles else Move.SURRENDER
    profits = solver.options(situation, asked)[0, 0, :, 0]
    every = zip((Move.STAND, Move.HIT, Move.DOUBLE, giving_up), profits, strict=True)
    ev = {move: profit for move, profit in every if profit > -np.inf}
    if splits:
        first, second = (face_of(solver.model, card, question.reveal) for card in hand)
        split = Split(solver, value)
        if plans := list(split.plans(first, second, stake, most_hands)):
            ev[Move.SPLIT] = max(split.result(plan)[0, PROFIT, 0] for plan in plans)

    peeked = solver.peeked(situation, asked)[0, 0]
    if moves.asks_before_peek(game, question.dealer[0]) and Move.SURRENDER in ev:
        surrender, unplayed = ev.pop(Move.SURRENDER), solver.unplayed_profit(asked)[0, 0, 0]
        if not question.played_on:
            before = {Move.SURRENDER: surrender, Move.PLAY_ON: max(ev.values())}
            return Advice(
                {move.value: float(each + peeked * unplayed) for move, each in before.items()}
            )
    if peeked == 1:
        raise CutcardError("the dealer must have blackjack here, so the round is over")
    return Advice({move.value: float(each / (1 - peeked)) for move, each in ev.items()})


def _solver(game: Game, question: Question, splits: bool) -> Solver:
    hand, reveal = question.hand, question.reveal
    gone = [question.split_from] if question.split_from else []
    root, pairs = (hand[:1], [value_of(hand[0])]) if splits else (hand, [])
    start = compiled(game).dealer.starts.index(tuple(sorted(map(value_of, question.dealer))))
    model = GameModel(game, gone=gone, root=root, pairs=pairs, starts=[start])
    reveals = Reveals.of(reveal)
    return Solver(
        model,
        reveals.shape,
        prizes_by_cards_held(reveals),
        copies=np.array([game.decks - gone.count(shown.card) for shown in in_order(reveal)], float),
        up=[face_of(model, card, reveal) for card in question.dealer],
    )


def _check_dealer(game: Game, showing: tuple[Card, ...]) -> None:
    if game.dealer_cards_face_up and len(showing) != 2:
        raise CutcardError('both of the dealer\'s cards are face up; give the two, such as "Th 6s"')
    if not game.dealer_cards_face_up and len(showing) != 1:
        raise CutcardError("the dealer shows one card; give only the up-card, such as Th")
    if is_two_card_21(showing):
        raise CutcardError("the dealer has blackjack, so the round is over")


def _check_hand(hand: Sequence[Card], doubles: int) -> None:
    if len(hand) < 2:
        raise CutcardError('a hand has at least two cards, such as "8s 8d"')
    if is_bust(hand):
        raise CutcardError(f"that hand has bust with {hard_total(hand)}; nothing is left to decide")
    if not 0 <= doubles <= len(hand) - 2:
        raise CutcardError(
            f"each double brings a card, so {len(hand)} cards cannot have had {doubles}"
        )


def _first_stake(
    game: Game, hand: Sequence[Card], upcard: Card, split_from: Card | None, new_hand: bool
) -> Stake:
    if split_from is None:
        if new_hand:
            raise CutcardError("a new hand comes of a split; give the card that it was split from")
        return _OPENING
    partner = next((card for card in hand if card.points == split_from.points), None)
    if partner is None:
        raise CutcardError(f"a hand split from {split_from} holds a card of the same value")
    return _after(game, Holding((partner, split_from), Stake(), upcard), Move.SPLIT)[new_hand]


def _after(game: Game, hand: Holding, move: Move) -> tuple[Stake, ...]:
    """The stakes that a double or a split leaves."""
    if moves.ends_by_itself(game, hand):
        raise CutcardError(f"{' '.join(hand.cards)} ends by itself, so it cannot {move}")
    if why := moves.why_not(game, hand, move):
        raise CutcardError(why)
    is_free = moves.is_free(game, hand, move)
    if move is Move.DOUBLE:
        return (hand.stake.doubled(is_free),)
    return hand.stake.parted(is_free, hand.cards[0].is_ace)


def _check_drawn(game: Game, hand: Holding) -> None:
    """Its cards may be given in any order, so it is refused only if no order of hits makes it."""

    @cache
    def why_not(cards: tuple[Card, ...]) -> str | None:
        shorter = [cards[:place] + cards[place + 1 :] for place in range(len(cards))]
        why = None
        for earlier in shorter if len(cards) > 2 else ():
            why = _why_no_hit(game, hand._replace(cards=earlier)) or why_not(earlier)
            if why is None:
                break
        return why

    if why := why_not(tuple(sorted(hand.cards))):
        raise CutcardError(why)


def _why_no_hit(game: Game, hand: Holding) -> str | None:
    if line := moves.ending_line(game, hand):
        return f"that hand would have ended before its last card: {line.name}"
    return moves.why_not(game, hand, Move.HIT)
