"""The lines that settle the main bet, and the tests that they and the moves may make."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, model_validator

from cutcard.rules.cards import BLACKJACK
from cutcard.rules.conditions import (
    ANY_OF,
    BETTER_KEYS,
    MAX_CASES,
    CardTests,
    Evidence,
    Number,
    YesOrNo,
)
from cutcard.rules.errors import quoted
from cutcard.rules.odds import Odds
from cutcard.rules.patterns import Patterns
from cutcard.rules.reasons import Reason
from cutcard.rules.section import Flag, Mistake, Name, Section

MAX_MAIN_LINES = 30
AS_BLACKJACK: Literal["blackjack"] = "blackjack"

_BUST_LOSES = "a hand that busts has lost, before any line or move"


class HandTests(CardTests):
    """Of a player's hand, and the up-card that it faces."""

    better_keys: ClassVar[dict[str, str]] = BETTER_KEYS | {
        "bust": f"dealer = {{ bust = true }} for the dealer's bust; {_BUST_LOSES}",
        "dealer_bust": "dealer = { bust = true }",
        "dealer_total": "dealer = { total = 22 }",
        "tie": 'result = "tie"',
    }

    count: Number = None
    doubled: YesOrNo = None
    split: YesOrNo = None
    split_aces: YesOrNo = None
    upcard: Patterns | None = None

    @model_validator(mode="after")
    def _check_possible(self) -> Self:
        for test in ("total", "hard_total"):
            if test in self.given and self.given[test].min > BLACKJACK:
                raise Mistake((test,), f"this can never hold: {_BUST_LOSES}")
        if (self.count and self.count.max < 2) or (self.cards and len(self.cards) < 2):
            problem = "this can never hold: a hand has two cards or more"
            raise Mistake(("cards" if self.cards else "count",), problem)
        return self


class HandCondition(HandTests):
    any_of: Annotated[tuple[HandTests, ...], ANY_OF] = ()


class DealerTests(CardTests):
    count: Number = None
    bust: YesOrNo = None

    @model_validator(mode="after")
    def _check_possible(self) -> Self:
        if self.total and not any(total in self.total for total in range(17, 27)):
            problem = "this can never hold: it tests the dealer's finished hand, which is 17 to 26"
            raise Mistake(("total",), problem)
        return self


class LineTests(HandTests):
    multiplied: YesOrNo = None
    dealer: Annotated[DealerTests | None, Field(description="tests such as { total = 22 }")] = None
    dealer_blackjack: YesOrNo = None
    result: Literal["win", "tie", "lose"] | None = None

    @property
    def wants_dealer_blackjack(self) -> bool:
        return bool(self.dealer_blackjack or (self.dealer and self.dealer.blackjack))


class LineCondition(LineTests):
    any_of: Annotated[tuple[LineTests, ...], ANY_OF] = ()


def _read_pays(value: object) -> Odds | Literal["blackjack"]:
    return AS_BLACKJACK if str(value).strip().lower() == AS_BLACKJACK else Odds.in_rule_file(value)


class WrittenLine(Section):
    name: Name
    when: Annotated[LineCondition, Field(description="tests such as { total = 21, count = 5 }")]
    pays: Annotated[
        Odds | Literal["blackjack"],
        PlainValidator(_read_pays),
        PlainSerializer(str),
        Field(description='odds such as "2:1", "push", "lose", or "blackjack" for blackjack_pays'),
    ]
    at_once: Flag = False
    against_blackjack: Flag = False

    @model_validator(mode="after")
    def _check_timing(self) -> Self:
        if self.at_once and self.when.asks("dealer", "dealer_blackjack", "result"):
            problem = "this line asks about the dealer's hand, so it must wait; leave at_once out"
            raise Mistake(("at_once",), problem)
        if self.at_once and self.when.asks("multiplied"):
            problem = "a multiplier card can change a hand's pay, but cannot end it; leave this out"
            raise Mistake(("at_once",), problem)
        return self


def _check_lines(lines: tuple[WrittenLine, ...]) -> tuple[WrittenLine, ...]:
    for place, line in enumerate(lines):
        if any(line.name == earlier.name for earlier in lines[:place]):
            problem = f"{quoted(line.name)} names an earlier line too; give each line its own name"
            raise Mistake((place, "name"), problem)
    if sum(len(line.when.cases) for line in lines) > MAX_CASES:
        raise ValueError(f"at most {MAX_CASES} lines, each part of an any_of counting as one")
    return lines


Lines = Annotated[
    tuple[WrittenLine, ...],
    Field(
        max_length=MAX_MAIN_LINES,
        description=f"a list of up to {MAX_MAIN_LINES} lines, each with a name, when and pays",
    ),
    AfterValidator(_check_lines),
]


class MainLine(Section):
    """A line as it is played: written in the file, or one that a plain key stands for."""

    name: str
    when: LineCondition
    odds: Odds
    at_once: bool = False
    against_blackjack: bool = False
    reason: Reason = Reason.LINE

    def holds(self, evidence: Evidence) -> bool:
        if not evidence.dealer_blackjack:
            return self.when.holds(evidence)
        return any(all(t.holds(evidence) for t in case) for case in self.cases_against_blackjack)

    @cached_property
    def cases_against_blackjack(self) -> list[tuple[LineCondition, ...]]:
        """A case that asks for a dealer blackjack is meant to hold against one."""
        return [
            case
            for case in self.when.cases
            if self.against_blackjack or any(tests.wants_dealer_blackjack for tests in case)
        ]
