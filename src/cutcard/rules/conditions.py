"""The condition language: a closed set of tests on a few cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from cutcard.rules.cards import RANKS, Card, hard_total, is_bust, is_two_card_21, total, words
from cutcard.rules.patterns import Patterns, PatternsKey, cards_like, covers
from cutcard.rules.section import Flag, Mistake, Section, whole

MAX_CASES = 60  # Of a whole bet: the simulator gives each a bit of one word.
# What pay tables call these tests. The nearest spelling would often be the wrong one.
BETTER_KEYS = {
    "suited": "same_suit",
    "flush": "same_suit",
    "pair": "same_rank, or pairs = 1 among three cards or more",
    "rank": 'cards = "7 7" for all of the cards, or includes = "7" for any',
}


class Evidence(NamedTuple):
    """All that a line may be judged on."""

    cards: tuple[Card, ...]  # Those that the bet looks at.
    seat_cards: tuple[Card, ...]  # The seat's first two; none for a bet that has no seat.
    upcard: Card
    dealer_blackjack: bool
    split: bool = False
    split_aces: bool = False
    doubled: bool = False
    multiplied: bool = False  # The hand holds a multiplier card.
    dealer: tuple[Card, ...] = ()  # The finished hand; none for a hand that does not wait for it.
    free_stakes: int = 0  # That the seat was given.
    main_bet: Literal["win", "push", "lose"] | None = None  # Of all the seat's hands together.

    @property
    def is_blackjack(self) -> bool:
        return is_two_card_21(self.cards) and not self.split

    @property
    def result(self) -> Literal["win", "tie", "lose"] | None:
        """Of the ordinary comparison of these cards with the dealer's."""
        if not self.dealer:
            return None
        ours = total(self.cards).points, self.is_blackjack
        theirs = 0 if is_bust(self.dealer) else total(self.dealer).points, self.dealer_blackjack
        return "win" if ours > theirs else "tie" if ours == theirs else "lose"


class Span(Section):
    """A whole number, or a range of them that is open where an end is left out."""

    min: Annotated[int, whole(0, 99)] = 0
    max: Annotated[int, whole(0, 99)] = 99

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"min {self.min} is above max {self.max}; swap them")
        return self

    def __contains__(self, number: int) -> bool:
        return self.min <= number <= self.max


def _span_of_one(value: Any) -> Any:
    return {"min": value, "max": value} if type(value) is int else value


Number = Annotated[
    Span | None,
    BeforeValidator(_span_of_one),
    Field(description="a whole number, or a range such as { min = 14 } or { min = 3, max = 5 }"),
]
YesOrNo = Annotated[Flag | None, Field(description="true or false")]


class CardTests(Section):
    """Those that need only some cards, in any order. They hold when every one given passes."""

    better_keys: ClassVar[dict[str, str]] = BETTER_KEYS | {
        "dealer_bust": 'bust, with looks_at = "dealer-hand"',
        "dealer_total": 'total, with looks_at = "dealer-hand"',
    }

    cards: Patterns | None = None
    includes: Patterns | None = None
    how_many: Annotated[
        dict[PatternsKey, Annotated[Span, BeforeValidator(_span_of_one)]],
        Field(max_length=52, description="cards and their number, such as { 7 = 1, red = 2 }"),
    ] = {}
    total: Number = None
    hard_total: Number = None
    soft: YesOrNo = None
    blackjack: YesOrNo = None
    same_rank: YesOrNo = None
    same_value: YesOrNo = None
    same_suit: YesOrNo = None
    same_colour: YesOrNo = None
    suit: Literal["spades", "hearts", "diamonds", "clubs"] | None = None
    colour: Literal["red", "black"] | None = None
    straight: YesOrNo = None
    pairs: Number = None
    of_a_kind: Number = None

    @model_validator(mode="before")
    @classmethod
    def _check_wording(cls, given: Any) -> Any:
        for key, better in cls.better_keys.items():
            if isinstance(given, dict) and key in given:
                raise Mistake((key,), f"unknown key; use {better}")
        return given

    @cached_property
    def given(self) -> dict[str, Any]:
        """The tests that are made, and what each wants."""
        wanted = {test: getattr(self, test) for test in type(self).model_fields}
        return {test: value for test, value in wanted.items() if value not in (None, {}, ())}

    def holds(self, evidence: Evidence) -> bool:
        for test, wanted in self.given.items():  # noqa: SIM110 (`all` takes twice as long)
            if not passes(test, wanted, evidence):
                return False
        return True

    @property
    def named_cards(self) -> list[frozenset[Card]]:
        """Each group of cards that it tells from the rest, wherever they lie."""
        named = [cards_like(each) for each in (*(self.cards or ()), *(self.includes or ()))]
        return named + [cards_like(*words(key)) for key in self.how_many]

    @cached_property
    def cases(self) -> list[tuple[Self, ...]]:
        """The ways for it to hold: in each, all of the tests do."""
        shared = self.model_copy(update={"any_of": ()})  # `==` would never end if it held itself.
        return [(shared, one) for one in self.given.get("any_of", ())] or [(shared,)]

    def asks(self, *tests: str) -> bool:
        return any(test in each.given for case in self.cases for each in case for test in tests)


class Tests(CardTests):
    count: Number = None
    bust: YesOrNo = None
    nth: Annotated[
        dict[Annotated[int, Field(ge=1, le=21)], Patterns],
        Field(description='places from 1 and what lies there, such as { 3 = "T J Q K" }'),
    ] = {}
    last: Patterns | None = None
    upcard: Patterns | None = None
    upcard_rank_matches: Number = None
    upcard_exact_matches: Number = None
    dealer_blackjack: YesOrNo = None
    seat: Annotated[CardTests | None, Field(description="tests such as { total = 20 }")] = None
    free_stakes: Number = None
    main_bet: Literal["win", "push", "lose"] | None = None


Case = tuple[Tests, ...]  # One way for a line to hold: all of these do.


ANY_OF = Field(max_length=MAX_CASES, description="a list such as [{ total = 11 }, { soft = true }]")


class Condition(Tests):
    any_of: Annotated[tuple[Tests, ...], ANY_OF] = ()

    @property
    def upcards(self) -> list[Card]:
        """Those that `upcard` lets through; none if it is not given."""
        return sorted(cards_like(*self.upcard or ()))


def passes(test: str, wanted: Any, evidence: Evidence) -> bool:
    if measure := _MEASURES.get(test):
        found = measure(evidence)
        return found in wanted if type(wanted) is Span else bool(found == wanted)
    return _CHECKS[test](wanted, evidence)


def _agree(features: Iterable[object]) -> bool:
    return len(set(features)) == 1


def _copies_of_ranks(cards: Sequence[Card]) -> Iterable[int]:
    return Counter(card.rank for card in cards).values()


def _is_straight(cards: Sequence[Card]) -> bool:
    ace_low = "".join(sorted((card.rank for card in cards), key=RANKS.index))
    ace_high = ace_low[1:] + "A" if ace_low.startswith("A") else ace_low
    return ace_low in RANKS or (RANKS[1:] + "A").endswith(ace_high)


def _in_their_places(nth: Mapping[int, tuple[str, ...]], cards: Sequence[Card]) -> bool:
    return all(n <= len(cards) and cards[n - 1] in cards_like(*each) for n, each in nth.items())


def _in_their_numbers(how_many: Mapping[str, Span], cards: Sequence[Card]) -> bool:
    kinds = ((cards_like(*words(key)), number) for key, number in how_many.items())
    return all(sum(card in kind for card in cards) in number for kind, number in kinds)


def _of_seat(evidence: Evidence) -> Evidence:
    return Evidence(evidence.seat_cards, evidence.seat_cards, evidence.upcard, False)


def _of_dealer(evidence: Evidence) -> Evidence:
    return Evidence(evidence.dealer, (), evidence.upcard, evidence.dealer_blackjack)


# Tests that compare a number, or a yes or no, with what they want.
_MEASURES: dict[str, Callable[[Evidence], int]] = {
    "count": lambda e: len(e.cards),
    "total": lambda e: total(e.cards).points,
    "hard_total": lambda e: hard_total(e.cards),
    "soft": lambda e: total(e.cards).soft,
    "blackjack": lambda e: e.is_blackjack,
    "bust": lambda e: is_bust(e.cards),
    "same_rank": lambda e: _agree(card.rank for card in e.cards),
    "same_value": lambda e: _agree(card.points for card in e.cards),
    "same_suit": lambda e: _agree(card.suit for card in e.cards),
    "same_colour": lambda e: _agree(card.is_red for card in e.cards),
    "straight": lambda e: _is_straight(e.cards),
    "pairs": lambda e: sum(copies > 1 for copies in _copies_of_ranks(e.cards)),
    "of_a_kind": lambda e: max(_copies_of_ranks(e.cards), default=0),
    "upcard_rank_matches": lambda e: sum(card.rank == e.upcard.rank for card in e.seat_cards),
    "upcard_exact_matches": lambda e: e.seat_cards.count(e.upcard),
    "dealer_blackjack": lambda e: e.dealer_blackjack,
    "split": lambda e: e.split,
    "split_aces": lambda e: e.split_aces,
    "doubled": lambda e: e.doubled,
    "multiplied": lambda e: e.multiplied,
    "free_stakes": lambda e: e.free_stakes,
}
_CHECKS: dict[str, Callable[[Any, Evidence], bool]] = {
    "cards": lambda wanted, e: len(e.cards) == len(wanted) and covers(e.cards, wanted),
    "includes": lambda wanted, e: covers(e.cards, wanted),
    "how_many": lambda wanted, e: _in_their_numbers(wanted, e.cards),
    "suit": lambda wanted, e: cards_like(wanted).issuperset(e.cards),
    "colour": lambda wanted, e: cards_like(wanted).issuperset(e.cards),
    "nth": lambda wanted, e: _in_their_places(wanted, e.cards),
    "last": lambda wanted, e: e.cards[-1] in cards_like(*wanted),
    "upcard": lambda wanted, e: e.upcard in cards_like(*wanted),
    "seat": lambda wanted, e: wanted.holds(_of_seat(e)),
    "dealer": lambda wanted, e: bool(e.dealer) and wanted.holds(_of_dealer(e)),
    "result": lambda wanted, e: e.result == wanted,
    "main_bet": lambda wanted, e: e.main_bet == wanted,
    "any_of": lambda wanted, e: any(one.holds(e) for one in wanted),
}
