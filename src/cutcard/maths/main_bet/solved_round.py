"""A whole round of the main bet: every opening, played at best or by a policy."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.main_bet.splits import Plan, Split
from cutcard.maths.main_bet.terms import PROFIT as PROFIT
from cutcard.maths.main_bet.terms import STAKE as STAKE
from cutcard.rules.main_bet.hand import Stake

UNSPLIT = -1
_ROUNDING = 1e-13  # A split that gains no more is a tie, and the stake must not turn on noise.


class Pair(NamedTuple):
    """An opening that may be split."""

    split: Split
    first: int
    second: int
    chance: Floats  # [up]: of the dealer's start and these two cards.
    plans: list[Plan]
    taken: Ints  # [up, lane]: the place of the plan that the player takes, or UNSPLIT.
    gain: Floats  # [up, figure, lane]: from splitting, over playing it unsplit; 0 if it cannot.


class SolvedRound:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.unsplit = solver.play(Situation())
        self._deals = solver.chance_of_deals()
        in_slot = self.unsplit.slots[..., None] == np.arange(len(self.unsplit.states))
        self.openings: Floats = np.tensordot(self._deals, in_slot)  # [up, slot]

    def pairs(self) -> Iterator[Pair]:
        """Solved as they are asked for, since each value's splits take much memory."""
        solver = self.solver
        for value in range(VALUES):
            split, most_hands = Split(solver, value), solver.model.split_hands(value)
            for first, second in product(solver.faces_of(value).tolist(), repeat=2):
                if plans := list(split.plans(first, second, Stake(), most_hands)):
                    yield self._pair(split, plans)

    def splitting_pairs(self) -> Iterator[Pair]:
        return (pair for pair in self.pairs() if np.any(pair.chance @ (pair.taken != UNSPLIT)))

    def unsplit_openings(self, pairs: Iterable[Pair]) -> Floats:
        """[up, slot]: the chance of each opening that the first lane goes on to play unsplit."""
        openings = self.openings.copy()
        for pair in pairs:
            slot = self.unsplit.slots[pair.first, pair.second]
            openings[:, slot] -= pair.chance * (pair.taken[:, 0] != UNSPLIT)
        return np.maximum(openings, 0)

    def result(self, pairs: Iterable[Pair] | None = None) -> Floats:
        """[figure, lane], for each unit of the opening bet. `pairs` may be kept ones."""
        total: Floats = np.einsum("us,usrl->rl", self.openings, self.unsplit.result)
        if self.solver.peeks.any():
            states = self.unsplit.states
            peeked = self.openings * self.solver.peeked(Situation(), states)
            total[PROFIT] += np.einsum("us,usl->l", peeked, self.solver.unplayed_profit(states))
            total[STAKE] += peeked.sum()
        for pair in self.pairs() if pairs is None else pairs:
            total += np.einsum("u,ul,url->rl", pair.chance, pair.taken != UNSPLIT, pair.gain)
        return total

    def _pair(self, split: Split, plans: list[Plan]) -> Pair:
        """A policy that splits does so as often as it can, which is its last plan."""
        first, second, policy = plans[0].first, plans[0].second, self.solver.policy
        unsplit = self.unsplit.result[:, self.unsplit.slots[first, second]]
        gain, taken = np.zeros_like(unsplit), np.full(unsplit[:, PROFIT].shape, UNSPLIT)
        for place, plan in enumerate(plans):
            its = split.result(plan) - unsplit
            is_better = (taken == UNSPLIT) | (its[:, PROFIT] >= gain[:, PROFIT]) | bool(policy)
            is_better &= plan.allowed[:, None]
            gain, taken[is_better] = np.where(is_better[:, None], its, gain), place
        gains = gain[:, PROFIT] > _ROUNDING
        splits = policy.splits(self.solver, first, second)[:, None] if policy else gains
        chance = self._deals[:, first, second]
        return Pair(split, first, second, chance, plans, np.where(splits, taken, UNSPLIT), gain)
