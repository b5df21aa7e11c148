"""All that the coach is told. It is made from players' views, which have no hidden card."""

from collections import Counter
from dataclasses import dataclass

from cutcard.engine.events import CardDealt, DealerCardDealt, HandSplit, Peeked, Staked
from cutcard.engine.view import HandView, View
from cutcard.rules.cards import DECK, Card
from cutcard.rules.game import MAIN, Game


def face_up(view: View) -> tuple[Card, ...]:
    return (*view.dealer.cards, *(card for hand in view.hands for card in hand.cards))


@dataclass(frozen=True, slots=True)
class Observation:
    view: View
    discards: tuple[Card, ...] = ()  # Those of earlier rounds from the same shoe.

    @property
    def upcard(self) -> Card:
        return self.view.dealer.cards[0]

    @property
    def peeked(self) -> bool:
        return Peeked() in self.view.events

    @property
    def seen(self) -> tuple[Card, ...]:
        return (*self.discards, *face_up(self.view))

    def unseen(self, game: Game) -> Counter[Card]:
        """The hole card and what is left in the shoe."""
        return Counter(DECK * game.decks) - Counter(self.seen)

    def reshuffled(self, game: Game) -> Counter[Card]:
        """What is unseen of the discards, once the opening deal has run into them."""
        dealt = (e.card for e in self.view.events if isinstance(e, CardDealt | DealerCardDealt))
        return Counter(self.discards) - Counter(list(dealt)[game.shoe_size - len(self.discards) :])

    def hands_of(self, seat: int) -> list[HandView]:
        return [hand for hand in self.view.hands if hand.seat == seat]

    def main_bet(self, seat: int) -> int:
        return next(bet.amount for bet in self.view.bets if (bet.seat, bet.bet) == (seat, MAIN))

    def has_golden_chip(self, seat: int) -> bool:
        stakes = (event for event in self.view.events if isinstance(event, Staked))
        return any(staked.golden_chip and staked.seat == seat for staked in stakes)

    def first_two_cards(self, seat: int) -> tuple[Card, ...]:
        dealt = (event for event in self.view.events if isinstance(event, CardDealt))
        return tuple(event.card for event in dealt if event.seat == seat)[:2]

    def split_from(self, hand: HandView) -> Card | None:
        """The other card of the pair that this hand last came out of."""
        hands: list[list[Card]] = [[]]
        partners: list[Card | None] = [None]
        for event in self.view.events:
            if isinstance(event, CardDealt) and event.seat == hand.seat:
                hands[event.hand].append(event.card)
            elif isinstance(event, HandSplit) and event.seat == hand.seat:
                first, second = hands[event.hand]
                hands[event.hand : event.hand + 1] = [first], [second]
                partners[event.hand : event.hand + 1] = second, first
        return partners[hand.hand]
