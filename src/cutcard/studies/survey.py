"""How a game's results are spread. It holds for any limits, so it is worked out once and kept."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cutcard.studies.luck import Floats, Theory


class Sample(NamedTuple):
    """Simulated rounds with one unit on every bet of some number of seats."""

    nets: Floats  # [result, bet]: over all seats, with the main bet first.
    chances: Floats  # [result, batch]. Batches share no shoe and no reveal.

    @property
    def covariance(self) -> Floats:
        weights = self.chances.mean(axis=1)
        return np.atleast_2d(np.cov(self.nets, rowvar=False, aweights=weights, ddof=0))


@dataclass(frozen=True)
class Survey:
    theories: dict[str, dict[str, Theory]]  # By bet, then by up-card, or "" for any.
    rounds: int  # Simulated for each number of seats.
    warnings: list[str]
    packed_samples: str  # Empty if the game could not be simulated.

    @cached_property
    def samples(self) -> list[Sample]:
        """For one seat, for two, and so on."""
        if not self.packed_samples:
            return []
        with np.load(io.BytesIO(base64.b64decode(self.packed_samples))) as stored:
            arrays = [stored[name].astype(float) for name in stored.files]
        return list(map(Sample, arrays[::2], arrays[1::2]))

    @cached_property
    def covariances(self) -> list[Floats]:
        return [sample.covariance for sample in self.samples]


def packed(samples: Sequence[Sample]) -> str:
    file = io.BytesIO()
    np.savez_compressed(file, *(array for sample in samples for array in sample))
    return base64.b64encode(file.getvalue()).decode()
