"""The deal, the peek, and the dealer's own hand."""

from cutcard.maths.dealer import DEALER_BLACKJACK
from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.counts import count_drawn_cards, count_opening_card
from cutcard.simulation.kernels.integers import u32, u64
from cutcard.simulation.kernels.lane_lists import keep_drawing, list_chosen
from cutcard.simulation.kernels.layout import (
    BLACKJACK_UNDER_ACE,
    DEALER_ENDS,
    DEALER_STATES,
    LANES,
    NOT_PLAYED_OUT,
    Felt,
    SideBets,
    Terms,
)
from cutcard.simulation.kernels.shoes import draw_opening, draw_picked, pick_for_list
from cutcard.simulation.kernels.side_bets import show_dealer_cards


@kernel_step
def deal(felt: Felt, terms: Terms) -> None:
    hole = 2 * terms.seats + 1
    draw_opening(felt, terms)
    for place in range(hole if terms.counts else 0):
        count_opening_card(felt, terms, place)
    ups, holes = felt.opening[u64(terms.seats)], felt.opening[u64(hole)]
    for lane in range(LANES):
        felt.dealer[lane] = terms.dealer_opens[ups[lane], holes[lane]]
    for lane in range(LANES if terms.needs_up_value else 0):
        felt.up_value[lane] = terms.value[ups[lane]]
    _peek(felt, terms)
    felt.more_hands_made = 0


@kernel_part
def _peek(felt: Felt, terms: Terms) -> None:
    # Without a peek, a state that no hand has.
    under_ten = u32(DEALER_BLACKJACK if terms.peeks_under_ten else DEALER_STATES)
    under_ace = u32(BLACKJACK_UNDER_ACE if terms.peeks_under_ace else DEALER_STATES)
    for lane in range(LANES):
        felt.may_act[lane] = (felt.dealer[lane] != under_ten) & (felt.dealer[lane] != under_ace)
        felt.dealer_plays[lane] = 0


@kernel_step
def play_dealer(felt: Felt, terms: Terms, side_bets: SideBets) -> None:
    if terms.counts:
        count_opening_card(felt, terms, 2 * terms.seats + 1)
    for lane in range(LANES):
        felt.left_for_dealer[lane] = felt.left[lane]
    for lane in range(LANES):
        felt.chosen[lane] = felt.dealer_plays[lane] & (felt.dealer[lane] >= DEALER_ENDS)
    drawing = list_chosen(felt, felt.drawing)
    while drawing:
        pick_for_list(felt, terms, drawing)
        _draw_cards(felt, terms, drawing)
        count_drawn_cards(felt, terms, drawing)
        show_dealer_cards(felt, side_bets, drawing)
        drawing = keep_drawing(felt, drawing)
    for lane in range(LANES):
        felt.dealer[lane] = min(felt.dealer[lane], u32(NOT_PLAYED_OUT))


@kernel_part
def _draw_cards(felt: Felt, terms: Terms, drawing: int) -> None:
    for place in range(drawing):
        lane = felt.drawing[place]
        state = felt.dealer[lane]
        state = felt.dealer[lane] = terms.dealer_after[state, draw_picked(felt, place, lane)]
        felt.draws_again[place] = state >= DEALER_ENDS
