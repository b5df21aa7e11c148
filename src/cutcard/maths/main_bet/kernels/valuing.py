"""The backward pass: what each state is worth, from the largest hands to the smallest.

Reveals with the same card values differ only in what they pay, so they run side by side in lanes.
"""

import numpy as np

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.compiled.hands import NO_HAND
from cutcard.maths.compiled.tables import FREE_DOUBLE, MAY_DOUBLE, MAY_GIVE_UP, MAY_HIT
from cutcard.maths.hands import VALUES
from cutcard.maths.jit import kernel, kernel_part, kernel_step
from cutcard.maths.main_bet.kernels.choosing import choose, stand_or_hit
from cutcard.maths.main_bet.kernels.drawing import ACTIONS, Chances, Shoes, weigh_values
from cutcard.maths.main_bet.kernels.job import (
    NOT_ASKED,
    OPTION_ROWS,
    Choices,
    Columns,
    Job,
    Valued,
    mean,
)
from cutcard.maths.main_bet.kernels.linear import Forms, forms_for, to_lanes, value_by_forms
from cutcard.maths.main_bet.prizes import Prizes
from cutcard.maths.main_bet.states import States
from cutcard.maths.main_bet.terms import BY_TIMES, GIVING_UP, STAKE, STANDING, Terms

_MANY_LANES = 24  # From here on, linear forms save more than they cost.


class Valuer:
    """It keeps its largest array from one pass to the next, since fresh memory is slow."""

    def __init__(self, states: States, prizes: Prizes, ups: int) -> None:
        self._states, self._prizes, self._ups = states, prizes, ups
        self._cells, self._lanes = int(states.cell.max()) + 1, prizes.times.shape[1]
        self._worth: Floats = np.empty((0, 0))

    def value(
        self,
        shoes: Shoes,
        terms: Terms,
        asked: Ints,
        choices: Choices,
        *,
        follow: bool,
        by_action: bool,
    ) -> Valued:
        """Plays by `choices` if `follow`, or else at best, which it writes there if it can."""
        states, ups, lanes = self._states, self._ups, self._lanes
        rows = OPTION_ROWS + len(terms.doubled) * terms.figures * self._cells
        if len(self._worth) < rows:
            self._worth = aligned(rows, ups if lanes == 1 else lanes)
        self._worth[:OPTION_ROWS] = 0
        slots, reached = np.full(len(states.hand), NOT_ASKED), np.zeros(len(states.size), np.int64)
        slots[asked], reached[states.hand[asked]] = np.arange(len(asked)), 1
        valued = Valued(
            np.empty((ups, len(asked), lanes), np.uint8),
            np.empty((ups, len(asked), STAKE + 1, lanes)),
            np.empty((ups, len(asked), ACTIONS * by_action, lanes)),
        )
        job = Job(
            *(states, shoes, terms, self._prizes, slots, choices, follow, valued),
            reached=reached,
            worth=self._worth,
            cells=self._cells,
            chances=Chances(*np.empty((2, VALUES, ups))),
            moves=np.empty(ups, np.int64),
            gain=np.zeros((GIVING_UP + 1, BY_TIMES + 1, ups)),
            doubling=np.zeros((STAKE + 1, ups)),
        )
        # Walking the states costs more than the sums, so a walk fills many columns of `worth`.
        if lanes == 1:
            _value_ups(job)
        else:
            by_forms = lanes >= _MANY_LANES and not (
                terms.chooses_later or by_action or choices.size
            )
            _value_lanes(job, forms_for(self._prizes.times, rows * by_forms))
        return valued


@kernel
def _value_ups(job: Job) -> None:
    """Each literal 1, here and below, compiles a loop away."""
    _mark_reached(job.states, job.terms, job.reached)
    _walk(job, Columns(0, len(job.shoes.start), 1), len(job.reached))


@kernel
def _value_lanes(job: Job, forms: Forms) -> None:
    _mark_reached(job.states, job.terms, job.reached)
    short = 0  # How many hands are not valued by forms.
    for size in job.states.size:
        short += size <= 2 or not forms.form.size
    for up in range(len(job.shoes.start)):
        _walk_by_forms(job, forms, up, short)
        _walk(job, Columns(up, 1, job.prizes.times.shape[1]), short)


@kernel_step
def _mark_reached(states: States, terms: Terms, reached: Ints) -> None:
    for hand in range(len(reached)):
        layers = 0
        for layer in range(len(terms.doubled) if reached[hand] else 0):
            moves = terms.any_moves[layer, states.row[hand]] * (reached[hand] >> layer & 1)
            layers |= (moves & MAY_HIT > 0) << layer
            for deeper in terms.doubled[layer]:
                layers |= (moves & MAY_DOUBLE > 0 and deeper > 0) << deeper
        for kind in range(states.after.shape[1] if layers else 0):
            if states.after[hand, kind] != NO_HAND:
                reached[states.after[hand, kind]] |= layers


@kernel_part
def _walk(job: Job, columns: Columns, hands: int) -> None:
    """Over so many of the smallest hands."""
    states, terms = job.states, job.terms
    for hand in range(hands - 1, -1, -1):
        if job.reached[hand]:
            weigh_values(states, job.shoes, hand, columns.first_up, columns.ups, job.chances)
        for layer in range(len(terms.doubled)):
            if job.reached[hand] >> layer & 1:
                moves = terms.any_moves[layer, states.row[hand]]
                _weigh_endings(job, hand, layer, columns)
                is_simple = terms.figures == 1 and not moves & (MAY_DOUBLE | MAY_GIVE_UP)
                for state in range(states.first_state[hand], states.first_state[hand + 1]):
                    if is_simple and job.slots[state] == NOT_ASKED:
                        stand_or_hit(job, layer, state, moves & MAY_HIT, columns)
                    else:
                        choose(job, layer, state, moves, columns)


@kernel_part
def _walk_by_forms(job: Job, forms: Forms, up: int, short: int) -> None:
    states = job.states
    for hand in range(len(job.reached) - 1, short - 1, -1):
        if job.reached[hand]:
            weigh_values(states, job.shoes, hand, up, 1, job.chances)
        for layer in range(len(job.terms.doubled)):
            if job.reached[hand] >> layer & 1:
                _weigh_endings(job, hand, layer, Columns(up, 1, 1))
                for state in range(states.first_state[hand], states.first_state[hand + 1]):
                    value_by_forms(job, forms, layer, state, up)
                    if states.size[hand] == 3:
                        to_lanes(job, forms, layer, state)


@kernel_part
def _weigh_endings(job: Job, hand: int, layer: int, columns: Columns) -> None:
    terms, row, shoe = job.terms, job.states.row[hand], job.shoes.facing[hand]
    for n in range(columns.ups):
        start = job.shoes.start[columns.first_up + n]
        dealer = job.shoes.dealer[start, shoe]
        moves = job.moves[n] = terms.moves[layer, row, start]
        for ending in range(GIVING_UP + 1 if moves & MAY_GIVE_UP else STANDING + 1):
            gain = terms.gain[layer, row, ending, start]
            for part in range(len(gain)):
                job.gain[ending, part, n] = mean(gain[part], dealer)
        for figure in range(STAKE + 1 if moves & MAY_DOUBLE else 0):
            before = terms.bust[layer, figure, start]
            after = terms.bust[terms.doubled[layer, int(moves & FREE_DOUBLE > 0)], figure, start]
            job.doubling[figure, n] = mean(after, dealer) - mean(before, dealer)
