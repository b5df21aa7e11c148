"""The plain keys of the main bet that people write in more than one way."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from cutcard.rules.cards import BLACKJACK, RANKS, standard_notation, words
from cutcard.rules.errors import quoted
from cutcard.rules.main_bet.lines import HandCondition
from cutcard.rules.odds import PUSH, Odds

_LEAST_HARD_TOTAL = 4


def _read_ranks(value: object) -> str:
    """In one order and spelling: `10, 9` as `9 T`."""
    items = [str(item) for item in value] if isinstance(value, list) else words(str(value))
    if [item.lower() for item in items] == ["none"]:
        return ""
    ranks = set(map(standard_notation, items))
    if not ranks <= set(RANKS):
        raise ValueError(
            f'{quoted(value)} will not do; use ranks with spaces between, such as "T" or "9 T", '
            'or "none"'
        )
    return " ".join(sorted(ranks, key=RANKS.index))


def _read_double_on(value: object) -> str:
    text = str(value).strip().lower()
    if text == "any":
        return text
    if _is_never(text):
        return "none"
    if found := re.fullmatch(r"(\d\d?)(?: ?(?:[-\u2013]|to) ?(\d\d?))?", text):
        least, most = int(found[1]), int(found[2] or found[1])
        if _LEAST_HARD_TOTAL <= least <= most < BLACKJACK:
            return str(least) if least == most else f"{least}-{most}"
    raise ValueError(
        f'{quoted(value)} will not do; use "any", "none", or a hard total or a rising range of '
        f'them from {_LEAST_HARD_TOTAL} to {BLACKJACK - 1}, such as 11 or "9-11"'
    )


def _is_never(value: object) -> bool:
    return str(value).strip().lower() in ("false", "never", "none")


def _read_insurance(value: object) -> Odds | Literal["none"]:
    if _is_never(value):
        return "none"
    if (odds := Odds.in_rule_file(value)) <= PUSH:
        raise ValueError('use winning odds such as "2:1", or "none" for no insurance')
    return odds


def _unless_never(value: object) -> object:
    return None if _is_never(value) else value


def _refuse_never(value: object) -> object:
    if _is_never(value):
        raise ValueError(
            'use tests here; to turn a move off, use double_on = "none", max_split_hands = 1 or '
            'surrender = "none"'
        )
    return value


Ranks = Annotated[str, BeforeValidator(_read_ranks)]
DoubleOn = Annotated[str, BeforeValidator(_read_double_on)]
InsurancePays = Annotated[
    Odds | Literal["none"], PlainValidator(_read_insurance), PlainSerializer(str)
]
When = Annotated[
    HandCondition,
    BeforeValidator(_refuse_never),
    Field(description="tests such as { count = 2, total = 11 }"),
]
WhenIfEver = Annotated[
    HandCondition | None,
    BeforeValidator(_unless_never),
    Field(description='tests such as { count = 2, total = 11 }, {} for always, or "never"'),
]
