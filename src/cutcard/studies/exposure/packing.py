"""Arrays as text, so that a survey can be kept as JSON."""

import base64
import io
from collections.abc import Iterable

import numpy as np

from cutcard.studies.luck import Floats


def packed(arrays: Iterable[Floats]) -> str:
    file = io.BytesIO()
    np.savez_compressed(file, *arrays)
    return base64.b64encode(file.getvalue()).decode()


def unpacked(text: str) -> list[Floats]:
    with np.load(io.BytesIO(base64.b64decode(text))) as stored:
        return [stored[name] for name in stored.files]
