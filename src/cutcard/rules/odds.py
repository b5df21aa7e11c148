"""What a winning bet pays."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from pydantic_core import core_schema

from cutcard.rules.money import scaled
from cutcard.rules.odds_notation import MAX_ODDS as MAX_ODDS
from cutcard.rules.odds_notation import Basis, profit_in

_NUMBER = r"\d{1,9}(?:\.\d{1,4})?"
_PLAIN = re.compile(rf"({_NUMBER})(?:\s*(:|/|to|for)\s*({_NUMBER}))?")
_WORDS = {"push": Fraction(0), "lose": Fraction(-1)}


@dataclass(frozen=True, slots=True, order=True)
class Odds:
    profit: Fraction  # Per unit staked: 3/2 for "3 to 2", 0 for a push, -1 for a loss.

    @classmethod
    def read(cls, typed: object, basis: Basis | None = None) -> Self:
        """`basis` is what a heading says of bare numbers; without one they are "to 1"."""
        return cls(profit_in(str(typed), basis))

    @classmethod
    def in_rule_file(cls, value: object) -> Self:
        """As `read`, but the format gives a meaning to `0`, `1:250` and `1.125`, too."""
        match = _PLAIN.fullmatch(str(value).strip().lower())
        if match and (per := Fraction(match[3] or 1)):
            profit = Fraction(match[1]) / per - (match[2] == "for")
            if 0 <= profit <= MAX_ODDS:
                return cls(profit)
        return cls.read(value)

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
            cls.in_rule_file, serialization=core_schema.to_string_ser_schema()
        )


LOSE = Odds.read("lose")
PUSH = Odds.read("push")
EVEN_MONEY = Odds.read("1:1")
