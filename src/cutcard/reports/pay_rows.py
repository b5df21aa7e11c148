"""The main bet's pay table, as it is posted at the table and in the floor pack."""

from collections.abc import Sequence
from typing import NamedTuple

from cutcard.rules.cards import Card
from cutcard.rules.game import Game
from cutcard.rules.main_bet.wording import WordedLine, blackjack_odds, special_lines, tie_odds
from cutcard.rules.odds import EVEN_MONEY, Odds


class Row(NamedTuple):
    name: str
    odds: Odds
    detail: str = ""
    upcards: Sequence[Card] = ()  # If any are given, it is posted only under those.


def main_rows(game: Game) -> list[Row]:
    """All that the main bet pays."""
    lines = [Row(line.name, line.odds, _detail(line)) for line in special_lines(game)]
    is_sure = any(
        line.against_blackjack for line in game.main_lines if line.when.given == {"blackjack": True}
    )
    return [
        Row("Blackjack", blackjack_odds(game), "Even against the dealer's" * is_sure),
        *lines,
        Row("Any other win", EVEN_MONEY),
        *([Row("Insurance", game.insurance)] if game.insurance else []),
        Row("A tie", tie_odds(game)),
    ]


def _detail(line: WordedLine) -> str:
    detail = "; ".join(filter(None, (line.hand, "at once" * line.at_once, line.proviso)))
    return detail[0].upper() + detail[1:]
