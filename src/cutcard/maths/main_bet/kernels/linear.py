"""Values a state that can only stand or hit for many lanes, at about the cost of one.

Most states take the same action in every lane, as does all that they lead to, and their worth is
then linear in the multipliers. So a worth is kept as a linear form. Only where the lanes disagree
does it also have an excess over that form, lane by lane, which is kept in its row of `worth`.
"""

from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, aligned
from cutcard.maths.compiled.tables import MAY_HIT
from cutcard.maths.jit import kernel_part
from cutcard.maths.main_bet.kernels.drawing import chance_of, draw_at
from cutcard.maths.main_bet.kernels.job import HITTING, Job, first_row, fixed_gain
from cutcard.maths.main_bet.terms import BY_TIMES, PROFIT, STANDING
from cutcard.rules.multipliers import MAX_REVEALED

# A form is a slope for each multiplier card, and then a constant.
_CONSTANT, _TERMS = MAX_REVEALED, MAX_REVEALED + 1


class Forms(NamedTuple):
    form: Floats  # [row of `worth`, term]
    most_excess: Floats  # [row of `worth`]: an upper bound, and 0 where there is none.
    held: Floats  # [held, term]: 1 for each of its cards.
    middle: Floats  # [term]: of the lanes' multipliers, and
    reach: Floats  # how far they stray from it.


def forms_for(times: Floats, rows: int) -> Forms:
    """`times` is as in `Prizes`, by cards held. With no `rows`, it is a blank."""
    cards = (len(times) - 1).bit_length() if rows else 0
    each = times[1 << np.arange(cards)]
    middle, reach = np.zeros((2, _TERMS))
    middle[_CONSTANT] = 1
    reach[:cards] = np.ptp(each, axis=1) / 2
    middle[:cards] = each.min(axis=1) + reach[:cards]
    held = (np.arange(1 << cards)[:, None] >> np.arange(_TERMS) & 1).astype(float)
    return Forms(aligned(rows, _TERMS), np.empty(rows), held, middle, reach)


@kernel_part
def value_by_forms(job: Job, forms: Forms, layer: int, state: int, up: int) -> None:
    first, held, form = first_row(job, layer, PROFIT), job.states.held[state], forms.form
    cell, win = first + job.states.cell[state], job.gain[STANDING, BY_TIMES, 0]
    for term in range(_TERMS):
        form[cell, term] = win * forms.held[held, term]
    form[cell, _CONSTANT], forms.most_excess[cell] = fixed_gain(job, STANDING, 0, held), 0.0
    if not job.moves[0] & MAY_HIT:
        return
    excess = _lead_of_hitting(job, forms, state, cell, first, up)
    lead = spread = 0.0
    for term in range(_TERMS):
        lead += form[HITTING, term] * forms.middle[term]
        spread += abs(form[HITTING, term]) * forms.reach[term]
    if lead - spread > 0:  # Every lane hits.
        for term in range(_TERMS):
            form[cell, term] += form[HITTING, term]
        if excess:
            job.worth[cell].fill(0.0)
            _add_later_excess(job, forms, state, cell, first, up)
        forms.most_excess[cell] = excess
    elif lead + spread + excess > 0:  # Some may.
        _spell_out(job, form[HITTING], cell, False)
        if excess:
            _add_later_excess(job, forms, state, cell, first, up)
        forms.most_excess[cell] = _keep_gains(job.worth[cell])


@kernel_part
def to_lanes(job: Job, forms: Forms, layer: int, state: int) -> None:
    """Leaves the state's whole worth in its row, as the other kernels keep it."""
    cell = first_row(job, layer, PROFIT) + job.states.cell[state]
    _spell_out(job, forms.form[cell], cell, forms.most_excess[cell] > 0)


@kernel_part
def _lead_of_hitting(job: Job, forms: Forms, state: int, cell: int, first: int, up: int) -> float:
    """Sets the form of HITTING to that of a hit less a stand, and bounds the hit's excess."""
    form, excess = forms.form, 0.0
    for term in range(_TERMS):
        form[HITTING, term] = -form[cell, term]
    for place in range(job.states.first_draw[state], job.states.first_draw[state + 1]):
        draw = draw_at(job.states, place, first)
        chance = chance_of(job.shoes, up, draw, job.chances)
        excess += abs(chance) * forms.most_excess[draw.cell]
        for term in range(_TERMS):
            form[HITTING, term] += chance * form[draw.cell, term]
    return excess


@kernel_part
def _add_later_excess(job: Job, forms: Forms, state: int, cell: int, first: int, up: int) -> None:
    for place in range(job.states.first_draw[state], job.states.first_draw[state + 1]):
        draw = draw_at(job.states, place, first)
        if forms.most_excess[draw.cell]:
            _add(job.worth[cell], chance_of(job.shoes, up, draw, job.chances), job.worth[draw.cell])


@kernel_part
def _spell_out(job: Job, form: Floats, cell: int, adds: bool) -> None:
    """Writes a form's value in each lane to a row of `worth`, or `adds` it."""
    lanes, times, constant = job.worth[cell], job.prizes.times, form[_CONSTANT]
    # Five cards to the first pass. One that the reveal lacks reads the row for no card, of zeros.
    a, b, c, d, e = form[0], form[1], form[2], form[3], form[4]
    last = len(times) - 1
    v, w, x, y, z = times[1], times[2 & last], times[4 & last], times[8 & last], times[16 & last]
    for lane in range(len(lanes)):
        worth = constant + a * v[lane] + b * w[lane] + c * x[lane] + d * y[lane] + e * z[lane]
        lanes[lane] = lanes[lane] + worth if adds else worth
    for card in range(5, _CONSTANT):
        if form[card]:
            _add(lanes, form[card], times[1 << card])


@kernel_part
def _add(lanes: Floats, weight: float, other: Floats) -> None:
    for lane in range(len(lanes)):
        lanes[lane] += weight * other[lane]


@kernel_part
def _keep_gains(lanes: Floats) -> float:
    """Sets the losses to 0, and gives the largest gain."""
    most = np.int64(0)  # Its bits, which rise as it does, and which can be compared in vectors.
    for lane in range(len(lanes)):
        gain = lanes[lane] = lanes[lane] if lanes[lane] > 0 else 0.0
        most = max(most, np.float64(gain).view(np.int64))
    return float(np.int64(most).view(np.float64))
