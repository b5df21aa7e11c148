"""How many free stakes a split leads to, resplits included.

While only two cards can double for free, the hands' second cards decide it. Whatever is drawn
between them, those and the hole card are as likely as so many cards dealt in a row.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np

from cutcard.maths.arrays import Bools, Floats
from cutcard.maths.compiled.tables import FREE_DOUBLE
from cutcard.maths.main_bet.kernels.drawing import DOUBLE
from cutcard.maths.main_bet.solver import Play, Solver
from cutcard.maths.main_bet.splits import Origin, Plan
from cutcard.maths.side_bets.played.endings import makes_blackjack
from cutcard.rules.main_bet.hand import Stake

_Waiting = tuple[tuple[Origin, int], ...]  # The hands that have one card, and its face.


def doubles_free_on_two_cards_only(solver: Solver, stake: Stake) -> bool:
    longer = np.flatnonzero(solver.states.size[solver.states.hand] > 2)
    return not np.any(solver.moves(stake, longer) & FREE_DOUBLE)


def free_stakes(solver: Solver, plan: Plan, plays: Mapping[Origin, Play]) -> Floats:
    """[up, whether the dealer has blackjack, free stakes], given that the pair is split so."""
    opening = (Origin.FIRST, plan.first), (Origin.SECOND, plan.second)
    again = plan.pairing if plan.most_hands > 2 else ()
    hands = [*opening, *((Origin.RESPLIT, face) for face in again)]
    doubles = np.array([_doubles_free(solver, plan.stakes[o], plays[o], face) for o, face in hands])
    needed, faces = makes_blackjack(solver)[:, solver.faces.value], np.arange(doubles.shape[-1])

    # Second cards that fare alike are dealt as one kind, and the first of them stands for all.
    traits = np.vstack([*doubles, needed, np.where(np.isin(faces, again), faces, -1)])
    _, kinds, kind_of = np.unique(traits, axis=1, return_index=True, return_inverse=True)
    of_kind = kind_of.ravel()[:, None] == np.arange(len(kinds))
    in_shoe = solver.left(plan.first, plan.second) @ of_kind

    @cache
    def deal(waiting: _Waiting, made: int, gone: tuple[int, ...]) -> Floats:
        left = np.maximum(in_shoe - np.bincount(gone, minlength=len(kinds)), 0)
        chances = left / left.sum(axis=1, keepdims=True)
        found = np.zeros((len(left), 2, 2 * plan.most_hands))
        if not waiting:
            found[:, 1, 0] = (chances * needed[:, kinds]).sum(axis=1)
            found[:, 0, 0] = (chances * ~needed[:, kinds]).sum(axis=1)
            return found
        hand, *rest = waiting
        for kind, face in enumerate(kinds.tolist()):
            drawn = tuple(sorted((*gone, kind)))
            if face in again and made < plan.most_hands:
                after = deal((hand, (Origin.RESPLIT, face), *rest), made + 1, drawn)
                is_free = np.full(len(left), plan.stakes[Origin.RESPLIT].free)
            else:
                after, is_free = deal(tuple(rest), made, drawn), doubles[hands.index(hand), :, face]
            after = np.where(is_free[:, None, None], np.roll(after, 1, axis=2), after)
            found += chances[:, kind, None, None] * after
        return found

    return np.roll(deal(opening, 2, ()), plan.stakes[Origin.SECOND].free, axis=2)


def _doubles_free(solver: Solver, stake: Stake, play: Play, face: int) -> Bools:
    """[up, second face]"""
    is_free = solver.moves(stake, play.states)[:, 0] & FREE_DOUBLE > 0
    doubles: Bools = (is_free & (play.action[..., 0] == DOUBLE))[:, play.slots[face]]
    return doubles
