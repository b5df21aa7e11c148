"""A player's hand as the rules judge it."""

from typing import NamedTuple, Self

from cutcard.rules.cards import Card, is_two_card_21
from cutcard.rules.conditions import Evidence


class Stake(NamedTuple):
    """What rides on a hand, in opening bets, and how it came to."""

    cash: int = 1
    free: int = 0
    doubles: int = 0
    split: bool = False
    split_aces: bool = False
    bet: int = 1  # The cash that it had before any double.
    opening: bool = True  # It carries the seat's opening bet, which stays with the first hand.

    @property
    def whole(self) -> int:
        return self.cash + self.free

    @property
    def tested(self) -> tuple[bool, bool, bool]:
        """All that a condition can ask of it, in the order of `Evidence`."""
        return self.split, self.split_aces, self.doubles > 0

    def doubled(self, is_free: bool) -> Self:
        cash, free = (0, self.whole) if is_free else (self.whole, 0)
        return self._replace(cash=self.cash + cash, free=self.free + free, doubles=self.doubles + 1)

    def parted(self, is_free: bool, of_aces: bool) -> tuple[Self, Self]:
        """After a split: that of the first hand, and that of the new one."""
        kept, cash = self._replace(split=True, split_aces=of_aces), int(not is_free)
        return kept, kept._replace(cash=cash, free=1 - cash, bet=cash, opening=False)


class Holding(NamedTuple):
    cards: tuple[Card, ...]
    stake: Stake
    upcard: Card
    multiplied: bool = False

    def evidence(self, dealer: tuple[Card, ...] = ()) -> Evidence:
        cards, stake, upcard, multiplied = self
        blackjack = is_two_card_21(dealer)
        return Evidence(cards, (), upcard, blackjack, *stake.tested, multiplied, dealer)
