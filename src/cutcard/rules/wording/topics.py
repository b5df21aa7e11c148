"""What a sentence is about, so that it can be cited whatever its number is in a given game."""

from enum import StrEnum, auto


class Topic(StrEnum):
    GENERAL = auto()  # Nothing cites it.

    # Any bet.
    PLACING = auto()
    NEEDS_MAIN_BET = auto()
    LIMITS = auto()
    PAYS = auto()

    # The main bet.
    INSURANCE = auto()
    DEALER_BLACKJACK = auto()
    HIT = auto()  # These seven are also the names of moves.
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    RESCUE = auto()
    SURRENDER = auto()
    PLAY_ON = "play-on"
    BUST = auto()
    DEALER_DRAWS = auto()
    PLAYS_OUT = auto()
    LINE = auto()
    REVEAL = auto()
    MULTIPLIER = auto()

    # A side bet.
    CAP = auto()
    FINAL = auto()
    LAST_CALL = auto()
    TOO_LATE = auto()
    SETTLED_SEAT = auto()
    WINS = auto()
    BEST_LINE = auto()
    SETTLED_WHEN = auto()
    SEAT_OUT = auto()
    PUSH = auto()

    # The dealer's procedure.
    HOUSE_SHUFFLE = auto()
    CHECK_BETS = auto()
    DEAL = auto()
    SETTLE_EARLY = auto()
    OFFER_SURRENDER = auto()
    OFFER_INSURANCE = auto()
    PEEK = auto()
    PLAY_HANDS = auto()
    SETTLE_AT_ONCE = auto()
    LEAVE_BET = auto()
    SIDEWAYS = auto()
    ACCEPT_BET = auto()
    CALL = auto()
    SHOW_HOLE_CARD = auto()
    UPCARD_PLACE = auto()
    DRAW = auto()
    SETTLE_ORDER = auto()
    HOUSE_IRREGULARITY = auto()


Sentence = tuple[Topic, str]
