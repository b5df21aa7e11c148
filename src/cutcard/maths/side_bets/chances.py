"""The exact chance of each set of a side bet's lines, by the up-card."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from cutcard.maths.side_bets.deals import deal_all
from cutcard.maths.side_bets.four_cards import four_card_chances
from cutcard.maths.side_bets.fresh_shoe import FreshDeals, SeatPairDeals
from cutcard.maths.side_bets.line_matcher import LineMatcher, Lines
from cutcard.rules.cards import RANKS
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet

Chances = dict[Lines, Fraction]  # Of each set of lines being just those that hold, bar the empty.


class UpcardChances(NamedTuple):
    """Out of all deals, the chances of those with one value of up-card and the bet open."""

    open: Fraction
    lines: Chances


def chances_by_upcard(game: Game, bet: SideBet) -> dict[str, UpcardChances]:
    matcher = LineMatcher(bet)
    if bet.looks_at is Looks.SEAT_AND_DEALER:  # Never placed with the up-card in sight.
        return {"any": UpcardChances(Fraction(1), four_card_chances(matcher, game.decks))}
    counter: type[FreshDeals] = FreshDeals
    if apart := matcher.with_seat_apart():
        matcher, counter = apart, SeatPairDeals
    kinds = [counter(game, bet, matcher, upcards) for upcards in matcher.upcard_kinds()]
    deal_all(kinds)

    opens: defaultdict[str, Fraction] = defaultdict(Fraction)
    chances: defaultdict[str, Chances] = defaultdict(lambda: defaultdict(Fraction))
    for deals in sorted(kinds, key=lambda deals: deals.upcard.points):
        value = RANKS[deals.upcard.points - 1]
        opens[value] += deals.chance_open()
        for lines, chance in deals.chances():
            chances[value][matcher.lines_of(lines)] += chance
    return {value: UpcardChances(open_, chances[value]) for value, open_ in opens.items()}
