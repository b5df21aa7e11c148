"""Values one state's actions, and takes one."""

import numpy as np

from cutcard.maths.compiled.tables import FREE_DOUBLE, MAY_DOUBLE, MAY_GIVE_UP, MAY_HIT
from cutcard.maths.jit import kernel_part
from cutcard.maths.main_bet.kernels.drawing import ACTIONS, DOUBLE, HIT, STAND, chance_of, draw_at
from cutcard.maths.main_bet.kernels.job import (
    DOUBLING,
    HITTING,
    NOT_ASKED,
    OPTION_ROWS,
    Columns,
    Job,
    first_row,
    fixed_gain,
    mean,
)
from cutcard.maths.main_bet.terms import BY_TIMES, GIVING_UP, PROFIT, STAKE, STANDING

_Gains = tuple[float, float, float, float]  # By action.


@kernel_part
def stand_or_hit(job: Job, layer: int, state: int, may_hit: int, columns: Columns) -> None:
    """As `choose`, but quicker, for the many states that have no other choice."""
    first, prize = first_row(job, layer, PROFIT), job.states.prize[state]
    cell, worth, times = first + job.states.cell[state], job.worth, job.prizes.times
    if may_hit:
        _value_drawing(job, state, cell, first, columns)
    for n in range(columns.ups):
        up, choices = columns.first_up + n, job.choices
        base, win = fixed_gain(job, STANDING, n, prize), job.gain[STANDING, BY_TIMES, n]
        if not job.moves[n] & MAY_HIT:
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
def choose(job: Job, layer: int, state: int, moves: int, columns: Columns) -> None:
    """`moves` are those that are legal against any start."""
    for option in range(OPTION_ROWS // 2):
        into = job.terms.doubled[layer, option - 1] if option else layer
        if (into and moves & MAY_DOUBLE) if option else moves & MAY_HIT:
            for figure in range(job.terms.figures):
                _value_drawing(
                    job, state, 2 * option + figure, first_row(job, into, figure), columns
                )
    slot = job.slots[state] if layer == 0 else NOT_ASKED
    for n in range(columns.ups):
        _take_action(job, layer, state, slot, columns.first_up + n, n, columns.lanes)
    for n in range(columns.ups if slot != NOT_ASKED else 0):
        _add_bust(job, columns.first_up + n, state, slot)


@kernel_part
def _take_action(job: Job, layer: int, state: int, slot: int, up: int, n: int, lanes: int) -> None:
    worth, valued, moves, prize = job.worth, job.valued, job.moves[n], job.states.prize[state]
    cell = first_row(job, layer, PROFIT) + job.states.cell[state]
    doubling = DOUBLING + 2 * (moves & FREE_DOUBLE > 0)
    standing, giving_up = fixed_gain(job, STANDING, n, prize), fixed_gain(job, GIVING_UP, n, prize)
    for lane in range(lanes):
        column, times = n + lane, job.prizes.times[prize, lane]
        gains = (
            standing + times * job.gain[STANDING, BY_TIMES, n],
            worth[HITTING, column] if moves & MAY_HIT else -np.inf,
            worth[doubling, column] + job.doubling[PROFIT, n] if moves & MAY_DOUBLE else -np.inf,
            giving_up + times * job.gain[GIVING_UP, BY_TIMES, n]
            if moves & MAY_GIVE_UP
            else -np.inf,
        )
        action, gain = _pick(gains, job.choices[up, layer, state, lane] if job.follow else ACTIONS)
        if job.choices.size:
            job.choices[up, layer, state, lane] = action
        added = worth[HITTING + STAKE, column] if action == HIT else 0.0
        added = (
            worth[doubling + STAKE, column] + job.doubling[STAKE, n] if action == DOUBLE else added
        )
        worth[cell, column] = gain
        if job.terms.figures > STAKE:
            worth[cell + job.cells, column] = added
        if slot != NOT_ASKED:
            valued.action[up, slot, lane] = action
            valued.result[up, slot, PROFIT, lane] = gain
            valued.result[up, slot, STAKE, lane] = added
            for each in range(valued.profit.shape[2]):
                valued.profit[up, slot, each, lane] = gains[each]


@kernel_part
def _pick(gains: _Gains, wanted: int) -> tuple[int, float]:
    """The action wanted, or else the first of the best."""
    action, gain = STAND, gains[STAND]
    for other in range(HIT, ACTIONS):
        takes = (other == wanted) | (wanted == ACTIONS) & (gains[other] > gain)
        action, gain = other if takes else action, gains[other] if takes else gain
    return action, gain


@kernel_part
def _add_bust(job: Job, up: int, state: int, slot: int) -> None:
    """Turns what an asked state gains over a bust into its whole profit and stake."""
    start, valued = job.shoes.start[up], job.valued
    dealer = job.shoes.dealer[start, job.shoes.facing[job.states.hand[state]]]
    for figure in range(STAKE + 1):
        bust = mean(job.terms.bust[0, figure, start], dealer)
        for lane in range(valued.result.shape[-1]):
            valued.result[up, slot, figure, lane] += bust
        for action in range(valued.profit.shape[2] if figure == PROFIT else 0):
            for lane in range(valued.result.shape[-1]):
                valued.profit[up, slot, action, lane] += bust


@kernel_part
def _value_drawing(job: Job, state: int, out: int, first_cell: int, columns: Columns) -> None:
    """Sets a row of `worth` to the mean over the next card, of the cells from `first_cell` on."""
    states, shoes, chances, worth = job.states, job.shoes, job.chances, job.worth
    first, last = states.first_draw[state], states.first_draw[state + 1]
    first_up, ups, lanes = columns
    # Two draws to a pass, which halves the writes. An odd one goes first, in place of zeroing.
    if (last - first) % 2:
        one = draw_at(states, first, first_cell)
        for n in range(ups):
            chance = chance_of(shoes, first_up + n, one, chances)
            for lane in range(lanes):
                worth[out, n + lane] = chance * worth[one.cell, n + lane]
    else:
        for column in range(ups * lanes):
            worth[out, column] = 0.0
    for draw in range(first + (last - first) % 2, last, 2):
        one, two = draw_at(states, draw, first_cell), draw_at(states, draw + 1, first_cell)
        for n in range(ups):
            a = chance_of(shoes, first_up + n, one, chances)
            b = chance_of(shoes, first_up + n, two, chances)
            for lane in range(lanes):
                worth[out, n + lane] += (
                    a * worth[one.cell, n + lane] + b * worth[two.cell, n + lane]
                )
