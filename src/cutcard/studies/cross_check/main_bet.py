"""The main bet's checks. Where reveals are drawn, their luck is part of each error."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.analysis import MainBet, Return
from cutcard.maths.reveals.frequencies import Rates, Span
from cutcard.rules.game import MAIN
from cutcard.simulation.chunks import Chunk, Ratio, Sums
from cutcard.simulation.findings import findings_of
from cutcard.simulation.ratios import Figure, products, ratio
from cutcard.simulation.run import Run
from cutcard.simulation.totals import Totals
from cutcard.studies.cross_check.checks import Check, Part, house_edge, square_root, variance_of

BY_CHART = "RTP by the chart"

_Named = Iterator[tuple[Part, str, Check]]


@dataclass(frozen=True)
class TotalsByChunk(Totals):
    """Also keeps each chunk's results, since their spread gives the error of a result's chance."""

    chunks: tuple[tuple[Chunk, Floats, Counter[int]], ...] = ()  # With the `products` of its EV.

    def plus(self, batch: Sequence[tuple[Chunk, Sums]]) -> "TotalsByChunk":
        more = ((chunk, sums.ratios[MAIN, Ratio.EV], sums.results) for chunk, sums in batch)
        return replace(super().plus(batch), chunks=(*self.chunks, *more))


class MainChecks:
    def __init__(self, run: Run, main: MainBet, results: Rates[float]) -> None:
        """The run kept its results, in `TotalsByChunk`."""
        assert isinstance(run.measured, TotalsByChunk)
        self._found, self._main, self._results = findings_of(run), main, results
        self._rounds, self._chips = run.measured.rounds, run.scenario.chips
        self._by_kind = [
            [each for each in run.measured.chunks if each[0].stratum == place]
            for place in range(len(results.kinds))
        ]
        self._played = [np.array([each[0].rounds for each in its]) for its in self._by_kind]
        self._nets = np.array(results.keys)

    def figures(self) -> _Named:
        main, found, nets = self._main, self._found, self._nets
        returns, chances, errors = main.returns, main.outcomes, main.outcome_errors
        # The simulator takes the reveals' luck out of the return.
        of_ev = self._expected_error(nets, with_reveals=False)
        of_variance = self._expected_error((nets - returns.ev) ** 2)
        of_stake = sqrt(max(returns.stake - 1, 0) / self._rounds)  # As if raises came one by one.
        deviation, variance = main.standard_deviation, variance_of(found.main)
        won, lost = found.main.won, found.main.lost
        pushed = self._simulated(Span(0, 0))
        ev = Check.of(returns.ev, returns.ev_error, found.main.ev, of_ev, self._rounds)
        yield Part.FIGURE, "House edge", house_edge(ev)
        yield Part.FIGURE, "EV", ev
        figures = {
            "RTP": (returns.rtp, returns.rtp_error, found.rtp, of_ev / returns.stake),
            "Expected stake": (returns.stake, returns.stake_error, found.stake, of_stake),
            "Variance": (main.variance, errors.mean_square, variance, of_variance),
            "Standard deviation": (
                deviation,
                main.standard_deviation_error,
                square_root(variance),
                deviation and of_variance / (2 * deviation),
            ),
            "Win": (chances.win, errors.win, won, self._expected_error(nets > 0)),
            "Push": (chances.push, errors.push, pushed, self._expected_error(nets == 0)),
            "Loss": (chances.loss, errors.loss, lost, self._expected_error(nets < 0)),
        }
        for name, parts in figures.items():
            yield Part.FIGURE, name, Check.of(*parts, self._rounds)

    def by_chart(self, run: Run, returns: Return) -> _Named:
        """Of another run. It is taken to swing as much as best play does."""
        rounds = run.measured.rounds
        expected = self._expected_error(self._nets, with_reveals=False) / returns.stake
        expected *= sqrt(self._rounds / rounds)
        check = Check.of(returns.rtp, 0, findings_of(run).rtp, expected, rounds)
        yield Part.FIGURE, BY_CHART, check

    def kinds(self) -> _Named:
        for place, kind in enumerate(self._main.kinds):
            sums = np.sum([ev for _, ev, _ in self._by_kind[place]], axis=0)
            rounds, found = int(self._played[place].sum()), _figure([(1.0, sums)])
            expected = sqrt(_variance(self._nets, self._results.kinds[place].rates) / rounds)
            check = Check.of(kind.returns.ev, kind.returns.ev_error, found, expected, rounds)
            yield Part.KIND, kind.id, check

    def results(self, spans: Mapping[str, Span]) -> _Named:
        for name, span in spans.items():
            expected = self._expected_error(list(map(span.holds, self._nets)))
            chance, found = self._results.of(span.holds), self._simulated(span)
            yield Part.RESULT, name, Check.of(*chance, found, expected, self._rounds)

    def _simulated(self, span: Span) -> Figure:
        strata = []
        for kind, its, rounds in zip(self._results.kinds, self._by_kind, self._played, strict=True):
            hits = [
                sum(times for chips, times in results.items() if span.holds(chips / self._chips))
                for *_, results in its
            ]
            strata.append((kind.chance, products(hits, rounds, rounds)))
        return _figure(strata)

    def _expected_error(self, values: ArrayLike, with_reveals: bool = True) -> float:
        """Of the run's mean of some value of the result, if the calculation is right."""
        variance, by_result = 0.0, np.asarray(values, float)
        for kind, rounds in zip(self._results.kinds, self._played, strict=True):
            reveals = with_reveals * np.sum((kind.swings @ by_result) ** 2) * np.sum(rounds**2.0)
            deals = _variance(by_result, kind.rates) * rounds.sum()
            variance += (kind.chance / rounds.sum()) ** 2 * (reveals + deals)
        return sqrt(variance)


def _variance(values: Floats, chances: Floats) -> float:
    return float(chances @ (values - chances @ values) ** 2)


def _figure(strata: list[tuple[float, Floats]]) -> Figure:
    return Figure.of(*map(float, ratio(strata)))
