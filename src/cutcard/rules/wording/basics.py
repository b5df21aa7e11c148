"""What every table of blackjack takes for granted, in words."""

from collections.abc import Iterator

from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.moves import offers_play_on

BASICS = (
    "The aim is to finish nearer to 21 than the dealer, without going over.",
    "An ace is worth 1 or 11, a court card 10, and any other card its number. A hand is soft while "
    "an ace in it is worth 11.",
    "A blackjack is 21 in two cards, unless it comes after a split. It ranks above any other 21.",
)


def move_name(move: str) -> str:
    return move.replace("-", " ").capitalize()


def moves(game: Game) -> Iterator[tuple[Move, str]]:
    """Each that the table has, and what it does."""
    yield Move.HIT, "Take another card."
    yield Move.STAND, "Keep the hand as it is."
    if game.double_on != "none":
        yield Move.DOUBLE, "Bet as much again, for exactly one more card."
    if game.max_split_hands > 1:
        yield Move.SPLIT, "Bet as much again, and play a pair as two hands."
    if game.rescue:
        yield Move.RESCUE, "Give up a doubled hand, and half its stake."
    if game.surrender != "none":
        yield Move.SURRENDER, "Give up the hand, and half its bet."
    if offers_play_on(game):
        yield Move.PLAY_ON, "Turn down the surrender that is offered before the peek."


def on_top_rule(game: Game) -> str:
    added = "Doubles, splits and insurance" if game.insurance else "Doubles and splits"
    return (
        f"{added} come on top of the limits. Every stake is a multiple of its step, so that no "
        "payout is ever rounded."
    )
