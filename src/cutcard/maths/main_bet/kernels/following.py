"""The forward pass: the chance of passing through each state, and of each way to end."""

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
from cutcard.maths.main_bet.kernels.valuing import Choices
from cutcard.maths.main_bet.states import NEXT, States
from cutcard.maths.main_bet.terms import Terms


def follow_hands(
    states: States, shoes: Shoes, terms: Terms, reach: Floats, choices: Choices
) -> Floats:
    """[up, layer, held, row, outcome]: the chance of ending so, against such a dealer.

    `reach` [layer, state, up] comes with the chance of starting in each state of layer 0, and leaves
    with the chance of passing through each. The first lane of `choices` is played.
    """
    ups, (layers, rows), held = len(shoes.start), terms.any_moves.shape, states.lookup.shape[1]
    ends = np.zeros((ups, layers, held, rows, shoes.dealer.shape[-1]))
    begun = np.flatnonzero(reach[0].any(axis=1))
    dealer = shoes.dealer[shoes.facing[states.hand[begun]][:, None], shoes.start]
    ends[:, 0, 0, BUST] = np.einsum("su,suo->uo", reach[0, begun], dealer)
    _follow_hands(states, shoes, terms, reach, choices, ends, Chances(*np.empty((2, VALUES, ups))))
    ends[:, :, 0, BUST] -= ends[:, :, :, BUST + 1 :].sum(
        axis=(2, 3)
    )  # What entered, less what ended.
    return ends


@kernel
def _follow_hands(
    states: States,
    shoes: Shoes,
    terms: Terms,
    reach: Floats,
    choices: Choices,
    ends: Floats,
    chances: Chances,
) -> None:
    """A layer's BUST gathers the chance of entering it and not doubling out of it."""
    weighed = -1
    for state, hand in enumerate(states.hand):
        for layer in range(len(reach)):
            for up, start in enumerate(shoes.start):
                if not (chance := reach[layer, state, up]):
                    continue
                action, into = choices[up, layer, state, 0], layer
                dealer, row = shoes.dealer[shoes.facing[hand], start], states.row[hand]
                if action == DOUBLE:
                    into = terms.doubled[
                        layer, int(terms.moves[layer, row, start] & FREE_DOUBLE > 0)
                    ]
                    _add(ends[up, layer, 0, BUST], -chance, dealer)
                    _add(ends[up, into, 0, BUST], chance, dealer)
                elif action != HIT:
                    ending = GIVEN_UP if action == GIVE_UP else row
                    _add(ends[up, layer, states.held[state], ending], chance, dealer)
                    continue
                if weighed != hand:
                    weighed = hand
                    weigh_values(states, shoes, hand, 0, len(shoes.start), chances)
                for draw in range(states.first_draw[state], states.first_draw[state + 1]):
                    drawn = chance_of(shoes, up, draw_at(states, draw), chances)
                    reach[into, states.draws[draw, NEXT], up] += chance * drawn


@kernel_part
def _add(by_outcome: Floats, chance: float, dealer: Floats) -> None:
    for outcome in range(len(dealer)):
        by_outcome[outcome] += chance * dealer[outcome]
