"""The main bet's checks. Where reveals are drawn, their luck is part of each error."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.analysis import MainBet, Return
from cutcard.maths.reveals.frequencies import Frequencies, Rates, Span
from cutcard.rules.game import MAIN
from cutcard.simulation.chunks import Chunk, Ratio, Sums
from cutcard.simulation.findings import findings_of
from cutcard.simulation.ratios import Figure, products, ratio
from cutcard.simulation.run import Run
from cutcard.simulation.totals import Totals
from cutcard.studies.cross_check.checks import (
    Check,
    Named,
    Part,
    house_edge,
    line_name,
    square_root,
    variance_of,
)

BY_CHART, BY_BASIC_STRATEGY = "RTP by the chart", "RTP by ordinary basic strategy"


@dataclass(frozen=True)
class TotalsByChunk(Totals):
    """Also keeps each chunk's sums, since their spread gives the error of a count."""

    chunks: tuple[tuple[Chunk, Sums], ...] = ()

    def plus(self, batch: Sequence[tuple[Chunk, Sums]]) -> "TotalsByChunk":
        more = ((chunk, replace(sums, deals=0, late_bets=0)) for chunk, sums in batch)  # For room.
        return replace(super().plus(batch), chunks=(*self.chunks, *more))


class MainChecks:
    def __init__(self, run: Run, main: MainBet, rates: Frequencies) -> None:
        """The run was itemised and kept its results, in `TotalsByChunk`."""
        results, self._rates = rates.results, rates
        self._lines = [(line.name, line.odds) for line in run.scenario.game.main_lines]
        assert isinstance(run.measured, TotalsByChunk)
        self._found, self._main, self._results = findings_of(run), main, results
        self._rounds, self._chips = run.measured.rounds, run.scenario.chips
        self._by_kind = [
            [each for each in run.measured.chunks if each[0].stratum == place]
            for place in range(len(results.kinds))
        ]
        self._played = [np.array([each[0].rounds for each in its]) for its in self._by_kind]
        self._nets = np.array(results.keys)

    def figures(self) -> Named:
        main, found, nets = self._main, self._found, self._nets
        returns, chances, errors = main.returns, main.outcomes, main.outcome_errors
        # The simulator takes the reveals' luck out of the return.
        of_ev = self._expected_error(nets, with_reveals=False)
        of_variance = self._expected_error((nets - returns.ev) ** 2)
        of_stake = sqrt(max(returns.stake - 1, 0) / self._rounds)  # As if raises came one by one.
        deviation, variance = main.standard_deviation, variance_of(found.main)
        won, lost = found.main.won, found.main.lost
        pushed = self._simulated_results(Span(0, 0))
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

    def by_chart(self, name: str, run: Run, returns: Return) -> Named:
        """Of another run. It is taken to swing as much as best play does."""
        rounds = run.measured.rounds
        expected = self._expected_error(self._nets, with_reveals=False) / returns.stake
        expected *= sqrt(self._rounds / rounds)
        check = Check.of(returns.rtp, 0, findings_of(run).rtp, expected, rounds)
        yield Part.FIGURE, name, check

    def kinds(self) -> Named:
        for place, kind in enumerate(self._main.kinds):
            ev, rtp = (
                _figure(
                    [(1.0, np.sum([its.ratios[MAIN, of] for _, its in self._by_kind[place]], 0))]
                )
                for of in (Ratio.EV, Ratio.RTP)
            )
            rounds, returns = int(self._played[place].sum()), kind.returns
            expected = sqrt(_variance(self._nets, self._results.kinds[place].rates) / rounds)
            yield Part.KIND, kind.id, Check.of(returns.ev, returns.ev_error, ev, expected, rounds)
            check = Check.of(returns.rtp, returns.rtp_error, rtp, expected / returns.stake, rounds)
            yield Part.KIND_RTP, kind.id, check

    def results(self, spans: Mapping[str, Span]) -> Named:
        for name, span in spans.items():
            expected = self._expected_error(list(map(span.holds, self._nets)))
            chance, found = self._results.of(span.holds), self._simulated_results(span)
            yield Part.RESULT, name, Check.of(*chance, found, expected, self._rounds)

    def lines(self) -> Named:
        for line in self._rates.lines.keys:
            places = [place for place, each in enumerate(self._lines) if each == line]
            found = self._simulated(lambda sums: sums.lines, places.__contains__)
            yield Part.HANDS, line_name(*line), self._hands(self._rates.lines, line.__eq__, found)

    def top_multiplier(self, times: float) -> Named:
        """For each kind of round that pays it; where there are no kinds, under an empty name."""
        paid, holds = self._rates.multipliers, Span(times).holds
        for place, name in enumerate([kind.id for kind in self._main.kinds] or [""]):
            found = self._simulated(lambda sums: sums.times, holds, place)
            if found.value or paid.in_kind(place).of(holds).value:
                yield Part.MULTIPLIER, name, self._hands(paid, holds, found, place)

    def _hands(
        self,
        rates: Rates[Any],
        wanted: Callable[[Any], bool],
        found: Figure,
        only: int | None = None,
    ) -> Check:
        expected = self._expected_error(list(map(wanted, rates.keys)), rates=rates, only=only)
        rate = (rates if only is None else rates.in_kind(only)).of(wanted)
        rounds = self._rounds if only is None else int(self._played[only].sum())
        return Check.of(*rate, found, expected, rounds)

    def _simulated_results(self, span: Span) -> Figure:
        return self._simulated(lambda sums: sums.results, lambda net: span.holds(net / self._chips))

    def _simulated(
        self,
        counts: Callable[[Sums], Mapping[Any, int]],
        wanted: Callable[[Any], bool],
        only: int | None = None,
    ) -> Figure:
        """How many a round. With `only`, the part of that which one kind of round brings."""
        strata = []
        for place, (its, rounds) in enumerate(zip(self._by_kind, self._played, strict=True)):
            hits = [sum(n for key, n in counts(sums).items() if wanted(key)) for _, sums in its]
            kept = np.multiply(hits, only in (None, place))
            strata.append((self._results.kinds[place].chance, products(kept, rounds, rounds)))
        return _figure(strata)

    def _expected_error(
        self,
        values: ArrayLike,
        with_reveals: bool = True,
        rates: Rates[Any] | None = None,
        only: int | None = None,
    ) -> float:
        """Of the run's mean of a value for each key of `rates`, or else result, if it is right."""
        variances, by_key = [], np.asarray(values, float)
        for kind, rounds in zip((rates or self._results).kinds, self._played, strict=True):
            reveals = with_reveals * np.sum((kind.swings @ by_key) ** 2) * np.sum(rounds**2.0)
            deals = _variance(by_key, kind.rates) * rounds.sum()
            variances.append((kind.chance / rounds.sum()) ** 2 * (reveals + deals))
        return sqrt(sum(variances) if only is None else variances[only])


def _variance(values: Floats, chances: Floats) -> float:
    """Any chance that is left over has the value 0."""
    return max(float(chances @ values**2 - (chances @ values) ** 2), 0.0)


def _figure(strata: list[tuple[float, Floats]]) -> Figure:
    return Figure.of(*map(float, ratio(strata)))
