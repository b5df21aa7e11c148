"""The states that a hand can be in under a shape of reveal, and how a card leads between them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled.hands import NO_HAND
from cutcard.maths.hands import VALUES
from cutcard.maths.jit import kernel, kernel_part
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Shape, bit_of, sets_of
from cutcard.rules.cards import Card
from cutcard.rules.multipliers import Reveal

# The columns of a draw. It brings a card of its GROUP if NEW, and otherwise any other of its VALUE.
# The hand already holds SPENT cards of the group.
NEXT, NEXT_CELL, VALUE, GROUP, SPENT, NEW = range(6)


class Faces(NamedTuple):
    """The cards that the main bet can tell apart: each multiplier card, and the rest by kind."""

    value: Ints
    kind: Ints
    held: Ints  # The face's bit, or 0.
    in_shoe: Floats


class States(NamedTuple):
    """A state is a hand and the set of multiplier cards in it, one bit a card."""

    hand: Ints
    held: Ints
    prize: Ints  # Its row of `Prizes`.
    cell: Ints  # Where its worth is kept. Hands of one size need only those of the next.
    lookup: Ints  # [hand, held]: the state.
    first_state: Ints  # Those of hand h are first_state[h] to first_state[h + 1].
    first_draw: Ints  # Likewise, each state's `draws`.
    draws: NDArray[np.int32]  # [draw, column]: what one more card can do without a bust.
    groups: Floats  # [group, face]: 1 where the face is in it.
    counts: Ints  # The rest are by hand, as in `Hands` and `GameModel`.
    size: Ints
    row: Ints
    after: Ints


def faces_for(model: GameModel, shape: Shape, copies: Floats) -> Faces:
    """A game with multiplier cards has one kind to a value."""
    kinds = len(model.of_kind)
    kind = np.array([*shape, *range(kinds)])
    held = np.array([1 << bit for bit in range(len(shape))] + [0] * kinds)
    in_shoe = np.concatenate([copies, model.of_kind - np.bincount(shape, copies, kinds)])
    return Faces(model.compiled.values[kind], kind, held, in_shoe)


def face_of(model: GameModel, card: Card, reveal: Reveal) -> int:
    bit = bit_of(card, reveal)
    return bit.bit_length() - 1 if bit else len(reveal) + model.compiled.kind_of[card]


def states_for(model: GameModel, shape: Shape) -> States:
    hands, values, sets = model.hands, np.array(shape, np.int64), sets_of(shape)
    needs = sets @ (values[:, None] == np.arange(VALUES))
    possible = np.ones((len(hands.keys), len(needs)), bool)
    for value in set(shape):
        possible &= needs[:, value] <= hands.counts[:, value, None]
    hand, held = (np.ascontiguousarray(axis) for axis in np.nonzero(possible))
    size = hands.size[hand]
    place = np.arange(len(hand)) - np.searchsorted(size, size)  # Among those of its size.
    kinds = len(model.of_kind)
    # Each set of multiplier cards, from the empty one; and then each kind of card by itself.
    groups = np.zeros((len(sets) + kinds, len(shape) + kinds))
    groups[: len(sets), : len(shape)], groups[len(sets) :, len(shape) :] = sets, np.eye(kinds)
    states = States(
        hand=hand,
        held=held,
        prize=held,
        cell=place + size % 2 * (place.max() + 1),
        lookup=np.cumsum(possible).reshape(possible.shape) - 1,
        first_state=np.searchsorted(hand, np.arange(len(hands.keys) + 1)),
        first_draw=np.empty(len(hand) + 1, np.int64),
        draws=np.empty((len(hand) * (kinds + len(shape)), NEW + 1), np.int32),
        groups=groups,
        counts=hands.counts,
        size=hands.size,
        row=model.rows,
        after=hands.after,
    )
    first_bit = np.searchsorted(values, np.arange(VALUES + 1))
    _list_draws(states, first_bit, model.compiled.values, hands.exact, hands.kinds)
    return states._replace(draws=states.draws[: states.first_draw[-1]])


@kernel
def _list_draws(states: States, first_bit: Ints, values: Ints, exact: Bools, kinds: Ints) -> None:
    """An exact hand draws each kind of card. Any other draws a multiplier card that it lacks, or
    some other card of a value: a second copy adds nothing. A value's cards start at `first_bit`.
    """
    draw, sets = 0, states.lookup.shape[1]
    for state in range(len(states.hand)):
        hand, held = states.hand[state], states.held[state]
        states.first_draw[state] = draw
        for kind, value in enumerate(values):
            after = states.after[hand, kind]
            if after == NO_HAND:
                break
            if exact[hand]:
                draw = _add(states, draw, after, 0, (value, sets + kind, kinds[hand, kind], 1))
            elif kind == 0 or value != values[kind - 1]:
                lacking = 0
                for bit in range(first_bit[value], first_bit[value + 1]):
                    if not held >> bit & 1:
                        lacking |= 1 << bit
                        draw = _add(states, draw, after, held | 1 << bit, (value, 1 << bit, 0, 1))
                draw = _add(states, draw, after, held, (value, lacking, 0, 0))
    states.first_draw[len(states.hand)] = draw


@kernel_part
def _add(states: States, draw: int, hand: int, held: int, card: tuple[int, int, int, int]) -> int:
    row, after = states.draws[draw], states.lookup[hand, held]
    row[NEXT], row[NEXT_CELL] = after, states.cell[after]
    row[VALUE], row[GROUP], row[SPENT], row[NEW] = card
    return draw + 1
