"""The deal, the peek, and the dealer's own hand."""

import numpy as np

from cutcard.maths.arrays import kernel_part, kernel_step
from cutcard.maths.dealer import DEALER_BLACKJACK
from cutcard.simulation.kernels.counts import count_drawn_cards, count_opening_card
from cutcard.simulation.kernels.layout import (
    BLACKJACK_UNDER_ACE,
    DEALER_ENDS,
    LANES,
    Felt,
    SideBets,
    Terms,
)
from cutcard.simulation.kernels.shoes import draw_opening, draw_to_list
from cutcard.simulation.kernels.side_bets import show_dealer_cards


@kernel_step
def deal(felt: Felt, terms: Terms, lanes: int) -> None:
    hole = 2 * terms.seats + 1
    draw_opening(felt, terms, lanes)
    for place in range(hole if terms.counts else 0):
        count_opening_card(felt, terms, lanes, place)
    ups, holes = felt.opening[np.uint64(terms.seats)], felt.opening[np.uint64(hole)]
    for lane in range(lanes):
        felt.dealer[lane] = terms.dealer_opens[ups[lane], holes[lane]]
    for lane in range(lanes if terms.needs_up_value else 0):
        felt.up_value[lane] = terms.value[ups[lane]]
    _peek(felt, terms)
    felt.more_hands_made = 0


@kernel_part
def _peek(felt: Felt, terms: Terms) -> None:
    under_ten, under_ace = terms.peeks_under_ten > 0, terms.peeks_under_ace > 0
    for lane in range(LANES):
        found = under_ten & (felt.dealer[lane] == DEALER_BLACKJACK)
        found |= under_ace & (felt.dealer[lane] == BLACKJACK_UNDER_ACE)
        felt.may_act[lane], felt.dealer_plays[lane] = 0 if found else 0xFF, 0


@kernel_step
def play_dealer(felt: Felt, terms: Terms, side_bets: SideBets, lanes: int) -> None:
    if terms.counts:
        count_opening_card(felt, terms, lanes, 2 * terms.seats + 1)
    for lane in range(LANES):
        takes_card = felt.dealer[lane] >= DEALER_ENDS
        # Hands that the dealer does not play out for are paid alike against any total.
        felt.dealer[lane] *= (felt.dealer_plays[lane] > 0) | ~takes_card
        felt.dealer_plays[lane] &= takes_card
    drawing = 0
    for lane in range(lanes):
        felt.drawing[np.uint64(drawing)] = lane
        drawing += felt.dealer_plays[lane]
    while drawing:
        draw_to_list(felt, terms, drawing)
        count_drawn_cards(felt, terms, drawing)
        show_dealer_cards(felt, side_bets, drawing)
        drawing = _add_cards(felt, terms, drawing)


@kernel_part
def _add_cards(felt: Felt, terms: Terms, drawing: int) -> int:
    still = 0
    for place in range(drawing):
        lane = felt.drawing[place]
        state = felt.dealer[lane] = terms.dealer_after[felt.dealer[lane], felt.drawn[place]]
        felt.drawing[np.uint64(still)] = lane
        still += state >= DEALER_ENDS
    return still
