"""The chance of each card that a hand can draw."""

from typing import NamedTuple

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.jit import kernel_part
from cutcard.maths.main_bet.states import GROUP, NEW, NEXT_CELL, SPENT, VALUE, States

STAND, HIT, DOUBLE, GIVE_UP = range(4)
ACTIONS = GIVE_UP + 1


class Shoes(NamedTuple):
    """What the hand is drawn from, for each `up`: each way that the dealer's start can show."""

    start: Ints  # [up]: its place in `dealer` and in `Terms`.
    size: int
    cards: Floats  # [value, up]
    pool: Floats  # [value, up]: as `cards`, but with those whose suit nobody here has seen.
    copies: Floats  # [group, up]: in the pool.
    dealer: Floats  # [start, shoe, outcome]
    facing: Ints  # [hand]: its shoe in `dealer`.


class Chances(NamedTuple):
    """Of the next card to one hand, as [value, up]."""

    of_value: Floats
    of_copy: Floats  # Of one particular card of that value.


class Draw(NamedTuple):
    cell: int
    value: int
    group: int
    spent: int
    new: int


@kernel_part
def weigh_values(
    states: States, shoes: Shoes, hand: int, first_up: int, ups: int, chances: Chances
) -> None:
    first, last = states.first_state[hand], states.first_state[hand] + 1
    if states.first_draw[first] == states.first_draw[last]:
        return
    one_card = 1.0 / max(shoes.size - states.size[hand], 1)
    for value in range(states.draws[states.first_draw[last] - 1, VALUE] + 1):
        in_hand = states.counts[hand, value]
        for n in range(ups):
            up = first_up + n
            left, pool = shoes.cards[value, up] - in_hand, shoes.pool[value, up] - in_hand
            chances.of_value[value, up] = left * one_card if left > 0 else 0.0
            chances.of_copy[value, up] = left * one_card / pool if left > 0 else 0.0


@kernel_part
def draw_at(states: States, draw: int, first_cell: int) -> Draw:
    row, cell = states.draws, first_cell + states.draws[draw, NEXT_CELL]
    return Draw(cell, row[draw, VALUE], row[draw, GROUP], row[draw, SPENT], row[draw, NEW])


@kernel_part
def chance_of(shoes: Shoes, up: int, draw: Draw, chances: Chances) -> float:
    copies = shoes.copies[draw.group, up] - draw.spent
    one_of_them: float = chances.of_copy[draw.value, up] * copies
    return one_of_them if draw.new else chances.of_value[draw.value, up] - one_of_them
