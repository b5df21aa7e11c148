"""Places and settles side bets, each from the tables that its conditions were compiled to."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cutcard.maths.arrays import kernel_part, kernel_step
from cutcard.maths.dealer import DEALER_BLACKJACK
from cutcard.rules.cards import RANKS
from cutcard.simulation.kernels.counts import level_of
from cutcard.simulation.kernels.layout import (
    BLACKJACK_UNDER_ACE,
    FIRST_SIDE_BET,
    GROUPS,
    MAIN_BET,
    NO_LINE,
    SEAT_PUSH,
    SUIT_BITS,
    Felt,
    SideBets,
    SideBetTerms,
    Tally,
    Terms,
)

_SUITS = (1 << SUIT_BITS) - 1
_RANKS = len(RANKS)


@kernel_step
def place(felt: Felt, terms: Terms, bet: SideBetTerms, row: int, lanes: int) -> None:
    """Before the deal; or at the last call, when every card but one is in sight."""
    after_deal = bet.after_deal
    for lane in range(lanes if bet.counted else 0):
        felt.level[row, lane] = level_of(felt, terms, bet.count_used, lane, after_deal)
    for lane in range(lanes):
        wanted = bet.ramp[felt.level[row, lane]]
        if after_deal:
            wanted *= bet.on_upcard[felt.opening[terms.seats, lane]] & felt.may_act[lane]
        felt.units[row, lane] = min(wanted, bet.cap * felt.units[MAIN_BET, lane])


@kernel_step
def watch_dealer(felt: Felt, side_bets: SideBets, bet: SideBetTerms, row: int, lanes: int) -> None:
    """For a bet on the dealer's finished hand, which the dealer then plays out."""
    _look(felt, side_bets, bet, row, lanes, 0)
    for lane in range(lanes):
        felt.dealer_plays[lane] |= felt.units[row, lane] > 0


@kernel_part
def show_dealer_cards(felt: Felt, side_bets: SideBets, drawing: int) -> None:
    for row in side_bets.following_dealer:
        for place in range(drawing):
            lane = felt.drawing[place]
            felt.seen[row, lane] = _shown(side_bets, felt.seen[row, lane], felt.drawn[place])


@kernel_step
def settle(
    felt: Felt,
    terms: Terms,
    side_bets: SideBets,
    row: int,
    lanes: int,
    tally: Tally,
) -> None:
    bet: SideBetTerms = side_bets.terms[row - FIRST_SIDE_BET]
    row, up = np.uint64(row), np.uint64(terms.seats)
    for lane in range(lanes):
        felt.net[row, lane] = 0
    for seat in range(bet.spots):
        if not bet.follows_dealer:
            _look(felt, side_bets, bet, row, lanes, seat * bet.at_seat)
        for lane in range(lanes):
            seen, dealer = felt.seen[row, lane], felt.dealer[lane]
            lines = side_bets.lines[np.uint64(seen >> SUIT_BITS)] & bet.by_suits[seen & _SUITS]
            lines &= bet.by_upcard[felt.opening[up, lane]]
            lines &= bet.by_blackjack[
                np.uint8((dealer == DEALER_BLACKJACK) | (dealer == BLACKJACK_UNDER_ACE))
            ]
            if bet.asks_matches:
                lines &= _by_matches(felt, terms, bet, lane, seat)
            line = np.uint64(trailing_zeros(lines | 1 << NO_LINE))
            if felt.marks[seat, lane] & bet.pushing_mark:
                line = np.uint64(SEAT_PUSH)
            units = felt.units[row, lane]
            felt.net[row, lane] += units * bet.profit[line]
            tally.lines[row, line, lane % GROUPS] += units > 0


@kernel_part
def _look(
    felt: Felt, side_bets: SideBets, bet: SideBetTerms, row: int, lanes: int, seat: int
) -> None:
    """Shows the bet its cards of the opening deal."""
    first, second = np.uint64(bet.places[0] + seat), np.uint64(bet.places[1] + seat)
    third, start = np.uint64(bet.places[2]), np.uint32(bet.first_state)
    for lane in range(lanes):
        seen = _shown(side_bets, start, felt.opening[first, lane])
        seen = _shown(side_bets, seen, felt.opening[second, lane])
        if bet.place_count > 2:
            seen = _shown(side_bets, seen, felt.opening[third, lane])
        felt.seen[row, lane] = seen


@kernel_part
def _shown(side_bets: SideBets, seen: int, card: int) -> int:
    return np.uint32(side_bets.after[np.uint64(seen >> SUIT_BITS), card] | seen & _SUITS)


@kernel_part
def _by_matches(felt: Felt, terms: Terms, bet: SideBetTerms, lane: int, seat: int) -> int:
    up = felt.opening[terms.seats, lane]
    first, second = felt.opening[seat, lane], felt.opening[seat + terms.seats + 1, lane]
    ranks = int(first % _RANKS == up % _RANKS) + int(second % _RANKS == up % _RANKS)
    lines: int = bet.by_matches[ranks, int(first == up) + int(second == up)]
    return lines
