"""The counts, and what the player does by them."""

from cutcard.maths.hands import ACE
from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import u8, u64
from cutcard.simulation.kernels.lane_lists import lane_at, list_chosen
from cutcard.simulation.kernels.layout import (
    COUNT_BITS,
    COUNT_OFFSET,
    GAVE_UP,
    INSURANCE_BET,
    LANES,
    LEVEL_ZERO,
    LEVELS,
    MAIN_BET,
    WISH_BITS,
    Felt,
    Strategy,
    Terms,
)
from cutcard.simulation.kernels.shoes import last_drawn

# Lifts a count that is exactly whole, but was rounded to just below, onto its own level.
_LEVEL_ZERO = LEVEL_ZERO + 1e-9


@kernel_part
def level_of(felt: Felt, terms: Terms, count: int, lane: int, face_down: int) -> int:
    running = (felt.running[lane] >> COUNT_BITS * count & 2 * COUNT_OFFSET - 1) - COUNT_OFFSET
    scale = terms.scale[u64(count), u64(felt.left[lane] + face_down)]
    return min(max(int(running * scale + _LEVEL_ZERO), 0), LEVELS - 1)


@kernel_step
def count_opening_card(felt: Felt, terms: Terms, place: int) -> None:
    cards = felt.opening[u64(place)]
    for lane in range(LANES):
        felt.running[lane] += terms.tags[cards[lane]]


@kernel_part
def count_drawn_cards(felt: Felt, terms: Terms, drawing: int) -> None:
    for place in range(drawing if terms.counts else 0):
        lane = lane_at(felt, place)
        felt.running[lane] += terms.tags[last_drawn(felt, lane)]


@kernel_step
def leave_poor_shoes(felt: Felt, terms: Terms) -> None:
    """A shoe with no cards left is shuffled, which is as good as finding a fresh one."""
    for lane in range(LANES):
        felt.left[lane] *= level_of(felt, terms, 0, lane, 0) >= terms.leaves_below


@kernel_step
def size_main_bets(felt: Felt, terms: Terms) -> None:
    for lane in range(LANES):
        level = level_of(felt, terms, 0, lane, 0)
        felt.level[MAIN_BET, lane], felt.units[MAIN_BET, lane] = level, terms.ramp[level]


@kernel_step
def insure(felt: Felt, terms: Terms) -> None:
    """Its units are those of all the seats that it covers."""
    for lane in range(LANES):
        felt.chosen[lane], felt.units[INSURANCE_BET, lane] = felt.up_value[lane] == ACE, 0
    for place in range(list_chosen(felt)):
        lane = felt.listed[place]
        insures = level_of(felt, terms, 0, lane, 1) >= terms.insures_from
        for seat in range(terms.seats):
            is_covered = insures & (felt.early[seat, lane] != GAVE_UP)
            felt.units[INSURANCE_BET, lane] += felt.units[MAIN_BET, lane] * is_covered


@kernel_part
def by_index(felt: Felt, terms: Terms, strategy: Strategy, lane: int, play: int) -> int:
    """The play for the hand in play, as any index changes it."""
    cell, level = strategy.index_cell[felt.state[lane]], level_of(felt, terms, 0, lane, 1)
    index: int = terms.indexes[felt.up_value[lane], cell, level]
    # numba would widen it to 64 unsigned bits, and a caller's mix of those with signed is a float.
    return u8(play ^ (play ^ index) & (play & index) >> WISH_BITS)
