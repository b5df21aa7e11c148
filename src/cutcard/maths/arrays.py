"""The array types that the maths passes around. Importing them does not load numba."""

from math import prod

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

_LINE_BYTES = 64


def aligned(*shape: int) -> Floats:
    """An empty array that starts on a cache line, so that no vector load straddles two."""
    size = prod(shape)
    block = np.empty(size + _LINE_BYTES // 8)
    start = -block.ctypes.data % _LINE_BYTES // 8
    return block[start : start + size].reshape(shape)
