"""Which character a game's table has. It follows from the rules, so any rule file gets one."""

from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks


def look_of(game: Game) -> str:
    """One of the looks in static/css/looks.css."""
    if game.multipliers:
        return "neon"
    if game.after_deal_bets:
        return "marquee"
    if any(bet.looks_at is Looks.DEALER_HAND for bet in game.side_bets.values()):
        return "deco"
    return "club"
