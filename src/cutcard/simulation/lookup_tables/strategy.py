"""The solver's play under one reveal, as tables."""

from collections.abc import Sequence

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.hands import BUST, POINTS, VALUES
from cutcard.maths.main_bet import kernels as solved
from cutcard.maths.main_bet.solved_round import UNSPLIT as NOT_SPLIT
from cutcard.maths.main_bet.solved_round import Pair, SolvedRound
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.maths.reveals.shapes import face_of
from cutcard.rules.cards import DECK
from cutcard.rules.multipliers import Reveal
from cutcard.simulation.kernels.layout import (
    DOUBLE,
    HIT,
    LEGAL,
    MANNERS,
    PLAY_BITS,
    SPLIT,
    SURRENDER,
    UNSPLIT,
    Strategy,
)
from cutcard.simulation.kernels.records import U8, U32
from cutcard.simulation.lookup_tables.counting import index_cells
from cutcard.simulation.lookup_tables.payouts import BUST_TOTALS, RANKS, TWO_CARD_21, Payouts

_WISHES = {solved.HIT: HIT, solved.DOUBLE: DOUBLE, solved.SURRENDER: SURRENDER}


def strategy_of(
    round: SolvedRound, pairs: Sequence[Pair], reveal: Reveal, payouts: Payouts
) -> Strategy:
    """For a solver of one lane that records. The bust totals are added to its states."""
    solver = round.solver
    faces, after = len(solver.faces.value), _after(solver)
    situations = {Situation(): round.unsplit}
    split_row, resplit_row = np.zeros(faces, np.uint8), np.zeros(VALUES, np.uint8)
    split_into = np.full((faces,) * 3, NOT_SPLIT, np.uint8)

    def row_of(pair: Pair, situation: Situation) -> int:
        situations.setdefault(situation, pair.split.play(situation))
        return UNSPLIT + list(situations).index(situation)

    for pair in pairs:
        value = pair.split.pair
        split_into[solver.ups, pair.first, pair.second] = pair.most_hands[:, 0]
        split_row[pair.first] = row_of(pair, Situation(value, (pair.first,)))
        if solver.model.split_hands(value) > 2:
            resplit_row[value] = row_of(pair, pair.split.known_to_a_resplit())

    plays = np.zeros((UNSPLIT + len(situations), faces, len(after)), np.uint8)
    for row, (situation, play) in enumerate(situations.items(), start=UNSPLIT):
        plays[row, solver.ups, : len(solver.states.hand)] = _plays(solver, situation, play)

    two_cards = after[after[0]]
    openings = np.ascontiguousarray(two_cards << PLAY_BITS | plays[UNSPLIT][:, two_cards])
    for pair in pairs:
        wished = split_into[:, pair.first, pair.second] > NOT_SPLIT
        openings[:, pair.first, pair.second] |= (SPLIT << LEGAL | SPLIT * wished).astype(np.uint8)
    cells = index_cells(solver.model.hands)[solver.states.hand]
    rows = np.add.outer(MANNERS * _endings(solver), range(MANNERS)).ravel()
    return Strategy(
        face=np.array([face_of(card, reveal) for card in DECK], np.uint8),
        after=after,
        plays=plays.ravel(),
        states=len(after),
        row_size=plays[0].size,
        openings=openings,
        split_into=split_into,
        split_row=split_row,
        resplit_row=resplit_row,
        index_cell=np.pad(cells, (0, len(BUST_TOTALS))).astype(np.uint8),
        endings=(rows | payouts.marks(reveal)[rows]).astype(np.uint32),
        profit=payouts.profit(reveal),
    )


def _after(solver: Solver) -> U32:
    hands, states, faces = solver.model.hands, solver.states, solver.faces
    hand = hands.after[:, faces.value][states.hand]
    hard = (hands.counts @ POINTS)[states.hand, None] + POINTS[faces.value]
    # A hand that has ended is never drawn to, so any state will do for it.
    bust = len(states.hand) + np.clip(hard - BUST_TOTALS[0], 0, len(BUST_TOTALS) - 1)
    after = np.where(hand == BUST, bust, states.lookup[hand, states.held[:, None] | faces.held])
    return np.pad(after.astype(np.uint32), ((0, len(BUST_TOTALS)), (0, 0)))


def _plays(solver: Solver, situation: Situation, play: Play) -> U8:
    """[up, state]"""
    legal = _bits(solver.legal(situation, np.arange(len(solver.states.hand))))
    wishes = play.hits[..., 0] * np.uint8(HIT)
    wishes[:, play.states] |= _bits(play.action == np.arange(len(_WISHES) + 1))
    return (wishes & legal | legal << LEGAL).astype(np.uint8)


def _bits(actions: Bools) -> U8:
    """From a last axis that runs over the solver's actions."""
    each = [actions[..., action] * np.uint8(bit) for action, bit in _WISHES.items()]
    bits: U8 = np.bitwise_or.reduce(each)
    return bits


def _endings(solver: Solver) -> Ints:
    states = solver.states
    is_two_card_21 = solver.is_blackjack(np.arange(len(states.hand)))
    rank = np.where(is_two_card_21, TWO_CARD_21, states.strength[states.hand])
    return np.concatenate([len(BUST_TOTALS) + RANKS * states.held + rank, range(len(BUST_TOTALS))])
