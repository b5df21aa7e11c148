"""The coach's words. A reason is short enough for one line of a phone."""

from enum import Enum, auto

from cutcard.engine.view import HandView
from cutcard.rules.cards import BLACKJACK, Card, hard_total
from cutcard.rules.condition_wording import card_in_words
from cutcard.rules.game import Game, Move
from cutcard.rules.multipliers import Reveal


class Cause(Enum):
    """What makes the best play differ from the ordinary one."""

    MULTIPLIER_TO_COME = auto()
    MULTIPLIER_HELD = auto()
    EXACT_CARDS = auto()
    # Rules that a strategy chart does not expect, by their keys, in the order that they are undone.
    THREE_CARD_PUSH = "three_card_bust_pushes"
    CHARLIE = "charlie"
    NO_PEEK = "peek"


def situation(hand: HandView, upcard: Card, may_split: bool) -> str:
    held = f"{'Soft' if hand.soft else 'Hard'} {hand.total}"
    if may_split:
        held = f"A pair of {_value(hand.cards[0])}s"
    times = f" at ×{hand.multiplier}" if hand.multiplier else ""
    return f"{held}{times} against {'an' if upcard.rank in 'A8' else 'a'} {_value(upcard)}"


def why(game: Game, cause: Cause, hand: HandView, reveal: Reveal, best: str) -> str:
    match cause:
        case Cause.MULTIPLIER_TO_COME:
            return _to_come(hand, reveal, best)
        case Cause.MULTIPLIER_HELD:
            return _held(game, hand, best)
        case Cause.THREE_CARD_PUSH:
            return "A three-card dealer bust only pushes."
        case Cause.CHARLIE:
            return f"{game.charlie} cards win as a Charlie; you hold {len(hand.cards)}."
        case Cause.NO_PEEK:
            return "The dealer may still have blackjack."
        case Cause.EXACT_CARDS:
            return f"Your exact cards tip a close {hand.total}."


def _to_come(hand: HandView, reveal: Reveal, best: str) -> str:
    if best == Move.SPLIT:
        return "Two hands can each draw a multiplier."
    room = BLACKJACK - hard_total(hand.cards)
    fits = [each for each in reveal if each.card not in hand.cards and each.card.points <= room]
    if not fits or best not in (Move.HIT, Move.DOUBLE):
        return "The multipliers still to come tip it."
    richest = max(fits, key=lambda each: each.times)
    if len(fits) > 1:
        return f"{len(fits)} multipliers would fit, up to ×{richest.times}."
    return f"The {card_in_words(richest.card)} would bring ×{richest.times}."


def _held(game: Game, hand: HandView, best: str) -> str:
    times = f"×{hand.multiplier}"
    if best == Move.DOUBLE:
        return f"Your {times} multiplies the second bet too."
    if best == Move.SPLIT:
        return "A multiplier does better in a new hand."
    if best == Move.STAND and game.three_card_bust_pushes:
        return f"A win pays {times}, on any dealer bust too."
    return f"At {times}, the chance to win counts most."


def _value(card: Card) -> str:
    return "ace" if card.is_ace else str(card.points)
