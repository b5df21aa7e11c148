"""The exact value of a split, resplits included.

A split hand is played by what it knows: its own cards, and the one card that it was split from. The
cards that the other hands draw then change nothing, except for which of their second cards were
pair cards, since that decides how many hands there are. "Not a pair card" is "any card" less "a
pair card", so every case comes down to one hand facing a shoe that lacks a few more pair cards.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.solver import Play, Situation, Solver


class Origin(Enum):
    FIRST = auto()
    SECOND = auto()
    RESPLIT = auto()


class SplitHand(NamedTuple):
    origin: Origin
    unpaired: bool  # Its second card is known to be no pair card, or it would have split again.


class Way(NamedTuple):
    """One way for the second cards of a split to fall."""

    hands: tuple[SplitHand, ...]

    def terms(self, leaving_out: SplitHand | None = None) -> Iterator[tuple[int, int]]:
        """Its chance is the sum of `times` the chance of drawing `pair_cards` of them running."""
        unpaired = sum(hand.unpaired for hand in self.hands)
        unpaired -= bool(leaving_out and leaving_out.unpaired)
        for more in range(unpaired + 1):
            yield (-1) ** more * comb(unpaired, more), len(self.hands) - 2 + more


@cache
def ways(most_hands: int) -> list[Way]:
    """For a player who splits again whenever the table allows it."""

    def deal(done: tuple[SplitHand, ...], waiting: tuple[Origin, ...]) -> Iterator[Way]:
        if not waiting or len(done) + len(waiting) == most_hands:
            yield Way(done + tuple(SplitHand(origin, unpaired=False) for origin in waiting))
        else:
            yield from deal((*done, SplitHand(waiting[0], unpaired=True)), waiting[1:])
            yield from deal(done, (waiting[0], Origin.RESPLIT, *waiting[1:]))

    return list(deal((), (Origin.FIRST, Origin.SECOND)))


@cache
def _coefficients(most_hands: int) -> dict[tuple[SplitHand, int], int]:
    coefficients: Counter[tuple[SplitHand, int]] = Counter()
    for way in ways(most_hands):
        for hand in way.hands:
            for times, pair_cards in way.terms(leaving_out=hand):
                coefficients[hand, pair_cards] += times
    return {term: times for term, times in coefficients.items() if times}


class Split:
    """Splits of one value."""

    def __init__(self, solver: Solver, pair: int) -> None:
        self.solver, self.pair = solver, pair
        # Not a `cache` of the method, whose cycle would keep these large arrays alive.
        self._plays: dict[Situation, Play] = {}

    def result(self, first: int, second: int, most_hands: int) -> Floats:
        """[up, profit or stake, lane] of splitting two faces, and again up to `most_hands`."""
        total = np.zeros((len(self.solver.ups), 2, self.solver.lanes))
        for (hand, pair_cards), times in _coefficients(most_hands).items():
            situation = self.situation(hand.origin, first, second, pair_cards)
            starts = self.starts(hand, first, second, situation)
            chance = times * self.chance_of(pair_cards, first, second)
            result = np.einsum("us,usrl->url", starts, self.play(situation).result)
            total += chance[:, None, None] * result
        return total

    def chance_of(self, pair_cards: int, first: int, second: int) -> Floats:
        """[up]: that so many given cards are all of the pair's value."""
        left = self.solver.left(first, second)
        drawn = np.arange(pair_cards)
        of_pair = left[:, self.solver.faces.value == self.pair].sum(axis=1, keepdims=True)
        each = np.maximum(of_pair - drawn, 0) / (left.sum(axis=1, keepdims=True) - drawn)
        chance: Floats = each.prod(axis=1)
        return chance

    def situation(self, origin: Origin, first: int, second: int, pair_cards: int) -> Situation:
        """For one hand, when `pair_cards` have come out after the two that were split."""
        if origin is not Origin.RESPLIT:
            return Situation(self.pair, (second if origin is Origin.FIRST else first,), pair_cards)
        if len(self.solver.faces_of(self.pair)) == 1:  # Seen or unseen is then all one.
            return Situation(self.pair, (first,), pair_cards)
        return Situation(self.pair, (min(first, second), max(first, second)), pair_cards - 1)

    def known_to_a_resplit(self) -> Situation:
        """A hand made by a resplit knows the value that it came from, but not the suit."""
        faces = tuple(self.solver.faces_of(self.pair).tolist())
        return Situation(self.pair, faces) if len(faces) == 1 else Situation(self.pair, unseen=1)

    def starts(self, hand: SplitHand, first: int, second: int, situation: Situation) -> Floats:
        """[up, slot]: the chance of each two cards that the hand may start with."""
        solver, play = self.solver, self.play(situation)
        if hand.origin is Origin.RESPLIT:
            faces = solver.faces_of(self.pair)
            left = solver.left(first, second)[:, faces]
            shares = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
        else:
            faces = np.array([first if hand.origin is Origin.FIRST else second])
            shares = np.ones((1, 1))
        starts = np.zeros(play.live.shape)
        for face, share in zip(faces, shares.T, strict=True):
            seconds = share[:, None] * solver.chances(situation, face)
            if hand.unpaired:
                seconds[:, solver.faces.value == self.pair] = 0
            starts += seconds @ (play.slots[face, :, None] == np.arange(len(play.states)))
        return starts

    def play(self, situation: Situation) -> Play:
        if situation not in self._plays:
            like = None
            if len(situation.seen) > 1:
                like = self.play(self.known_to_a_resplit())
            elif situation.elsewhere > 1:
                like = self.play(Situation(self.pair, situation.seen))
            self._plays[situation] = self.solver.play(situation, like)
        return self._plays[situation]
