"""Fixed-size records. A kernel reaches every field from one pointer, which spares registers."""

from functools import cache
from typing import Annotated, Any, Self, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import aligned

U8 = NDArray[np.uint8]
U16 = NDArray[np.uint16]
U32 = NDArray[np.uint32]
U64 = NDArray[np.uint64]
Whole = Annotated[int, np.int64]


class Record:
    """A subclass lists its fields as `Annotated[type, dtype, *shape]`."""

    @classmethod
    def array(cls, length: int) -> NDArray[Any]:
        """Zeros that start on a cache line."""
        dtype = _dtype(cast("type", cls))
        size = length * dtype.itemsize
        block = aligned(size // 8 + 1).view(np.uint8)[:size]
        block[:] = 0
        return block.view(dtype).view(np.recarray)

    @classmethod
    def zeros(cls) -> Self:
        return cast("Self", cls.array(1)[0])


@cache
def _dtype(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, hint.__metadata__[0], hint.__metadata__[1:]) for name, hint in hints.items()]
    return np.dtype(fields, align=True)
