"""Says which lines of a side bet hold, one aspect of a deal at a time.

A line has one case, or one for each of its `any_of`. A case holds when all its tests pass, so each
aspect can be matched apart, by those of the rule file's own tests that read it. Many deals then
share each verdict.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from functools import cache
from typing import Any, Self

from cutcard.rules.cards import DECK, SUITS, Card
from cutcard.rules.conditions import CardTests, Case, Evidence, Tests, passes
from cutcard.rules.odds import LOSE, Odds
from cutcard.rules.side_bets import PLAY_TESTS, Looks, SideBet

Cards = tuple[Card, ...]
Lines = int  # A set of a bet's cases, one bit each, so that `&` gives those that pass both aspects.

# What the suits of some cards can be, each without those before it: one suit, one colour, any.
SUIT_PILES = (*SUITS, "hd", "sc", SUITS)

_SUIT_TESTS = {"same_suit", "same_colour", "suit", "colour"}
_MATCH_TESTS = {"upcard_rank_matches", "upcard_exact_matches"}
_OTHER_CARDS = {"upcard", "dealer_blackjack", "seat", *_MATCH_TESTS, *PLAY_TESTS}
_HAND_TESTS = Tests.model_fields.keys() - {"nth", "last", *_SUIT_TESTS, *_OTHER_CARDS}
_NAMING_TESTS = {"cards", "includes", "how_many"}
_RANK_TESTS = ("same_rank", "straight", "pairs", "of_a_kind")
_UPCARD_PLACE = {
    Looks.SEAT_AND_UPCARD: 3,
    Looks.SEAT_AND_DEALER: 3,
    Looks.DEALER_FIRST_TWO: 1,
    Looks.DEALER_HAND: 1,
    Looks.UPCARD: 1,
}

_Asked = list[tuple[str, Any]]  # Tests, and what each wants.


class LineMatcher:
    """A bet on the up-card alone is dealt as one on the dealer's first two cards, and has all its
    tests of the cards made by `by_upcard`.
    """

    def __init__(self, bet: SideBet, deck: Cards = DECK) -> None:
        self.deck = deck
        self.line_of_case = [n for n, line in enumerate(bet.lines) for _ in line.when.cases]
        cases = [case for line in bet.lines for case in line.when.cases]
        self._bet, self._upcard_place = bet, _UPCARD_PLACE.get(bet.looks_at)
        self._asked = [[each for tests in case for each in tests.given.items()] for case in cases]
        self._upcard = self._aspect("upcard")
        if bet.looks_at is Looks.UPCARD:
            self._upcard = self._aspect("upcard", "nth", *_HAND_TESTS, *_SUIT_TESTS)
            self._asked = [[t for t in asked if t[0] in _OTHER_CARDS] for asked in self._asked]
            cases = [() for _ in cases]

        self.asks_last, self.asks_seat = self._asks("last"), self._asks("seat", *_MATCH_TESTS)
        self.asks_hand = self._asks(*_HAND_TESTS)
        self._asks_rank_matches = self._asks("upcard_rank_matches")
        self._asks_copies = self._asks("upcard_exact_matches")
        self._hand, self._last = self._aspect(*_HAND_TESTS), self._aspect("last")
        self._matches, self._seat = self._aspect(*_MATCH_TESTS), self._aspect("seat")
        self._play = self._aspect(*PLAY_TESTS)
        self._most_cards = list(map(_most_cards, cases))
        self._places = {n: self._place(n) for case in cases for tests in case for n in tests.nth}
        named = {cards for case in cases for tests in case for cards in tests.named_cards}
        ranks = self._asks(*_RANK_TESTS)
        self._traits: dict[Card, Hashable] = {
            card: (card.points, ranks and card.rank, *(card in each for each in named))
            for card in deck
        }
        self._as_seat_card = {card: kind[0] for kind in self._seat_kinds() for card in kind}

        suits = self._aspect(*_SUIT_TESTS)
        self.by_suits = [suits(cards=tuple(Card(f"A{s}") for s in pile)) for pile in SUIT_PILES]
        blackjack = self._aspect("dealer_blackjack")
        self.by_blackjack = {has: blackjack(dealer_blackjack=has) for has in (False, True)}

    def with_seat_apart(self) -> Self | None:
        """One whose kinds leave out what only the `seat` test tells apart, for `SeatPairDeals`.

        None unless the dealer draws, and any card of a kind will do for the dealer's hand.
        """
        if self._bet.looks_at is not Looks.DEALER_HAND or self._asks(*_SUIT_TESTS):
            return None
        apart = copy(self)
        apart._as_seat_card = dict.fromkeys(self.deck, self.deck[0])
        apart._traits = {card: part for part in self.hand_parts() for card in part}
        return apart if len(apart.upcard_kinds()) < len(self.upcard_kinds()) else None

    def lines_of(self, cases: Lines) -> int:
        """The bet's own lines that have any of these cases, one bit each."""
        return sum({1 << line for n, line in enumerate(self.line_of_case) if cases >> n & 1})

    def odds_of(self, cases: Lines) -> Odds:
        """What is paid where just these cases hold."""
        held, bet = self.lines_of(cases), self._bet
        odds = (line.odds(bet.paytable) for n, line in enumerate(bet.lines) if held >> n & 1)
        return max(odds, default=LOSE)

    def by_upcard(self, upcard: Card) -> Lines:
        lines = self._upcard(cards=(upcard,), upcard=upcard)
        return lines & self.by_place(self._upcard_place, upcard) if self._upcard_place else lines

    def by_seat(self, seat_cards: Cards, upcard: Card) -> Lines:
        return self.by_matches(seat_cards, upcard) & self.by_seat_alone(seat_cards)

    def by_matches(self, seat_cards: Cards, upcard: Card) -> Lines:
        return self._matches(seat_cards=seat_cards, upcard=upcard)

    def by_seat_alone(self, seat_cards: Cards) -> Lines:
        return self._seat(seat_cards=tuple(sorted(seat_cards)))

    def by_place(self, place: int, card: Card) -> Lines:
        """The lines that can still hold once this card is dealt to this place, from 1."""
        lines = _lines(place <= most for most in self._most_cards)
        if place in self._places:
            lines &= self._places[place](cards=(card,) * place)
        return lines

    def by_last(self, card: Card) -> Lines:
        """Of the card that ends the dealer's hand."""
        return self._last(cards=(card,))

    def by_play(self, free_stakes: int, main_bet: str | None) -> Lines:
        """Of a seat that was given so many, and whose main bet ended in a win, push or lose."""
        return self._play(free_stakes=free_stakes, main_bet=main_bet)

    def by_hand(self, cards: Cards, split: bool = False) -> Lines:
        """Of a finished hand, whatever the order of its cards and whether their suits agree."""
        return self._hand(cards=cards, split=split) & self.by_size(len(cards))

    def by_size(self, size: int) -> Lines:
        """The lines that ask about no later place."""
        lines = -1
        for place, verdict in self._places.items():
            if place > size:
                lines &= verdict(cards=())
        return lines

    def hand_aspects(self) -> Iterator[tuple[list[Cards], Callable[[Cards], Lines]]]:
        """The tests of a hand in any order, in small groups: the kinds of card that each tells
        apart, and its verdict.
        """
        yield self.grouped(lambda card: card.rank), self._aspect(*_HAND_TESTS - _NAMING_TESTS)
        yield self.grouped(lambda card: card.suit), self._aspect(*_SUIT_TESTS)
        for case, asked in enumerate(self._asked):
            for test, wanted in _naming(asked):
                alone = ([(test, wanted)] * (n == case) for n in range(len(self._asked)))
                yield _kinds_named(test, wanted, self.deck), _verdict(alone)

    def place_after(self, place: int) -> int:
        """The next to be dealt to, once the up-card is out."""
        return place + 1 + (place + 1 == self._upcard_place)

    def joined(self, cards: Cards, card: Card) -> Cards:
        """Sorted, so that equal hands merge; but a hole card stays behind the seat's two."""
        is_hole_card = len(cards) == 2 and self._bet.looks_at is Looks.SEAT_AND_DEALER
        return (*cards, card) if is_hole_card else tuple(sorted((*cards, card)))

    def grouped(self, trait: Callable[[Card], Hashable]) -> list[Cards]:
        return grouped(trait, self.deck)

    @property
    def goes_by_values(self) -> bool:
        """Whether it sees no suit, no order of the cards, and no difference between tens."""
        values = {card.points for card in self.deck}
        return len(self.upcard_kinds()) == len(values) and not self._asks(
            "nth", "last", *_SUIT_TESTS
        )

    def hand_kinds(self) -> list[Cards]:
        """The deck, in groups that `by_hand` cannot tell apart."""
        return self.grouped(self._traits.__getitem__)

    def hand_parts(self) -> list[Cards]:
        return [part for kind in self.hand_kinds() for part in self.parts_of(kind)]

    def upcard_kinds(self) -> list[Cards]:
        """The deck, in groups that the bet cannot tell apart as up-cards."""
        return self.grouped(
            lambda card: (
                self._traits[card],
                self._as_seat_card[card],
                self.by_upcard(card),
                self._asks_rank_matches and card.rank,
                self._asks_copies and card,
            )
        )

    def card_kinds(self, upcards: Cards) -> list[Cards]:
        """The deck, in groups that are alike beside one kind of up-card, their places aside."""
        return self.grouped(
            lambda card: (self._traits[card], card in upcards, self.likeness(card, upcards[0]))
        )

    def parts_of(self, kind: Cards) -> list[Cards]:
        """A kind, in groups that the `nth` and `last` tests cannot tell apart either."""
        return grouped(
            lambda card: (self.by_last(card), *(self.by_place(n, card) for n in self._places)), kind
        )

    def asks_about(self, place: int) -> bool:
        return place in self._places

    def likeness(self, card: Card, upcard: Card) -> Hashable:
        """All that `by_seat` can see of one of the seat's cards."""
        same_rank = self._asks_rank_matches and card.rank == upcard.rank
        return same_rank, self._asks_copies and card == upcard, self._as_seat_card[card]

    def _seat_kinds(self) -> list[Cards]:
        if not self._asks("seat"):
            return [self.deck]
        return self.grouped(lambda card: tuple(self.by_seat_alone((card, c)) for c in self.deck))

    def _asks(self, *tests: str) -> bool:
        return any(test in tests for asked in self._asked for test, _ in asked)

    def _aspect(self, *tests: str) -> Callable[..., Lines]:
        return _verdict([each for each in asked if each[0] in tests] for asked in self._asked)

    def _place(self, place: int) -> Callable[..., Lines]:
        return _verdict(
            [(test, {place: nth[place]}) for test, nth in asked if test == "nth" and place in nth]
            for asked in self._asked
        )


def grouped(trait: Callable[[Card], Hashable], cards: Cards) -> list[Cards]:
    groups = defaultdict(list)
    for card in cards:
        groups[trait(card)].append(card)
    return [tuple(group) for group in groups.values()]


def _naming(asked: _Asked) -> Iterator[tuple[str, Any]]:
    """The tests that name cards, none of them naming more groups than a hand has cards."""
    for test, wanted in asked:
        if test == "how_many":
            yield from ((test, {cards: number}) for cards, number in wanted.items())
        elif test in _NAMING_TESTS:
            yield test, wanted


def _kinds_named(test: str, wanted: Any, deck: Cards) -> list[Cards]:
    named = CardTests.model_construct(**{test: wanted}).named_cards
    return grouped(lambda card: tuple(card in each for each in named), deck)


def _verdict(cases: Iterable[_Asked]) -> Callable[..., Lines]:
    """A function from the evidence that these tests read to the cases that it satisfies."""
    everything, distinct = 0, dict[str, tuple[str, Any, Lines]]()
    for index, asked in enumerate(cases):
        everything |= 1 << index
        for test, wanted in asked:
            *_, lines = distinct.get(f"{test} {wanted!r}", (0,))
            distinct[f"{test} {wanted!r}"] = test, wanted, lines | 1 << index

    @cache
    def verdict(
        cards: Cards = (),
        seat_cards: Cards = (),
        upcard: Card = DECK[0],
        dealer_blackjack: bool = False,
        **more: Any,
    ) -> Lines:
        evidence = Evidence(cards, seat_cards, upcard, dealer_blackjack, **more)
        holding = everything
        for test, wanted, lines in distinct.values():
            if holding & lines and not passes(test, wanted, evidence):
                holding &= ~lines
        return holding

    return verdict


def _lines(passing: Iterable[bool]) -> Lines:
    return sum(passed << index for index, passed in enumerate(passing))


def _most_cards(case: Case) -> int:
    limits = [len(tests.cards) for tests in case if tests.cards]
    limits += [tests.count.max for tests in case if tests.count]
    return min(limits + [2 for tests in case if tests.blackjack], default=len(DECK))
