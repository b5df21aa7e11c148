"""The condition language of side bets: a closed set of tests on a few cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from cutcard.rules.cards import (
    RANKS,
    Card,
    hard_total,
    is_bust,
    read_cards,
    standard_notation,
    total,
    words,
)
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.section import Flag, Section, whole


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that a line may be judged on."""

    cards: tuple[Card, ...]  # Those that the bet looks at.
    seat_cards: tuple[Card, ...]  # The seat's first two; none for a bet that has no seat.
    upcard: Card
    dealer_blackjack: bool


def _read_patterns(value: object) -> tuple[str, ...]:
    items = map(str, value) if isinstance(value, list) else words(str(value))
    patterns = tuple(standard_notation(item) for item in items)
    try:
        read_cards(pattern for pattern in patterns if pattern not in tuple(RANKS))
    except CutcardError:
        patterns = ()
    if not patterns:
        raise ValueError(
            f'{quoted(value)} will not do; use ranks or cards with spaces between, such as "7 8 9" '
            'or "Qh Qh"'
        )
    return patterns


# A rank, which any suit matches, or one card. Either way a card matches if it starts so.
Patterns = Annotated[tuple[str, ...], BeforeValidator(_read_patterns)]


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


class Condition(Section):
    """Holds when every test that is given passes."""

    cards: Patterns | None = None
    includes: Patterns | None = None
    nth: Annotated[
        dict[Annotated[int, Field(ge=1, le=21)], Patterns],
        Field(description='places from 1 and what lies there, such as { 3 = "T J Q K" }'),
    ] = {}
    count: Number = None
    total: Number = None
    hard_total: Number = None
    bust: YesOrNo = None
    same_rank: YesOrNo = None
    same_suit: YesOrNo = None
    same_colour: YesOrNo = None
    straight: YesOrNo = None
    upcard: Patterns | None = None
    upcard_rank_matches: Number = None
    upcard_exact_matches: Number = None
    dealer_blackjack: YesOrNo = None

    def holds(self, evidence: Evidence) -> bool:
        return all(self._card_tests(evidence.cards)) and all(self._dealer_tests(evidence))

    def _card_tests(self, cards: Sequence[Card]) -> Iterator[bool]:
        yield self.cards is None or (len(cards) == len(self.cards) and _covers(cards, self.cards))
        yield self.includes is None or _covers(cards, self.includes)
        yield not self.nth or _in_their_places(cards, self.nth)
        yield self.count is None or len(cards) in self.count
        yield self.total is None or total(cards).points in self.total
        yield self.hard_total is None or hard_total(cards) in self.hard_total
        yield self.bust is None or self.bust == is_bust(cards)
        yield self.same_rank is None or self.same_rank == _agree(card.rank for card in cards)
        yield self.same_suit is None or self.same_suit == _agree(card.suit for card in cards)
        yield self.same_colour is None or self.same_colour == _agree(card.is_red for card in cards)
        yield self.straight is None or self.straight == _is_straight(cards)

    def _dealer_tests(self, evidence: Evidence) -> Iterator[bool]:
        upcard, seat = evidence.upcard, evidence.seat_cards
        ranks, copies = self.upcard_rank_matches, self.upcard_exact_matches
        yield self.upcard is None or upcard.startswith(self.upcard)
        yield ranks is None or sum(card.rank == upcard.rank for card in seat) in ranks
        yield copies is None or seat.count(upcard) in copies
        yield self.dealer_blackjack in (None, evidence.dealer_blackjack)


def _in_their_places(cards: Sequence[Card], nth: Mapping[int, tuple[str, ...]]) -> bool:
    return all(n <= len(cards) and cards[n - 1].startswith(wanted) for n, wanted in nth.items())


def _agree(features: Iterable[object]) -> bool:
    return len(set(features)) == 1


def _covers(cards: Sequence[Card], patterns: Sequence[str]) -> bool:
    """Whether each pattern can be given a card of its own."""
    spare = list(cards)
    # Whole cards choose first, so that a bare rank cannot take the only card that suits one.
    for pattern in sorted(patterns, key=len, reverse=True):
        match = next((card for card in spare if card.startswith(pattern)), None)
        if match is None:
            return False
        spare.remove(match)
    return True


def _is_straight(cards: Sequence[Card]) -> bool:
    ace_low = "".join(sorted((card.rank for card in cards), key=RANKS.index))
    ace_high = ace_low[1:] + "A" if ace_low.startswith("A") else ace_low
    return ace_low in RANKS or (RANKS[1:] + "A").endswith(ace_high)
