"""Multiplier cards: the kinds of round that a game draws, and the reveal of one round."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from cutcard.rules.cards import Card, words
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.section import Assumptions, Id, Mistake, Section, text, whole

MAX_MULTIPLIER = 10_000
MAX_REVEALED = 7  # Each further card doubles the time and memory that the exact maths takes.
MAX_WEIGHT = 1_000_000_000


def plain(multiplier: Decimal) -> Decimal:
    """The form that prints as `5` or `1000`, never `5.0` or `1E+3`."""
    return Decimal(f"{multiplier.normalize():f}")


def _read_multiplier(value: object) -> Decimal:
    match = re.fullmatch(r"[x×]?(\d{1,5}(?:\.\d{1,2}0{0,9})?)[x×]?", str(value).strip().lower())
    if not match or not 1 < Decimal(match[1]) <= MAX_MULTIPLIER:
        raise CutcardError(
            f"{quoted(value)} is not a multiplier; use a number above 1 and up to "
            f"{MAX_MULTIPLIER}, with at most two decimals"
        )
    return plain(Decimal(match[1]))


Multiplier = Annotated[
    Decimal, BeforeValidator(_read_multiplier), Field(description="a number such as 2.5")
]
Weight = Annotated[int, whole(0, MAX_WEIGHT)]


@dataclass(frozen=True, slots=True)
class MultiplierCard:
    card: Card
    times: Decimal

    def __str__(self) -> str:
        return f"{self.card}:{self.times}"


Reveal = tuple[MultiplierCard, ...]


def read_reveal(reveal: str) -> Reveal:
    """From the notation `4h:5 Ks:2.5 9d:3`."""
    shown = []
    for item in words(re.sub(r"\s?:\s?", ":", " ".join(reveal.split()))):
        card, colon, times = item.partition(":")
        if not colon:
            raise CutcardError(
                f"{quoted(item)} in the reveal is not a card and its multiplier, such as Ks:2.5"
            )
        shown.append(MultiplierCard(Card(card), _read_multiplier(times)))
    return tuple(shown)


def hand_multiplier(cards: Sequence[Card], reveal: Reveal) -> Decimal | None:
    """The sum over the multiplier cards in a hand. A card held twice counts once."""
    held = [shown.times for shown in reveal if shown.card in cards]
    return plain(sum(held, Decimal())) if held else None


class MixEntry(Section):
    times: Multiplier
    weight: Weight


class RoundKind(Section):
    name: Annotated[str | None, text(40)] = None  # Announced at the table.
    cards: Annotated[int, whole(0, MAX_REVEALED)]
    times: Annotated[Multiplier | None, Field(description="a number such as 200")] = None
    weight: Weight


class Multipliers(Section):
    assumptions: Assumptions = None  # Where the weights come from.
    mix: Annotated[
        tuple[MixEntry, ...],
        Field(max_length=20, description="up to 20 entries like { times = 2.5, weight = 55 }"),
    ] = ()
    rounds: Annotated[
        dict[Id, RoundKind],
        Field(max_length=20, description="up to 20 kinds like three = { cards = 3, weight = 80 }"),
    ]

    def values(self, kind: RoundKind) -> list[Decimal]:
        """The multipliers that a card can carry in this kind of round."""
        return [kind.times] if kind.times else [entry.times for entry in self.mix if entry.weight]

    @property
    def drawn_rounds(self) -> list[RoundKind]:
        return [kind for kind in self.rounds.values() if kind.weight]

    @property
    def possible_values(self) -> set[Decimal]:
        return {times for kind in self.drawn_rounds if kind.cards for times in self.values(kind)}

    @cached_property
    def step(self) -> int:
        return lcm(*(Fraction(times).denominator for times in self.possible_values))

    def kind_of(self, reveal: Reveal) -> RoundKind:
        """The first kind of round that can draw this reveal."""
        for card, copies in Counter(shown.card for shown in reveal).items():
            if copies > 1:
                raise CutcardError(f"{card} is revealed twice; multiplier cards are all different")
        for kind in self.drawn_rounds:
            if kind.cards == len(reveal) and all(s.times in self.values(kind) for s in reveal):
                return kind
        kinds = "; or ".join(self.describe(kind) for kind in self.drawn_rounds)
        raise CutcardError(f"this game cannot draw that reveal; a round shows {kinds}")

    def describe(self, kind: RoundKind) -> str:
        if not kind.cards:
            return "no cards"
        values = listed(f"×{times}" for times in self.values(kind))
        return f"1 card at {values}" if kind.cards == 1 else f"{kind.cards} cards, each {values}"

    @model_validator(mode="after")
    def _check_drawable(self) -> Self:
        if not self.drawn_rounds:
            raise Mistake(("rounds",), "no round can be drawn; give one a weight above 0")
        if len({entry.times for entry in self.mix}) < len(self.mix):
            raise Mistake(("mix",), "a multiplier is listed twice; list each once")
        for id, kind in self.rounds.items():
            if kind.cards and not self.values(kind):
                raise Mistake(
                    ("rounds", id),
                    "its cards have no multiplier; give it `times`, or give `mix` an entry with a "
                    "weight above 0",
                )
        return self
