"""Chris Doty-Humphrey's SFC64, in many streams. NumPy's own cannot be run in vectors."""

import numpy as np

from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.integers import u64
from cutcard.simulation.kernels.layout import STREAMS, WORDS, Felt

RANDOM_BITS = 32


@kernel_part
def take_random(felt: Felt, numbers: int) -> int:
    """Sets so many unused numbers aside, and returns the place of the first."""
    if felt.random_left < numbers:
        _fill(felt)
    felt.random_left -= numbers
    return felt.random_left


@kernel_part
def random_at(felt: Felt, place: int) -> int:
    return int(felt.random.view(np.uint32)[u64(place)])


@kernel_step
def _fill(felt: Felt) -> None:
    state = felt.generators
    for stream in range(STREAMS):
        a, b, c, counter = state[0, stream], state[1, stream], state[2, stream], state[3, stream]
        for place in range(0, WORDS, STREAMS):
            word = a + b + counter
            a, b, c = b ^ b >> 11, c + (c << 3), (c << 24 | c >> 40) + word
            counter += u64(1)
            felt.random[place + stream] = word
        state[0, stream], state[1, stream], state[2, stream], state[3, stream] = a, b, c, counter
    felt.random_left = 2 * WORDS
