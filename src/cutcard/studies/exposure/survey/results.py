"""How a game's results are spread. It holds for any limits, so it is worked out once and kept."""

import base64
import io
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.studies.return_bands import Theory


@dataclass(frozen=True)
class Approach:
    """One way to play, with a unit on each bet that is made."""

    seats: int
    counts: str  # The bet that the count is kept for.
    leaves: bool  # A poor shoe, for a fresh one.
    packed_results: str

    @cached_property
    def results(self) -> tuple[Floats, Floats]:
        """The share of rounds at each count, [count, batch], and what those rounds add to the
        average round's win on each bet, [bet, count, batch].

        The main bet's is over and above its exact return from a fresh shoe.
        """
        shares, gains = unpacked(self.packed_results)
        return shares, gains


@dataclass(frozen=True)
class CounterSurvey:
    bets: list[str]  # The main bet, insurance, and each side bet that could be valued.
    rounds: int  # Simulated for each approach to the cut card.
    with_cut_card: list[Approach]  # Empty if the rule file has none.
    without_cut_card: list[Approach]
    warnings: list[str]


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


def packed(arrays: Iterable[Floats]) -> str:
    file = io.BytesIO()
    np.savez_compressed(file, *arrays)
    return base64.b64encode(file.getvalue()).decode()


def unpacked(text: str) -> list[Floats]:
    with np.load(io.BytesIO(base64.b64decode(text))) as stored:
        return [stored[name] for name in stored.files]
