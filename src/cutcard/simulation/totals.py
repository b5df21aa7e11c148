"""What the chunks played so far add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.simulation.chunks import TOTAL, Chunk, Ratio, Sums
from cutcard.simulation.distribution import Distribution
from cutcard.simulation.ratios import Figure, ratio, total_of_top
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import Stratum, strata_of


@dataclass(frozen=True)
class Totals:
    scenario: Scenario
    strata: list[Stratum]
    _sums: list[Sums]
    rounds: int = 0
    reveals: int = 0

    @classmethod
    def nothing(cls, scenario: Scenario) -> Self:
        strata = strata_of(scenario)
        return cls(scenario, strata, [Sums({}, {}, Counter()) for _ in strata])

    def plus(self, batch: Sequence[tuple[Chunk, Sums]]) -> Self:
        sums = self._sums.copy()
        for chunk, more in batch:
            sums[chunk.stratum] = sums[chunk.stratum].plus(more)
        rounds = self.rounds + sum(chunk.rounds for chunk, _ in batch)
        reveals = self.reveals + sum(chunk.reveal is not None for chunk, _ in batch)
        return replace(self, _sums=sums, rounds=rounds, reveals=reveals)

    def has(self, bet: str, of: Ratio) -> bool:
        return all((bet, of) in sums.ratios for sums in self._sums)

    def figure(self, bet: str, of: Ratio) -> Figure:
        (figure,) = self.figures(bet, of)
        return figure

    def figures(self, bet: str, of: Ratio) -> list[Figure]:
        weighted = zip(self.strata, self._sums, strict=True)
        values, errors = ratio([(each.weight, sums.ratios[bet, of]) for each, sums in weighted])
        return list(map(Figure.of, np.ravel(values), np.ravel(errors)))

    def counted(self, bet: str, of: Ratio) -> Floats:
        """What a ratio's top adds up to, as played: no stratum is weighted."""
        return total_of_top(np.sum([sums.ratios[bet, of] for sums in self._sums], axis=0))

    @property
    def deals(self) -> Ints:
        """Of an itemised scenario, as in `Output`. They are alike in every kind of round."""
        return np.asarray(sum(sums.deals for sums in self._sums))

    @property
    def late_bets(self) -> Ints:
        """Likewise."""
        return np.asarray(sum(sums.late_bets for sums in self._sums))

    def largest_win(self, bet: str) -> float:
        return max(sums.largest[bet] for sums in self._sums) / self.scenario.chips

    def distribution(self) -> Distribution:
        """Of one round's net, in units. Its chunks must have kept their results."""
        parts = []
        for stratum, sums in zip(self.strata, self._sums, strict=True):
            mean, _ = ratio([(1.0, sums.ratios[TOTAL, Ratio.NET])])
            played = Distribution.of(sums.results, self.scenario.chips)
            parts.append((stratum.weight, played.with_mean(float(mean))))
        return Distribution.mixed(parts)
