"""Lists of lanes, made without a branch."""

import numpy as np

from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import store_word, u8, u32, u64
from cutcard.simulation.kernels.layout import LANE_BITS, LANES, Felt

_EACH_BYTE = u64(0x0101_0101_0101_0101)
# Multiplying by this gathers the low bit of each byte into the top byte.
_GATHERS = u64(0x0102_0408_1020_4080)
_BITS_SET = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
_PLACES = np.array([int.from_bytes(bytes(bits), "little") for bits in _BITS_SET], np.uint64)
_COUNTS = np.array([len(bits) for bits in _BITS_SET], np.uint8)


@kernel_step
def list_chosen(felt: Felt) -> int:
    """Lists the lanes that have a 1 in `felt.chosen`, eight at a time, and says how many."""
    count, eights = 0, felt.chosen.view(np.uint64)
    for eight in range(LANES // 8):
        chosen = eights[eight] * _GATHERS >> u64(56)
        store_word(felt.listed, count, _PLACES[chosen] + u64(8 * eight) * _EACH_BYTE)
        count += _COUNTS[chosen]
    return count


@kernel_part
def start_drawing(felt: Felt) -> int:
    """Makes `felt.drawing` from `felt.chosen`, and says how long it is."""
    drawing = list_chosen(felt)
    for place in range(drawing):
        lane = felt.listed[place]
        felt.drawing[place] = felt.left[lane] << LANE_BITS | lane
    return drawing


@kernel_part
def lane_at(felt: Felt, place: int) -> int:
    return u8(felt.drawing[place])


@kernel_part
def left_at(felt: Felt, place: int) -> int:
    return u32(felt.drawing[place] >> LANE_BITS)


@kernel_part
def keep_drawing(felt: Felt, drawing: int) -> int:
    """Once each has drawn, cuts `felt.drawing` down to those whose `felt.draws_again` is odd."""
    still, eights = 0, felt.draws_again.view(np.int64)
    store_word(felt.draws_again, drawing, u64(0))
    for eight in range(drawing + 7 >> 3):
        again = eights[eight]
        for each in range(8):
            felt.drawing[u64(still)] = felt.drawing[u64(8 * eight + each)] - LANES
            still += again >> 8 * each & 1
    return still
