"""What a winning bet pays."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from pydantic_core import core_schema

from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.money import scaled

MAX_ODDS = 1_000_000

_NUMBER = r"\d{1,9}(?:\.\d{1,4})?"
_ODDS = re.compile(rf"({_NUMBER})(?:\s*(:|/|to|for)\s*({_NUMBER}))?")
_WORDS = {"push": Fraction(0), "lose": Fraction(-1)}


@dataclass(frozen=True, slots=True, order=True)
class Odds:
    profit: Fraction  # Per unit staked: 3/2 for "3 to 2", 0 for a push, -1 for a loss.

    @classmethod
    def read(cls, value: object) -> Self:
        """From `3:2`, `3 to 2`, `3/2`, `5 for 2`, `1.5`, `push` or `lose`."""
        text = str(value).strip().lower()
        if text in _WORDS:
            return cls(_WORDS[text])
        match = _ODDS.fullmatch(text)
        if not match or not (per := Fraction(match[3] or 1)):
            raise CutcardError(
                f'{quoted(value)} is not odds; write them like "3:2", "25 to 1" or "26 for 1"'
            )
        profit = Fraction(match[1]) / per - (1 if match[2] == "for" else 0)
        if not 0 <= profit <= MAX_ODDS:
            raise CutcardError(
                f"{quoted(value)} is out of range; odds run from a push to {MAX_ODDS} to 1"
            )
        return cls(profit)

    @property
    def step(self) -> int:
        """Stakes that are a multiple of this are paid without rounding."""
        return self.profit.denominator

    def returned(self, stake_minor: int) -> int:
        """The winnings and the stake together."""
        return scaled(stake_minor, self.profit + 1)

    def __str__(self) -> str:
        for word, profit in _WORDS.items():
            if profit == self.profit:
                return word
        return f"{self.profit.numerator} to {self.profit.denominator}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.read, serialization=core_schema.to_string_ser_schema()
        )


LOSE = Odds.read("lose")
PUSH = Odds.read("push")
EVEN_MONEY = Odds.read("1:1")
