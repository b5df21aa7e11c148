"""Why a bet was settled as it was. The codes are stored, and are part of the API."""

from enum import StrEnum


class Reason(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    HIGHER = "higher"
    DEALER_BUST = "dealer-bust"
    TIE = "tie"
    THREE_CARD_BUST = "three-card-bust"
    LOWER = "lower"
    BUST = "bust"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    DEALER_BLACKJACK = "dealer-blackjack"
    DOUBLE_RETURNED = "double-returned"
    BET_RETURNED = "bet-returned"
    NO_DEALER_BLACKJACK = "no-dealer-blackjack"
    LINE = "line"
    NO_LINE = "no-line"
    SEAT_BUST_PUSH = "seat-bust-push"
    VOID = "void"
