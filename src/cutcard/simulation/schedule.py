"""Cuts a simulation into chunks. Only the seed and the length decide them, never the workers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from math import sqrt

import numpy as np

from cutcard.maths.reveals.shapes import Draw, draws_of
from cutcard.rules.cards import Card
from cutcard.rules.errors import CutcardError
from cutcard.rules.multipliers import MultiplierCard, Reveal
from cutcard.simulation import MAX_ROUNDS
from cutcard.simulation.scenario import Scenario

FEWEST_BATCHES = 16  # That a standard error is trusted from.
_FIRST_BATCH, _LARGEST_BATCH = 2**18, 2**24


@dataclass(frozen=True)
class Stratum:
    """A kind of round; or every round, where reveals are not drawn."""

    weight: float = 1.0
    share: float = 1.0  # Of the rounds played.
    draw: Draw | None = None
    times: Sequence[Decimal] = ()  # Those of `draw`, exactly.
    deck: Sequence[Card] = ()
    reveals_a_batch: int = 8  # Of all strata, roughly: each gets at least one.

    @property
    def chunks_a_batch(self) -> int:
        return max(round(self.reveals_a_batch * self.share), 1) if self.draw else 1

    def reveal(self, random: np.random.Generator) -> Reveal | None:
        if self.draw is None:
            return None
        cards = random.choice(len(self.deck), self.draw.cards, replace=False)
        picks, chances = len(self.times), self.draw.chances
        return tuple(
            MultiplierCard(self.deck[card], self.times[random.choice(picks, p=chances)])
            for card in cards
        )


def strata_of(scenario: Scenario) -> list[Stratum]:
    """Each kind is played as much as it adds to the error, which is Neyman's allocation."""
    multipliers = scenario.game.multipliers
    if multipliers is None or not scenario.draws_reveals:
        return [Stratum()]
    deck = scenario.game.deck
    draws = draws_of(multipliers, deck)
    sway = {id: chance * _rough_deviation(draw) for id, (chance, draw) in draws.items()}
    total = sum(sway.values())
    return [
        Stratum(chance, sway[id] / total, draw, multipliers.values(multipliers.rounds[id]), deck)
        for id, (chance, draw) in draws.items()
    ]


def _rough_deviation(draw: Draw) -> float:
    # A given card is in a winning hand about one round in thirty, and that hand is often doubled.
    return sqrt(1.3 + 0.06 * draw.cards * float(np.dot(np.square(draw.times), draw.chances)))


def batches(strata: Sequence[Stratum], rounds: int | None) -> Iterator[list[tuple[int, int]]]:
    """Each batch's chunks, as a stratum and its rounds. A batch has some of every stratum."""
    places = [place for place, each in enumerate(strata) for _ in range(each.chunks_a_batch)]
    shares = np.array([strata[place].share / strata[place].chunks_a_batch for place in places])
    if rounds is not None and rounds < 2 * len(places):
        raise CutcardError(f"a standard error for this game takes {2 * len(places)} rounds or more")
    for size in _sizes(rounds, len(places)):
        ends = np.round(np.cumsum(shares) * (size - len(places))).astype(int)
        yield list(zip(places, (1 + np.diff(ends, prepend=0)).tolist(), strict=True))


def _sizes(rounds: int | None, smallest: int) -> Iterator[int]:
    """Small at first, for an early answer; then larger, so that a cluster has less to pass."""
    if rounds is not None and rounds <= FEWEST_BATCHES * _FIRST_BATCH:
        parts = min(FEWEST_BATCHES, rounds // smallest)
        yield from ((rounds + part) // parts for part in range(parts))
        return
    left = MAX_ROUNDS if rounds is None else rounds
    for number in count():
        size = min(_FIRST_BATCH * max(number // 8, 1), _LARGEST_BATCH)
        if left < size + size // 4:  # A scrap of a batch would solve its reveals for nothing.
            yield left
            return
        yield size
        left -= size
