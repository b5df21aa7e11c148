"""Adds each round to the books."""

import numpy as np

from cutcard.maths.arrays import Ints, kernel_part, kernel_step
from cutcard.simulation.kernels.layout import (
    GROUPS,
    LEVELS,
    MADE,
    MAIN_BET,
    NET,
    OFFERED,
    UNITS,
    Felt,
    Tally,
)


@kernel_step
def record(felt: Felt, tally: Tally, row: int, lanes: int) -> None:
    bet = np.uint64(row)
    largest = tally.largest[bet]
    for first in range(0, lanes, GROUPS):
        for group in range(min(lanes - first, GROUPS)):
            lane = np.uint64(first + group)
            units, net = felt.units[bet, lane], felt.net[bet, lane]
            tally.made[bet, group] += units > 0
            tally.units[bet, group] += units
            tally.net[bet, group] += net
            tally.squares[bet, group] += float(net) * float(net)
            tally.won[bet, group] += net > 0
            tally.lost[bet, group] += net < 0
    for lane in range(lanes):
        largest = max(largest, felt.net[bet, lane])
    tally.largest[bet] = largest


@kernel_step
def record_stakes(felt: Felt, tally: Tally, lanes: int) -> None:
    for first in range(0, lanes, GROUPS):
        for group in range(min(lanes - first, GROUPS)):
            lane = np.uint64(first + group)
            tally.staked[group] += np.uint32(felt.units[MAIN_BET, lane]) * felt.stakes[lane]


@kernel_step
def record_by_count(felt: Felt, breakdown: Ints, row: int, lanes: int) -> None:
    for lane in range(lanes):
        _add(felt, breakdown, row, lane, felt.level[row, lane], 1)


@kernel_step
def record_by_upcard(felt: Felt, breakdown: Ints, row: int, lanes: int) -> None:
    for lane in range(lanes):
        _add(felt, breakdown, row, lane, LEVELS + felt.up_value[lane], felt.may_act[lane] & 1)


@kernel_part
def _add(felt: Felt, breakdown: Ints, row: int, lane: int, place: int, offered: int) -> None:
    bet = np.uint64(row)
    sums, units = breakdown[bet, place, lane % GROUPS], felt.units[bet, lane]
    sums[OFFERED] += offered
    sums[MADE] += units > 0
    sums[UNITS] += units
    sums[NET] += felt.net[bet, lane]
