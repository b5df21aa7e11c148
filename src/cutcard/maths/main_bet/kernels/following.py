"""The forward pass: the chance of passing through each state, and of each way to end."""

from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.compiled.classed_game import BUST, GIVEN_UP
from cutcard.maths.compiled.tables import FREE_DOUBLE
from cutcard.maths.hands import VALUES
from cutcard.maths.jit import kernel, kernel_part
from cutcard.maths.main_bet.kernels.drawing import (
    DOUBLE,
    GIVE_UP,
    HIT,
    Chances,
    Shoes,
    chance_of,
    draw_at,
    weigh_values,
)
from cutcard.maths.main_bet.kernels.job import Choices
from cutcard.maths.main_bet.states import NEXT, States
from cutcard.maths.main_bet.terms import Terms


class _Job(NamedTuple):
    states: States
    shoes: Shoes
    terms: Terms
    choices: Choices
    reach: Floats
    ends: Floats
    chances: Chances


def follow_hands(
    states: States, shoes: Shoes, terms: Terms, reach: Floats, choices: Choices
) -> Floats:
    """[up, layer, held, row, outcome]: the chance of ending so, against such a dealer.

    `reach` [layer, state, up] comes with the chance of starting with each two cards, and
    leaves with that of passing through each state. The first lane of `choices` is played.
    """
    ups, (layers, rows), held = len(shoes.start), terms.any_moves.shape, states.lookup.shape[1]
    ends = np.zeros((ups, layers, held, rows, shoes.dealer.shape[-1]))
    begun = slice(states.first_state[np.searchsorted(states.size, 3)])
    dealer = shoes.dealer[shoes.start, shoes.facing[states.hand[begun]][:, None]]
    ends[:, 0, 0, BUST] = np.einsum("su,suo->uo", reach[0, begun], dealer)
    chances = Chances(*np.empty((2, VALUES, ups)))
    _follow_hands(_Job(states, shoes, terms, choices, reach, ends, chances))
    ends[:, :, 0, BUST] -= ends[:, :, :, BUST + 1 :].sum(axis=(2, 3))
    return ends


@kernel
def _follow_hands(job: _Job) -> None:
    states, ups = job.states, len(job.shoes.start)
    for hand in range(len(states.size)):
        is_weighed = False
        for state in range(states.first_state[hand], states.first_state[hand + 1]):
            for layer in range(len(job.reach)):
                for up in range(ups):
                    if job.reach[layer, state, up]:
                        if not is_weighed:
                            weigh_values(states, job.shoes, hand, 0, ups, job.chances)
                        is_weighed = True
                        _act(job, layer, state, up)


@kernel_part
def _act(job: _Job, layer: int, state: int, up: int) -> None:
    """A layer's BUST gathers the chance of entering it and not doubling out of it."""
    states, shoes, ends, into = job.states, job.shoes, job.ends, layer
    hand, start, chance = states.hand[state], shoes.start[up], job.reach[layer, state, up]
    dealer, row = shoes.dealer[start, shoes.facing[hand]], states.row[hand]
    action = job.choices[up, layer, state, 0]
    if action == DOUBLE:
        is_free = job.terms.moves[layer, row, start] & FREE_DOUBLE
        into = job.terms.doubled[layer, 1 if is_free else 0]
        _add(ends[up, layer, 0, BUST], -chance, dealer)
        _add(ends[up, into, 0, BUST], chance, dealer)
    elif action != HIT:
        ending = GIVEN_UP if action == GIVE_UP else row
        _add(ends[up, layer, states.held[state], ending], chance, dealer)
        return
    for draw in range(states.first_draw[state], states.first_draw[state + 1]):
        drawn = chance_of(shoes, up, draw_at(states, draw, 0), job.chances)
        job.reach[into, states.draws[draw, NEXT], up] += chance * drawn


@kernel_part
def _add(by_outcome: Floats, chance: float, dealer: Floats) -> None:
    for outcome in range(len(dealer)):
        by_outcome[outcome] += chance * dealer[outcome]
