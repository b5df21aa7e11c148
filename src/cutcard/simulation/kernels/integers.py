"""Machine words, for kernels. To a type checker they are plain integers."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from cutcard.simulation.kernels.records import U8

_OfInteger = Callable[[Any], int]

# An unsigned index spares numba's test for a negative one, and a narrow sum fits more to a vector.
u8 = cast("_OfInteger", np.uint8)
u16 = cast("_OfInteger", np.uint16)
u32 = cast("_OfInteger", np.uint32)
u64 = cast("_OfInteger", np.uint64)
i64 = cast("_OfInteger", np.int64)
lowest_bit = cast("_OfInteger", trailing_zeros)


def _store_word(_: Any, array: Any, place: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        pointer = arguments[2].type.as_pointer()
        address = builder.bitcast(builder.gep(start, [arguments[1]]), pointer)
        builder.store(arguments[2], address, align=1)

    return types.void(array, types.intp, word), generate


# Puts a word at any place among bytes, its lowest byte first on every machine that numba runs on.
store_word = cast("Callable[[U8, int, int], None]", intrinsic(_store_word))
