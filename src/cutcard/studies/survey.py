"""How a game's results are spread. It holds for any limits, so it is worked out once and kept."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cutcard.studies.luck import Floats, Theory


@dataclass(frozen=True)
class Sample:
    """Simulated rounds with one unit on every bet of some number of seats."""

    nets: Floats  # [result, bet]: over all seats, with the main bet first.
    chances: Floats  # [result, batch]. Batches share no shoe and no reveal.

    @cached_property
    def means(self) -> Floats:
        """[bet, batch]"""
        return self.nets.T @ self.chances

    @cached_property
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
            arrays = [stored[name] for name in stored.files]
        return list(map(Sample, arrays[::2], arrays[1::2]))


def packed(samples: Sequence[Sample]) -> str:
    file = io.BytesIO()
    np.savez_compressed(file, *(array for each in samples for array in (each.nets, each.chances)))
    return base64.b64encode(file.getvalue()).decode()
