"""A side bet is data: when it is placed, which cards it looks at, and the lines that it pays."""

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from functools import cached_property
from math import lcm
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from cutcard.rules.conditions import MAX_CASES, CardTests, Condition, Evidence, Tests
from cutcard.rules.errors import counted, listed, quoted
from cutcard.rules.limits import BetLimits, BetLimitsKey
from cutcard.rules.odds import LOSE, Odds
from cutcard.rules.section import Id, KeyPath, Mistake, Name, Section, text, whole

MAX_DECKS = 8
MAX_LINES = MAX_CASES
_EVERY_PAYTABLE = "*"
PLAY_TESTS = ("free_stakes", "main_bet")
SEAT_TESTS = ("seat", "upcard_rank_matches", "upcard_exact_matches", *PLAY_TESTS)


class Looks(StrEnum):
    """The cards that a bet looks at."""

    SEAT = "seat"
    SEAT_AND_UPCARD = "seat-and-upcard"
    SEAT_AND_DEALER = "seat-and-dealer"
    SEAT_HAND = "seat-hand"
    UPCARD = "upcard"
    DEALER_FIRST_TWO = "dealer-first-two"
    DEALER_HAND = "dealer-hand"

    @property
    def at_seat(self) -> bool:
        return self in (Looks.SEAT, Looks.SEAT_AND_UPCARD, Looks.SEAT_AND_DEALER, Looks.SEAT_HAND)

    @property
    def is_face_up(self) -> bool:
        """Whether the deal shows them all."""
        return self in (Looks.SEAT, Looks.SEAT_AND_UPCARD, Looks.UPCARD)

    @property
    def card_count(self) -> int | None:
        return _CARD_COUNTS.get(self)


_CARD_COUNTS = {
    Looks.UPCARD: 1,
    Looks.SEAT: 2,
    Looks.DEALER_FIRST_TWO: 2,
    Looks.SEAT_AND_UPCARD: 3,
    Looks.SEAT_AND_DEALER: 4,
}


def _by_paytable(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    Odds.in_rule_file(value)  # So that a mistake is blamed on the key that the user wrote.
    return {_EVERY_PAYTABLE: value}


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


class Line(Section):
    name: Name
    when: Annotated[Condition, Field(description="tests such as { same_suit = true }")]
    pays: Annotated[
        dict[str, Odds],
        BeforeValidator(_by_paytable),
        Field(description='odds such as "25:1", or odds by pay table: { 1 = "25:1", 2 = "20:1" }'),
    ]

    def odds(self, paytable: str) -> Odds:
        return self.pays[_EVERY_PAYTABLE if _EVERY_PAYTABLE in self.pays else paytable]


class Paytable(Section):
    decks: Annotated[
        tuple[Annotated[int, whole(1, MAX_DECKS)], ...],
        Field(min_length=1, description=f"deck counts from 1 to {MAX_DECKS}, such as [6, 8]"),
    ] = tuple(range(1, MAX_DECKS + 1))


class Prize(NamedTuple):
    """A line at the odds of one pay table."""

    line: Line
    odds: Odds


def best_of(hits: Iterable[Prize]) -> Prize | None:
    """The line that pays most; of equals, the first listed."""
    return max(hits, key=lambda prize: prize.odds, default=None)


def with_fitting_paytable(bet: Any, decks: object) -> Any:
    """A bet as written. If it picks no pay table it gets 1, or else the first for these decks."""
    tables = bet.get("paytables") if isinstance(bet, dict) and "paytable" not in bet else None
    if not (isinstance(tables, dict) and tables):
        return bet
    meant_for = {name: t.get("decks") for name, t in tables.items() if isinstance(t, dict)}
    fitting = [name for name, its in meant_for.items() if not isinstance(its, list) or decks in its]
    choices = fitting or list(tables)
    return bet | {"paytable": "1" if "1" in choices else choices[0]}


def repriced(pays: Any, odds: str, paytable: str, paytables: Collection[str]) -> Any:
    """A line's `pays` as written, with new odds under one of its bet's pay tables alone."""
    if isinstance(pays, dict) and _EVERY_PAYTABLE not in pays:
        return pays | {paytable: odds}
    old = pays[_EVERY_PAYTABLE] if isinstance(pays, dict) else odds if pays is None else pays
    return dict.fromkeys(paytables, old) | {paytable: odds} if len(paytables) > 1 else odds


class AfterDeal(Section):
    """The terms of a bet that is placed between the deal and the showing of the hole card."""

    max_times_main_bet: Annotated[int | None, whole(1, 1000)] = None
    last_call: Annotated[str | None, text(80)] = None


class SideBet(Section):
    name: Name
    label: Annotated[str | None, text(16)] = None
    summary: Annotated[str | None, text(240)] = None
    switch: Annotated[str | None, text(40)] = None
    per: Literal["seat", "round"] = "seat"
    looks_at: Annotated[Looks, Field(description=listed(quoted(str(looks)) for looks in Looks))]
    after_deal: Annotated[
        AfterDeal | None, Field(description="a table such as { max_times_main_bet = 1 }")
    ] = None
    pushes_if_seat_busts_with: Annotated[int | None, whole(22, 30)] = None
    limits: BetLimitsKey = BetLimits(min=100, max=10_000)
    paytable: Annotated[Id, BeforeValidator(_as_text)] = "1"
    paytables: Annotated[
        dict[Id, Paytable],
        Field(min_length=1, max_length=20, description="1 to 20 tables: { 1 = { decks = [6] } }"),
    ] = {"1": Paytable()}
    lines: Annotated[
        tuple[Line, ...],
        Field(
            min_length=1,
            max_length=MAX_LINES,
            description=f"a list of 1 to {MAX_LINES} lines, each with a name, when and pays",
        ),
    ]

    @cached_property
    def prizes(self) -> list[Prize]:
        return self.prizes_under(self.paytable)

    def prizes_under(self, paytable: str) -> list[Prize]:
        prizes = (Prize(line, line.odds(paytable)) for line in self.lines)
        return [prize for prize in prizes if prize.odds != LOSE]

    @cached_property
    def step(self) -> int:
        return lcm(*(prize.odds.step for prize in self.prizes))

    @cached_property
    def asks_about_dealer_blackjack(self) -> bool:
        return self.asks("dealer_blackjack")

    @cached_property
    def asks_about_main_bet(self) -> bool:
        return self.asks("main_bet")

    @cached_property
    def depends_on_play(self) -> bool:
        return self.asks(*PLAY_TESTS) or self.looks_at is Looks.SEAT_HAND

    def asks(self, *tests: str) -> bool:
        return any(line.when.asks(*tests) for line in self.lines)

    def best_prize(self, evidence: Evidence) -> Prize | None:
        return best_of(prize for prize in self.prizes if prize.line.when.holds(evidence))

    @model_validator(mode="after")
    def _check_placing(self) -> Self:
        if self.after_deal and (self.looks_at.at_seat or self.looks_at.is_face_up):
            raise Mistake(
                ("looks_at",),
                "after the deal the seat's cards and the up-card are already showing; "
                f'use "{Looks.DEALER_HAND}" or "{Looks.DEALER_FIRST_TWO}"',
            )
        if self.after_deal and self.depends_on_play:
            problem = "a bet on how the seat's play ends is placed before the deal; leave this out"
            raise Mistake(("after_deal",), problem)
        if self.per == "round" and self._needs_a_seat():
            raise Mistake(("per",), 'this bet depends on a seat\'s cards or stake; use "seat"')
        return self

    def _needs_a_seat(self) -> bool:
        return bool(
            self.looks_at.at_seat
            or self.after_deal
            or self.pushes_if_seat_busts_with
            or self.asks(*SEAT_TESTS)
        )

    @model_validator(mode="after")
    def _check_lines(self) -> Self:
        tables = listed(self.paytables, "and")
        if self.paytable not in self.paytables:
            raise Mistake(
                ("paytable",),
                f"there is no pay table {quoted(self.paytable)}; use {listed(self.paytables)}",
            )
        for index, line in enumerate(self.lines):
            if line.pays.keys() not in ({_EVERY_PAYTABLE}, self.paytables.keys()):
                raise Mistake(
                    ("lines", index, "pays"),
                    f'give odds or "lose" for exactly the tables under paytables: {tables}',
                )
            if any(line.name == earlier.name for earlier in self.lines[:index]):
                raise Mistake(
                    ("lines", index, "name"),
                    f"{quoted(line.name)} names an earlier line too; give each line its own name",
                )
            key = ("lines", index, "when")
            _check_fit(key, line.when, self.looks_at)
            for place, tests in enumerate(line.when.any_of):
                _check_fit((*key, "any_of", place), tests, self.looks_at)
        if sum(len(line.when.cases) for line in self.lines) > MAX_CASES:
            problem = f"a bet has at most {MAX_CASES} lines, each part of an any_of counting as one"
            raise Mistake(("lines",), problem)
        return self


def _check_fit(key: KeyPath, tests: CardTests, looks_at: Looks) -> None:
    count = looks_at.card_count
    if isinstance(tests, Tests) and tests.seat:
        _check_fit((*key, "seat"), tests.seat, Looks.SEAT)
    if count is None:
        return
    cards = counted(count, "card")
    if "last" in tests.given:
        right = f'use nth = {{ {count} = … }}, or looks_at = "{Looks.DEALER_HAND}"'
        raise Mistake((*key, "last"), f"this bet always looks at {cards}; {right}")
    fits: dict[str, Callable[[Any], bool]] = {
        "cards": lambda wanted: len(wanted) == count,
        "includes": lambda wanted: len(wanted) <= count,
        "how_many": lambda numbers: all(span.min <= count for span in numbers.values()),
        "nth": lambda places: max(places) <= count,
        "count": lambda span: count in span,
        "blackjack": lambda wanted: count == 2 or not wanted,
    }
    for test, wanted in tests.given.items():
        if test in fits and not fits[test](wanted):
            looked_at = "a seat's first two are" if "seat" in key else f'looks_at = "{looks_at}" is'
            problem = f"this can never hold; {looked_at} always {cards}"
            if count > 2 and (test == "blackjack" or (test == "cards" and len(wanted) == 2)):
                problem += f"; to test the seat's two alone, write seat = {{ {test} = … }}"
            raise Mistake((*key, test), problem)
