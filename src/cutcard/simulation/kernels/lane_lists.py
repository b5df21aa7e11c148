"""Lists of lanes, made without a branch."""

import numpy as np

from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import store_word, u64
from cutcard.simulation.kernels.layout import LANES, Felt
from cutcard.simulation.kernels.records import U8

_EACH_BYTE = u64(0x0101_0101_0101_0101)
# Multiplying by this gathers the low bit of each byte into the top byte.
_GATHERS = u64(0x0102_0408_1020_4080)
_BITS_SET = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
_PLACES = np.array([int.from_bytes(bytes(bits), "little") for bits in _BITS_SET], np.uint64)
_COUNTS = np.array([len(bits) for bits in _BITS_SET], np.uint8)


@kernel_step
def list_chosen(felt: Felt, listed: U8) -> int:
    """Lists the lanes that have a 1 in `felt.chosen`, eight at a time, and says how many."""
    count, eights = 0, felt.chosen.view(np.uint64)
    for eight in range(LANES // 8):
        chosen = eights[eight] * _GATHERS >> u64(56)
        store_word(listed, count, _PLACES[chosen] + u64(8 * eight) * _EACH_BYTE)
        count += _COUNTS[chosen]
    return count


@kernel_part
def keep_drawing(felt: Felt, drawing: int) -> int:
    """Cuts `felt.drawing` down to the places that have a 1 in `felt.draws_again`."""
    still = 0
    for place in range(drawing):
        lane, again = felt.drawing[place], felt.draws_again[place]
        felt.drawing[u64(still)] = lane
        still += again
    return still
