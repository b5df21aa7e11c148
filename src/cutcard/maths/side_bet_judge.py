"""Says which lines of a side bet hold, one aspect of a deal at a time.

A line holds when all its tests pass, so each aspect can be judged apart, by the rule file's own
conditions cut down to the tests of that aspect. Many deals then share each verdict.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache

from cutcard.rules.cards import DECK, Card, read_cards
from cutcard.rules.conditions import Condition, Evidence
from cutcard.rules.side_bets import Looks, SideBet

Cards = tuple[Card, ...]
Lines = int  # A set of a bet's lines, one bit each, so that `&` gives those that pass both aspects.

_HAND_TESTS = ("cards", "includes", "count", "total", "hard_total", "bust", "same_rank", "straight")
_UPCARD_PLACE = {Looks.SEAT_AND_UPCARD: 3, Looks.DEALER_FIRST_TWO: 1, Looks.DEALER_HAND: 1}
_ONE_SUIT, _ONE_COLOUR, _BOTH_COLOURS = map(read_cards, ("As As", "As Ac", "As Ah"))


class Judge:
    def __init__(self, bet: SideBet) -> None:
        self._conditions = [line.when for line in bet.lines]
        self._upcard_place = _UPCARD_PLACE.get(bet.looks_at)
        self.asks_matches = self._asks("upcard_rank_matches", "upcard_exact_matches")
        self._asks_rank_matches = self._asks("upcard_rank_matches")
        self._asks_copies = self._asks("upcard_exact_matches")
        self._upcard = self._aspect("upcard")
        self._hand = self._aspect(*_HAND_TESTS)
        self._matches = self._aspect("upcard_rank_matches", "upcard_exact_matches")
        self._places = {n: self._place(n) for when in self._conditions for n in when.nth}
        self._traits = {card: self._traits_of(card) for card in DECK}

        suits = self._aspect("same_suit", "same_colour")
        self.by_suits = [suits(cards=cards) for cards in (_ONE_SUIT, _ONE_COLOUR, _BOTH_COLOURS)]
        blackjack = self._aspect("dealer_blackjack")
        self.by_blackjack = {has: blackjack(dealer_blackjack=has) for has in (False, True)}

    def by_upcard(self, upcard: Card) -> Lines:
        lines = self._upcard(upcard=upcard)
        return lines & self.by_place(self._upcard_place, upcard) if self._upcard_place else lines

    def by_matches(self, seat_cards: Cards, upcard: Card) -> Lines:
        return self._matches(seat_cards=seat_cards, upcard=upcard)

    def by_place(self, place: int, card: Card) -> Lines:
        """The lines that can still hold once this card is dealt to this place, from 1."""
        lines = _lines(place <= _most_cards(when) for when in self._conditions)
        if place in self._places:
            lines &= self._places[place](cards=(card,) * place)
        return lines

    def by_hand(self, cards: Cards) -> Lines:
        """Of a finished hand, whatever the order of its cards and whether their suits agree."""
        lines = self._hand(cards=cards)
        for place, verdict in self._places.items():
            if place > len(cards):
                lines &= verdict(cards=())
        return lines

    def hand_kinds(self) -> list[Cards]:
        """The deck, in groups that `by_hand` cannot tell apart."""
        return grouped(self._traits.__getitem__)

    def upcard_kinds(self) -> list[Cards]:
        """The deck, in groups that the bet cannot tell apart as up-cards."""
        return grouped(
            lambda card: (
                self._traits[card],
                self.by_upcard(card),
                self._asks_rank_matches and card.rank,
                self._asks_copies and card,
            )
        )

    def card_kinds(self, upcards: Cards) -> list[Cards]:
        """The deck, in groups that are alike beside one kind of up-card, `nth` tests aside."""
        return grouped(
            lambda card: (self._traits[card], card in upcards, self.likeness(card, upcards[0]))
        )

    def parts_of(self, kind: Cards) -> list[Cards]:
        """A kind, in groups that the `nth` tests cannot tell apart either."""
        return grouped(lambda card: tuple(self.by_place(n, card) for n in self._places), kind)

    def asks_about(self, place: int) -> bool:
        return place in self._places

    def likeness(self, card: Card, upcard: Card) -> tuple[bool, bool]:
        """Whether a card matches the up-card, in each way that some line asks about."""
        same_rank = self._asks_rank_matches and card.rank == upcard.rank
        return same_rank, self._asks_copies and card == upcard

    def _traits_of(self, card: Card) -> Hashable:
        """All that the tests of a whole hand can see of a card."""
        traits: list[object] = [card.points, self._asks("same_rank", "straight") and card.rank]
        for when in self._conditions:
            traits += map(card.startswith, (*(when.cards or ()), *(when.includes or ())))
        return tuple(traits)

    def _asks(self, *tests: str) -> bool:
        return any(getattr(when, test) is not None for when in self._conditions for test in tests)

    def _aspect(self, *tests: str) -> Callable[..., Lines]:
        return _verdict(
            Condition().model_copy(update={test: getattr(when, test) for test in tests})
            for when in self._conditions
        )

    def _place(self, place: int) -> Callable[..., Lines]:
        nths = ({place: when.nth[place]} if place in when.nth else {} for when in self._conditions)
        return _verdict(Condition().model_copy(update={"nth": nth}) for nth in nths)


def grouped(trait: Callable[[Card], Hashable], cards: Cards = DECK) -> list[Cards]:
    groups = defaultdict(list)
    for card in cards:
        groups[trait(card)].append(card)
    return [tuple(group) for group in groups.values()]


def _verdict(conditions: Iterable[Condition]) -> Callable[..., Lines]:
    """A function from the evidence that these conditions read to the lines that it satisfies."""
    distinct: dict[str, tuple[Condition, Lines]] = {}
    for index, when in enumerate(conditions):
        _, lines = distinct.get(repr(when), (when, 0))
        distinct[repr(when)] = when, lines | 1 << index

    @cache
    def verdict(
        cards: Cards = (),
        seat_cards: Cards = (),
        upcard: Card = DECK[0],
        dealer_blackjack: bool = False,
    ) -> Lines:
        evidence = Evidence(cards, seat_cards, upcard, dealer_blackjack)
        return sum(lines for when, lines in distinct.values() if when.holds(evidence))

    return verdict


def _lines(passes: Iterable[bool]) -> Lines:
    return sum(passed << index for index, passed in enumerate(passes))


def _most_cards(when: Condition) -> int:
    if when.cards:
        return len(when.cards)
    return when.count.max if when.count else len(DECK)
