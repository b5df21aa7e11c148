"""Pays the hands and insurance."""

from cutcard.maths.arrays import Ints
from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import u64
from cutcard.simulation.kernels.layout import (
    ALL_BETS,
    BLACKJACK_UNDER_ACE,
    DOUBLED,
    INSURANCE_BET,
    LANES,
    MAIN_BET,
    MANNERS,
    PROFIT_ROW,
    Felt,
    Strategy,
    Terms,
)


@kernel_step
def settle_hands(felt: Felt, terms: Terms, strategy: Strategy) -> None:
    net, units, profit = felt.net[MAIN_BET], felt.units[MAIN_BET], strategy.profit
    for lane in range(LANES):
        net[lane] = felt.stakes[lane] = 0
    for seat in range(terms.seats):
        hands = felt.hands[seat]
        for lane in range(LANES):
            net[lane] += units[lane] * profit[hands[lane] & PROFIT_ROW, felt.dealer[lane]]
        for lane in range(LANES):
            felt.stakes[lane] += _stakes(hands[lane])
    for more in range(felt.more_hands_made):
        hand, lane = felt.more_hands[more, 0], felt.more_hands[more, 1]
        net[lane] += units[lane] * profit[hand & PROFIT_ROW, felt.dealer[lane]]
        felt.stakes[lane] += _stakes(hand)


@kernel_part
def _stakes(hand: int) -> int:
    return 2 if hand % MANNERS == DOUBLED else 1


@kernel_step
def settle_insurance(felt: Felt, terms: Terms) -> None:
    lost, won = terms.seats * terms.insurance[0], terms.seats * terms.insurance[1]
    for lane in range(LANES):
        profit = won if felt.dealer[lane] == BLACKJACK_UNDER_ACE else lost
        felt.net[INSURANCE_BET, lane] = felt.units[INSURANCE_BET, lane] * profit


@kernel_step
def add_up_bets(felt: Felt, rows: Ints) -> None:
    for lane in range(LANES):
        felt.units[ALL_BETS, lane], felt.net[ALL_BETS, lane] = felt.units[MAIN_BET, lane], 0
    for row in rows:
        for lane in range(LANES):
            felt.net[ALL_BETS, lane] += felt.net[u64(row), lane]
