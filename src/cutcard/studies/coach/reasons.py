"""Why the best play is not the ordinary one, in a line."""

from enum import Enum, auto

from cutcard.engine.view import HandView
from cutcard.rules.cards import BLACKJACK, Card, hard_total
from cutcard.rules.errors import listed
from cutcard.rules.game import Game, Move
from cutcard.rules.multipliers import Reveal

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_MOST_NAMED = 2


class Cause(Enum):
    MULTIPLIER_TO_COME = auto()
    MULTIPLIER_HELD = auto()
    THREE_CARD_PUSH = auto()
    CHARLIE = auto()
    NO_PEEK = auto()
    EXACT_CARDS = auto()


def why(game: Game, cause: Cause, hand: HandView, reveal: Reveal, best: str, ordinary: str) -> str:
    match cause:
        case Cause.MULTIPLIER_TO_COME:
            but = _to_come(hand, reveal, best)
        case Cause.MULTIPLIER_HELD:
            but = _held(game, hand, best)
        case Cause.THREE_CARD_PUSH:
            but = "here a dealer who busts on three cards only pushes"
        case Cause.CHARLIE:
            but = f"{game.charlie} cards without a bust win, and you hold {len(hand.cards)}"
        case Cause.NO_PEEK:
            but = "the dealer has not peeked, and may still have blackjack"
        case Cause.EXACT_CARDS:
            but = f"these very cards, being out of the shoe, tip a close {hand.total}"
    return f"Ordinarily you would {ordinary}, but {but}."


def _to_come(hand: HandView, reveal: Reveal, best: str) -> str:
    if best == Move.SPLIT:
        return "two hands have two chances of a multiplier card"
    room = BLACKJACK - hard_total(hand.cards)
    fits = [each for each in reveal if each.card not in hand.cards and each.card.points <= room]
    if not fits or best not in (Move.HIT, Move.DOUBLE):
        return "the multiplier cards still in the shoe change the odds"
    richest = sorted(fits, key=lambda each: -each.times)[:_MOST_NAMED]
    cards = listed(f"the {_in_words(each.card)} (×{each.times})" for each in richest)
    return f"you could draw {cards}"


def _held(game: Game, hand: HandView, best: str) -> str:
    times = f"×{hand.multiplier}"
    if best == Move.DOUBLE:
        return f"your {times} multiplies the second bet too"
    if best == Move.SPLIT:
        return "a multiplier card is worth more as the start of a new hand"
    if best == Move.STAND and game.three_card_bust_pushes:
        return f"a win pays {times}, on any dealer bust too"
    return f"a win pays {times}, so the chance of winning counts for most"


def _in_words(card: Card) -> str:
    return f"{_RANKS.get(card.rank, card.rank)} of {_SUITS[card.suit]}"
