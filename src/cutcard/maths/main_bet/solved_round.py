"""A whole round of the main bet: every opening, played at best or by a chart."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.main_bet.splits import Split

PROFIT, STAKE = 0, 1
UNSPLIT = 1


class Pair(NamedTuple):
    """An opening that may be split."""

    split: Split
    first: int
    second: int
    chance: Floats  # [up]: of the up-card and these two cards.
    gain: Floats  # [up, profit or stake, lane]: from splitting, over playing it unsplit.
    most_hands: Ints  # [up, lane]: that the player splits it into; UNSPLIT if not at all.


class SolvedRound:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.unsplit = solver.play(Situation())
        faces = solver.faces
        up = faces.in_shoe[solver.ups] / faces.in_shoe.sum()
        first = up[:, None] * solver.chances(Situation())
        second = [solver.chances(Situation(), face) for face in range(len(faces.in_shoe))]
        self._deals = first[:, :, None] * np.stack(second, axis=1)  # [up, first face, second face]
        in_slot = self.unsplit.slots[..., None] == np.arange(len(self.unsplit.states))
        self.openings: Floats = np.tensordot(self._deals, in_slot)  # [up, slot]

    def pairs(self) -> Iterator[Pair]:
        """Solved as they are asked for, since each value's splits take much memory."""
        solver = self.solver
        for value in range(VALUES):
            if solver.model.split_hands(value) > 1:
                split = Split(solver, value)
                for first, second in product(solver.faces_of(value).tolist(), repeat=2):
                    yield self._pair(split, first, second)

    def splitting_pairs(self) -> Iterator[Pair]:
        return (pair for pair in self.pairs() if np.any(pair.chance @ (pair.most_hands > UNSPLIT)))

    def unsplit_openings(self, pairs: Iterable[Pair]) -> Floats:
        """[up, slot]: the chance of each opening that the first lane goes on to play unsplit."""
        openings = self.openings.copy()
        for pair in pairs:
            slot = self.unsplit.slots[pair.first, pair.second]
            openings[:, slot] -= pair.chance * (pair.most_hands[:, 0] > UNSPLIT)
        return np.maximum(openings, 0)

    def result(self, pairs: Iterable[Pair] | None = None) -> Floats:
        """[profit or stake, lane], for each unit of the opening bet. `pairs` may be kept ones."""
        total: Floats = np.einsum("us,usrl->rl", self.openings, self.unsplit.result)
        peeked_blackjack = np.sum(self.openings * (1 - self.unsplit.live))
        total += peeked_blackjack * np.array([[-1], [1]])
        for pair in self.pairs() if pairs is None else pairs:
            splits = pair.most_hands > UNSPLIT
            total += np.einsum("u,ul,url->rl", pair.chance, splits, pair.gain)
        return total

    def _pair(self, split: Split, first: int, second: int) -> Pair:
        solver, allowed = self.solver, self.solver.model.split_hands(split.pair)
        unsplit = self.unsplit.result[:, self.unsplit.slots[first, second]]
        gain = split.result(first, second, allowed) - unsplit
        most_hands = np.full(gain[:, PROFIT].shape, allowed)
        if solver.chart:
            splits = solver.chart.splits[solver.upcards, split.pair, None]
        else:
            if allowed > 2:  # Splitting again is a choice, and can be a bad one.
                once = split.result(first, second, 2) - unsplit
                most_hands[once[:, PROFIT] > gain[:, PROFIT]] = 2
                gain = np.where(most_hands[:, None] == 2, once, gain)
            splits = gain[:, PROFIT] > 0
        chance = self._deals[:, first, second]
        return Pair(split, first, second, chance, gain, np.where(splits, most_hands, UNSPLIT))
