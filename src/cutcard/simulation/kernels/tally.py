"""Adds each round to the sums."""

import numpy as np

from cutcard.maths.arrays import Ints
from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import u8, u32, u64
from cutcard.simulation.kernels.layout import (
    GROUPS,
    LANES,
    LEVELS,
    MADE,
    MAIN_BET,
    NET,
    NO_LINE,
    OFFERED,
    PAID_ROW,
    SEAT_PUSH,
    STAKE_BITS,
    UNITS,
    Felt,
    SideBetTerms,
    Tally,
    Terms,
)

_DEPTH = LANES // GROUPS
# Adding this float's bits to a small integer gives a float's bits, which vectors can do.
_FLOAT_ZERO = np.float64(3 * 2**51)
_FLOAT_ZERO_BITS = _FLOAT_ZERO.view(np.int64)


@kernel_step
def record(felt: Felt, tally: Tally, row: int, lanes: int) -> None:
    bet = u64(row)
    largest = tally.largest[bet]
    for group in range(GROUPS):
        made = all_units = all_net = won = lost = 0
        squares = 0.0
        for depth in range(_DEPTH):
            lane = depth * GROUPS + group
            kept = -np.int64(lane < lanes)
            units, net = felt.units[bet, lane] & kept, felt.net[bet, lane] & kept
            made, won, lost = made + (units > 0), won + (net > 0), lost + (net < 0)
            all_units, all_net, largest = all_units + units, all_net + net, max(largest, net)
            squares += (np.int64(net + _FLOAT_ZERO_BITS).view(np.float64) - _FLOAT_ZERO) ** 2
        tally.made[bet, group] += made
        tally.units[bet, group] += all_units
        tally.net[bet, group] += all_net
        tally.squares[bet, group] += squares
        tally.won[bet, group] += won
        tally.lost[bet, group] += lost
    tally.largest[bet] = largest


@kernel_step
def record_stakes(felt: Felt, tally: Tally, lanes: int) -> None:
    for lane in range(lanes, LANES):
        felt.stakes[lane] = 0
    for first in range(0, LANES, GROUPS):
        for group in range(GROUPS):
            lane = u64(first + group)
            tally.staked[group] += u32(felt.units[MAIN_BET, lane]) * felt.stakes[lane]


@kernel_step
def record_seat(felt: Felt, by_spot: Ints, seat: int, played: int, lanes: int) -> None:
    for lane in range(lanes):
        profit = felt.paid[u64(seat), lane] >> 2 * STAKE_BITS
        by_spot[MAIN_BET, u64(seat), u64(played + lane)] = felt.units[MAIN_BET, lane] * profit


@kernel_step
def itemise(felt: Felt, terms: Terms, deals: Ints, hands: Ints, lanes: int) -> None:
    seats, value, cards = terms.seats, terms.value, felt.opening
    for lane in range(lanes):
        up, hole = value[cards[seats, lane]], value[cards[2 * seats + 1, lane]]
        first, second = value[cards[0, lane]], value[cards[seats + 1, lane]]
        deals[up, hole, first, second, felt.dealer[lane]] += 1
        for seat in range(seats):
            hands[felt.hands[seat, lane] & PAID_ROW, felt.dealer[lane]] += 1
    for more in range(felt.more_hands_made):
        hand, lane = felt.more_hands[more, 0], felt.more_hands[more, 2]
        hands[hand & PAID_ROW, felt.dealer[lane]] += lane < lanes


@kernel_step
def itemise_late_bet(felt: Felt, terms: Terms, late_bets: Ints, row: int, lanes: int) -> None:
    """For a bet that is placed after the deal, and has just been settled."""
    seats, value, cards = terms.seats, terms.value, felt.opening
    for lane in range(lanes if late_bets.size else 0):
        up, hole = value[cards[seats, lane]], value[cards[2 * seats + 1, lane]]
        late_bets[row, up, hole, felt.line[lane]] += felt.units[row, lane] > 0


@kernel_step
def record_spot(
    felt: Felt, by_spot: Ints, bet: SideBetTerms, row: int, seat: int, played: int, lanes: int
) -> None:
    for lane in range(lanes):
        profit = bet.profit[felt.line[lane]]
        by_spot[u64(row), u64(seat), u64(played + lane)] = felt.units[u64(row), lane] * profit


@kernel_step
def record_lines(felt: Felt, tally: Tally, bet: SideBetTerms, row: int, lanes: int) -> None:
    """A look at every lane for each line, in vectors, costs less than a store for each lane."""
    units = felt.units[u64(row)]
    for lane in range(LANES):
        felt.line[lane] = felt.line[lane] if (units[lane] > 0) & (lane < lanes) else NO_LINE
    for place in range(bet.line_count + (bet.pushing_mark > 0)):
        line = u8(place if place < bet.line_count else SEAT_PUSH)
        for group in range(GROUPS):
            hits = u8(0)
            for depth in range(_DEPTH):
                hits = u8(hits + (felt.line[depth * GROUPS + group] == line))
            felt.chosen[group] = hits
        for group in range(GROUPS):
            tally.lines[u64(row), line, group] += felt.chosen[group]


@kernel_step
def record_by_count(felt: Felt, breakdown: Ints, row: int, lanes: int) -> None:
    for lane in range(lanes):
        _add(felt, breakdown, row, lane, felt.level[row, lane], 1)


@kernel_step
def record_by_upcard(felt: Felt, breakdown: Ints, row: int, lanes: int) -> None:
    for lane in range(lanes):
        _add(felt, breakdown, row, lane, LEVELS + felt.up_value[lane], felt.may_act[lane])


@kernel_part
def _add(felt: Felt, breakdown: Ints, row: int, lane: int, place: int, offered: int) -> None:
    bet = u64(row)
    sums, units = breakdown[bet, place, lane % GROUPS], felt.units[bet, lane]
    sums[OFFERED] += offered
    sums[MADE] += units > 0
    sums[UNITS] += units
    sums[NET] += felt.net[bet, lane]
