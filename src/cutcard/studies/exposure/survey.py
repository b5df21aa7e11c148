"""How a game's results are spread. It holds for any limits, so it is worked out once and kept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cutcard.studies.exposure.counter.survey import CounterSurvey
from cutcard.studies.exposure.packing import unpacked
from cutcard.studies.luck import Floats, Theory


@dataclass(frozen=True)
class Sample:
    """Rounds from a fresh shoe, with one unit on every bet of some number of seats."""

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
    counter: CounterSurvey | None = None  # Likewise.

    @cached_property
    def samples(self) -> list[Sample]:
        """For one seat, for two, and so on."""
        arrays = unpacked(self.packed_samples) if self.packed_samples else []
        return list(map(Sample, arrays[::2], arrays[1::2]))
