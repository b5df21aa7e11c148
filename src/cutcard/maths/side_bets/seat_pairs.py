"""For a bet on the dealer's hand that asks more of the seat's cards, such as that they be suited.

To deal the dealer every card that the seat tells apart would make millions of hands. But the
dealer's cards are any of their kinds alike, so each pair for the seat is as likely to be left as
any other pair of the same two kinds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm

from cutcard.maths.side_bets.deals import Deals
from cutcard.maths.side_bets.line_matcher import Cards, Lines
from cutcard.rules.cards import DECK, Card

_Kinds = tuple[Card, Card]


class SeatApart(Deals):
    """Its matcher comes from `LineMatcher.with_seat_apart`."""

    def chances(self) -> Iterator[tuple[Lines, Fraction]]:
        return ((lines, chance / self._whole) for lines, chance in super().chances())

    def _seat_ways(self, dealt: Cards) -> Iterator[tuple[Lines, int]]:
        left = self._left(list(self._kinds.values()), dealt)
        for allowed, shares in self._shares.items():
            pairs = (share * left[a] * (left[b] - (a == b)) for (a, b), share in shares.items())
            yield allowed, sum(pairs)

    @cached_property
    def _shares(self) -> dict[Lines, Counter[_Kinds]]:
        """How many in `_whole` of the pairs of each two kinds allow just these lines."""
        decks = self._game.decks
        kind_of = {card: first for first, kind in self._kinds.items() for card in kind}
        shares: dict[Lines, Counter[_Kinds]] = defaultdict(Counter)
        for first, second in product(DECK, repeat=2):
            allowed = self._matcher.by_seat((first, second), self.upcard)
            if allowed and (ways := decks * (decks - (first == second))):
                kinds = kind_of[first], kind_of[second]
                shares[allowed][kinds] += ways * self._whole // self._pairs[kinds]
        return shares

    @cached_property
    def _whole(self) -> int:
        """Shares are parts of this, since whole numbers add up far sooner than fractions."""
        return lcm(*filter(None, self._pairs.values()))

    @cached_property
    def _pairs(self) -> dict[_Kinds, int]:
        """In a full shoe."""
        full = self._left(list(self._kinds.values()), ())
        return {(a, b): full[a] * (full[b] - (a == b)) for a, b in product(full, repeat=2)}
