"""What the backward pass reads and writes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.jit import kernel_part
from cutcard.maths.main_bet.kernels.drawing import Chances, Shoes
from cutcard.maths.main_bet.prizes import Prizes
from cutcard.maths.main_bet.states import States
from cutcard.maths.main_bet.terms import FIXED, WITHOUT, Terms

Choices = NDArray[np.uint8]  # [up, layer, state, lane]: an action.

NOT_ASKED = -1
# The first rows of `worth` hold each figure of hitting, of a cash double and of a free one.
HITTING, DOUBLING, OPTION_ROWS = 0, 2, 6


class Valued(NamedTuple):
    """Of the states asked about, in layer 0."""

    action: NDArray[np.uint8]  # [up, asked, lane]
    result: Floats  # [up, asked, figure, lane]
    profit: Floats  # [up, asked, action, lane], or empty; minus infinity where it is not legal.


class Job(NamedTuple):
    states: States
    shoes: Shoes
    terms: Terms
    prizes: Prizes
    slots: Ints  # [state]: its place among those asked about.
    choices: Choices
    follow: bool
    valued: Valued

    reached: Ints  # [hand]: a bit for each layer.
    worth: Floats  # [option, or else layer and figure and cell; column]
    cells: int
    # For the hand and layer being valued.
    chances: Chances
    moves: Ints  # [n]
    gain: Floats  # [ending, part, n]
    doubling: Floats  # [figure, n]: what a double adds, even if it busts.


class Columns(NamedTuple):
    """`n` counts the ups. One of `ups` and `lanes` is 1, so a column's number is n + lane."""

    first_up: int
    ups: int
    lanes: int


@kernel_part
def first_row(job: Job, layer: int, figure: int) -> int:
    return OPTION_ROWS + (layer * job.terms.figures + figure) * job.cells


@kernel_part
def fixed_gain(job: Job, ending: int, n: int, prize: int) -> float:
    """The part that does not grow with the multiplier."""
    without: float = job.prizes.plain[prize] * job.gain[ending, WITHOUT, n]
    fixed: float = job.gain[ending, FIXED, n]
    return fixed + without


@kernel_part
def mean(by_outcome: Floats, dealer: Floats) -> float:
    found = 0.0
    for outcome in range(len(dealer)):
        found += by_outcome[outcome] * dealer[outcome]
    return found
