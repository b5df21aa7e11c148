"""The backward pass: what each state is worth, from the largest hands to the smallest.

Reveals with the same card values differ only in what they pay, so they run side by side in lanes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.compiled.hands import NO_HAND
from cutcard.maths.compiled.tables import FREE_DOUBLE, MAY_DOUBLE, MAY_GIVE_UP, MAY_HIT
from cutcard.maths.hands import VALUES
from cutcard.maths.jit import kernel, kernel_part, kernel_step
from cutcard.maths.main_bet.kernels.drawing import (
    ACTIONS,
    DOUBLE,
    HIT,
    STAND,
    Chances,
    Shoes,
    chance_of,
    draw_at,
    weigh_values,
)
from cutcard.maths.main_bet.prizes import Prizes
from cutcard.maths.main_bet.states import States
from cutcard.maths.main_bet.terms import (
    BY_TIMES,
    FIXED,
    GIVING_UP,
    PROFIT,
    STAKE,
    STANDING,
    WITHOUT,
    Terms,
)

Choices = NDArray[np.uint8]  # [up, layer, state, lane]: an action.

_NOT_ASKED = -1
# The first rows of `worth` hold each figure of hitting, of a cash double and of a free one.
_HITTING, _DOUBLING, _OPTION_ROWS = 0, 2, 6


class Valued(NamedTuple):
    """Of the states asked about, in layer 0."""

    action: Ints  # [up, asked, lane]
    result: Floats  # [up, asked, figure, lane]
    profit: Floats  # [up, asked, action, lane], or empty; minus infinity where it is not legal.


class _Job(NamedTuple):
    states: States
    shoes: Shoes
    terms: Terms
    prizes: Prizes
    slots: Ints  # [state]: its place among those asked about.
    choices: Choices
    follow: bool
    valued: Valued


class _Workspace(NamedTuple):
    reached: Ints  # [hand]: a bit for each layer.
    worth: Floats  # [option, or else layer and figure and cell; column]
    cells: int
    chances: Chances
    # For the hand and layer being valued, by the column's `up`.
    moves: Ints
    gain: Floats  # [ending, part, up]
    doubling: Floats  # [figure, up]: what a double adds, even if it busts.


class _Columns(NamedTuple):
    """One of `ups` and `lanes` is 1, so a column's number is the sum of its two places."""

    first_up: int
    ups: int
    lanes: int


def value_hands(
    states: States,
    shoes: Shoes,
    terms: Terms,
    prizes: Prizes,
    asked: Ints,
    choices: Choices,
    *,
    follow: bool,
    by_action: bool,
) -> Valued:
    """Plays by `choices` if `follow`. Otherwise at best, which it writes there unless that is empty."""
    ups, lanes, cells = len(shoes.start), prizes.times.shape[1], int(states.cell.max()) + 1
    slots = np.full(len(states.hand), _NOT_ASKED)
    slots[asked] = np.arange(len(asked))
    valued = Valued(
        np.empty((ups, len(asked), lanes), np.int64),
        np.empty((ups, len(asked), STAKE + 1, lanes)),
        np.empty((ups, len(asked), ACTIONS * by_action, lanes)),
    )
    rows = _OPTION_ROWS + len(terms.doubled) * terms.figures * cells
    work = _Workspace(
        reached=np.zeros(len(states.size), np.int64),
        worth=aligned(rows, ups if lanes == 1 else lanes),
        cells=cells,
        chances=Chances(*np.empty((2, VALUES, ups))),
        moves=np.empty(ups, np.int64),
        gain=np.zeros((GIVING_UP + 1, BY_TIMES + 1, ups)),
        doubling=np.zeros((STAKE + 1, ups)),
    )
    work.reached[states.hand[asked]] = 1
    work.worth[:_OPTION_ROWS] = 0
    _value_hands(_Job(states, shoes, terms, prizes, slots, choices, follow, valued), work)
    return valued


@kernel
def _value_hands(job: _Job, work: _Workspace) -> None:
    """Walking the states costs more than the sums, so a walk fills many columns of `worth`: every
    lane for one up, or every up for one lane. Each literal 1 compiles a loop away.
    """
    _mark_reached(job.states, job.terms, work.reached)
    ups, lanes = len(job.shoes.start), job.prizes.times.shape[1]
    if ups == lanes == 1:
        _walk(job, work, _Columns(0, 1, 1))
    elif lanes == 1:
        _walk(job, work, _Columns(0, ups, 1))
    else:
        for up in range(ups):
            _walk(job, work, _Columns(up, 1, lanes))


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
def _walk(job: _Job, work: _Workspace, columns: _Columns) -> None:
    states, terms = job.states, job.terms
    for hand in range(len(work.reached) - 1, -1, -1):
        if work.reached[hand]:
            weigh_values(states, job.shoes, hand, columns.first_up, columns.ups, work.chances)
        for layer in range(len(terms.doubled)):
            if work.reached[hand] >> layer & 1:
                moves = terms.any_moves[layer, states.row[hand]]
                _weigh_endings(job, work, hand, layer, columns)
                is_simple = terms.figures == 1 and not moves & (MAY_DOUBLE | MAY_GIVE_UP)
                for state in range(states.first_state[hand], states.first_state[hand + 1]):
                    if is_simple and job.slots[state] == _NOT_ASKED:
                        _stand_or_hit(job, work, layer, state, moves & MAY_HIT, columns)
                    else:
                        _weigh_options(job, work, layer, state, moves, columns)
                        _choose(job, work, layer, state, columns)


@kernel_part
def _weigh_endings(job: _Job, work: _Workspace, hand: int, layer: int, columns: _Columns) -> None:
    terms, row, dealer = job.terms, job.states.row[hand], job.shoes.dealer[job.shoes.facing[hand]]
    for n in range(columns.ups):
        start = job.shoes.start[columns.first_up + n]
        moves = work.moves[n] = terms.moves[layer, row, start]
        for ending in range(GIVING_UP + 1 if moves & MAY_GIVE_UP else STANDING + 1):
            gain = terms.gain[layer, row, ending, start]
            for part in range(len(gain)):
                work.gain[ending, part, n] = _mean(gain[part], dealer[start])
        for figure in range(STAKE + 1 if moves & MAY_DOUBLE else 0):
            before = terms.bust[layer, figure, start]
            after = terms.bust[terms.doubled[layer, int(moves & FREE_DOUBLE > 0)], figure, start]
            work.doubling[figure, n] = _mean(after, dealer[start]) - _mean(before, dealer[start])


@kernel_part
def _mean(by_outcome: Floats, dealer: Floats) -> float:
    mean = 0.0
    for outcome in range(len(dealer)):
        mean += by_outcome[outcome] * dealer[outcome]
    return mean


@kernel_part
def _first_row(job: _Job, work: _Workspace, layer: int, figure: int) -> int:
    return _OPTION_ROWS + (layer * job.terms.figures + figure) * work.cells


@kernel_part
def _stand_or_hit(
    job: _Job, work: _Workspace, layer: int, state: int, may_hit: int, columns: _Columns
) -> None:
    """As `_choose`, but quicker, for the many states that have no other choice."""
    first, prize = _first_row(job, work, layer, PROFIT), job.states.prize[state]
    cell, worth, times, choices = (
        first + job.states.cell[state],
        work.worth,
        job.prizes.times,
        job.choices,
    )
    if may_hit:
        _value_drawing(job, work, state, cell, first, columns)
    for n in range(columns.ups):
        up, win = columns.first_up + n, work.gain[STANDING, BY_TIMES, n]
        base = (
            work.gain[STANDING, FIXED, n]
            + job.prizes.plain[prize] * work.gain[STANDING, WITHOUT, n]
        )
        if not work.moves[n] & MAY_HIT:
            for lane in range(columns.lanes):
                worth[cell, n + lane] = base + win * times[prize, lane]
        elif choices.size:
            for lane in range(columns.lanes):
                stand, draw = base + win * times[prize, lane], worth[cell, n + lane]
                hit = choices[up, layer, state, lane] == HIT if job.follow else draw > stand
                choices[up, layer, state, lane] = HIT if hit else STAND
                worth[cell, n + lane] = draw if hit else stand
        else:
            for lane in range(columns.lanes):
                stand, draw = base + win * times[prize, lane], worth[cell, n + lane]
                worth[cell, n + lane] = draw if draw > stand else stand  # `max` does not vectorise.


@kernel_part
def _weigh_options(
    job: _Job, work: _Workspace, layer: int, state: int, moves: int, columns: _Columns
) -> None:
    for option in range(_OPTION_ROWS // 2):
        into = job.terms.doubled[layer, option - 1] if option else layer
        if into and moves & MAY_DOUBLE if option else moves & MAY_HIT:
            for figure in range(job.terms.figures):
                first = _first_row(job, work, into, figure)
                _value_drawing(job, work, state, 2 * option + figure, first, columns)


@kernel_part
def _choose(job: _Job, work: _Workspace, layer: int, state: int, columns: _Columns) -> None:
    """Of equal actions it takes the first."""
    prize, slot, worth = job.states.prize[state], job.slots[state], work.worth
    cell, plain = (
        _first_row(job, work, layer, PROFIT) + job.states.cell[state],
        job.prizes.plain[prize],
    )
    for n in range(columns.ups):
        up, moves = columns.first_up + n, work.moves[n]
        doubling = _DOUBLING + 2 * (moves & FREE_DOUBLE > 0)
        for lane in range(columns.lanes):
            column, times = n + lane, job.prizes.times[prize, lane]
            gains = (
                _gain(work, STANDING, n, plain, times),
                worth[_HITTING, column] if moves & MAY_HIT else -np.inf,
                worth[doubling, column] + work.doubling[PROFIT, n]
                if moves & MAY_DOUBLE
                else -np.inf,
                _gain(work, GIVING_UP, n, plain, times) if moves & MAY_GIVE_UP else -np.inf,
            )
            action, best = STAND, gains[STAND]
            wanted = job.choices[up, layer, state, lane] if job.follow else ACTIONS
            for other in range(HIT, ACTIONS):
                if other == wanted or (wanted == ACTIONS and gains[other] > best):
                    action, best = other, gains[other]
            if job.choices.size:
                job.choices[up, layer, state, lane] = action
            added = worth[_HITTING + STAKE, column] if action == HIT else 0.0
            if action == DOUBLE:
                added = worth[doubling + STAKE, column] + work.doubling[STAKE, n]
            worth[cell, column] = best
            if job.terms.figures > STAKE:
                worth[cell + work.cells, column] = added
            if slot != _NOT_ASKED and layer == 0:
                job.valued.action[up, slot, lane] = action
                job.valued.result[up, slot, PROFIT, lane] = best
                job.valued.result[up, slot, STAKE, lane] = added
                for each in range(job.valued.profit.shape[2]):
                    job.valued.profit[up, slot, each, lane] = gains[each]
        if slot != _NOT_ASKED and layer == 0:
            _add_bust(job, up, state, slot)


@kernel_part
def _gain(work: _Workspace, ending: int, n: int, plain: float, times: float) -> float:
    gain = work.gain
    found: float = (
        gain[ending, FIXED, n]
        + plain * gain[ending, WITHOUT, n]
        + times * gain[ending, BY_TIMES, n]
    )
    return found


@kernel_part
def _add_bust(job: _Job, up: int, state: int, slot: int) -> None:
    """Turns what an asked state gains over a bust into its whole profit and stake."""
    start, valued = job.shoes.start[up], job.valued
    dealer = job.shoes.dealer[job.shoes.facing[job.states.hand[state]], start]
    profit, stake = (
        _mean(job.terms.bust[0, PROFIT, start], dealer),
        _mean(job.terms.bust[0, STAKE, start], dealer),
    )
    for lane in range(valued.result.shape[-1]):
        valued.result[up, slot, PROFIT, lane] += profit
        valued.result[up, slot, STAKE, lane] += stake
        for action in range(valued.profit.shape[2]):
            valued.profit[up, slot, action, lane] += profit


@kernel_part
def _value_drawing(
    job: _Job, work: _Workspace, state: int, out: int, first_row: int, columns: _Columns
) -> None:
    """Sets a row of `worth` to the mean over the next card, from the cells at `first_row`."""
    states, shoes, chances = job.states, job.shoes, work.chances
    worth, then = work.worth, work.worth[first_row:]
    first, last = states.first_draw[state], states.first_draw[state + 1]
    first_up, ups, lanes = columns
    # Two draws to a pass, which halves the writes. An odd one goes first, in place of zeroing.
    if (last - first) % 2:
        one = draw_at(states, first)
        for n in range(ups):
            chance = chance_of(shoes, first_up + n, one, chances)
            for lane in range(lanes):
                worth[out, n + lane] = chance * then[one.cell, n + lane]
    else:
        for column in range(ups * lanes):
            worth[out, column] = 0.0
    for draw in range(first + (last - first) % 2, last, 2):
        one, two = draw_at(states, draw), draw_at(states, draw + 1)
        for n in range(ups):
            a = chance_of(shoes, first_up + n, one, chances)
            b = chance_of(shoes, first_up + n, two, chances)
            for lane in range(lanes):
                worth[out, n + lane] += a * then[one.cell, n + lane] + b * then[two.cell, n + lane]
