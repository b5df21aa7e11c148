"""A side bet is data: when it is placed, which cards it looks at, and the lines that it pays."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from math import lcm
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from cutcard.rules.conditions import Condition, Evidence
from cutcard.rules.errors import listed, quoted
from cutcard.rules.limits import BetLimits, BetLimitsKey
from cutcard.rules.odds import LOSE, Odds
from cutcard.rules.section import Id, Mistake, Name, Section, text, whole

MAX_DECKS = 8
MAX_LINES = 60
_EVERY_PAYTABLE = "*"


class Looks(StrEnum):
    """The cards that a bet looks at."""

    SEAT = "seat"
    SEAT_AND_UPCARD = "seat-and-upcard"
    DEALER_FIRST_TWO = "dealer-first-two"
    DEALER_HAND = "dealer-hand"

    @property
    def at_seat(self) -> bool:
        return self in (Looks.SEAT, Looks.SEAT_AND_UPCARD)

    @property
    def card_count(self) -> int | None:
        return {Looks.DEALER_HAND: None, Looks.SEAT_AND_UPCARD: 3}.get(self, 2)


def _by_paytable(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    Odds.read(value)  # So that a mistake is blamed on the key that the user wrote.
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


class AfterDeal(Section):
    """The terms of a bet that is placed between the deal and the showing of the hole card."""

    max_times_main_bet: Annotated[int | None, whole(1, 1000)] = None
    last_call: Annotated[str | None, text(80)] = None


class SideBet(Section):
    name: Name
    label: Annotated[str | None, text(16)] = None
    switch: Annotated[str | None, text(40)] = None
    per: Annotated[Literal["seat", "round"], Field(description='"seat" or "round"')] = "seat"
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

    @property
    def asks_about_dealer_blackjack(self) -> bool:
        return any(line.when.dealer_blackjack is not None for line in self.lines)

    def best_prize(self, evidence: Evidence) -> Prize | None:
        return best_of(prize for prize in self.prizes if prize.line.when.holds(evidence))

    @model_validator(mode="after")
    def _check_placing(self) -> Self:
        if self.after_deal and self.looks_at.at_seat:
            raise Mistake(
                ("looks_at",),
                "after the deal the seat's cards are already showing; "
                f'use "{Looks.DEALER_HAND}" or "{Looks.DEALER_FIRST_TWO}"',
            )
        if self.per == "round" and self._needs_a_seat():
            raise Mistake(("per",), 'this bet depends on a seat\'s cards or stake; use "seat"')
        return self

    def _needs_a_seat(self) -> bool:
        return bool(
            self.looks_at.at_seat
            or self.after_deal
            or self.pushes_if_seat_busts_with
            or any(n.when.upcard_rank_matches or n.when.upcard_exact_matches for n in self.lines)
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
            self._check_card_count(index, line.when)
        return self

    def _check_card_count(self, index: int, when: Condition) -> None:
        count = self.looks_at.card_count
        if count is None:
            return
        fits = {
            "cards": when.cards is None or len(when.cards) == count,
            "includes": len(when.includes or ()) <= count,
            "nth": max(when.nth, default=0) <= count,
            "count": when.count is None or count in when.count,
        }
        for test, possible in fits.items():
            if not possible:
                raise Mistake(
                    ("lines", index, "when", test),
                    f'this can never hold; looks_at = "{self.looks_at}" is always {count} cards',
                )
