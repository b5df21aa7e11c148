"""What insurance returns from a fresh shoe."""

from typing import NamedTuple

from cutcard.maths.side_bets.analysis import LineOdds, Returns
from cutcard.rules.game import Game


class InsuranceOdds(NamedTuple):
    offered: float  # The chance of an ace up.
    returns: Returns  # Taken whatever the seat holds.
    by_tens: dict[int, Returns]  # By the ten-value cards among the seat's two.


def analyse_insurance(game: Game) -> InsuranceOdds | None:
    """None where it is never offered."""
    odds, aces = game.insurance, game.decks * sum(card.is_ace for card in game.deck)
    if not (odds and aces):
        return None
    tens = game.decks * sum(card.points == 10 for card in game.deck)

    def returns(tens_seen: int, seen: int) -> Returns:
        chance = (tens - tens_seen) / (game.shoe_size - seen)
        return Returns((LineOdds("Dealer blackjack", odds, chance),))

    by_tens = {held: returns(held, seen=3) for held in range(3 if tens else 1)}
    return InsuranceOdds(aces / game.shoe_size, returns(0, seen=1), by_tens)
