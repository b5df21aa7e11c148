"""Plays trips of so many rounds each, to see how far a bankroll swings."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.work import Work
from cutcard.simulation.chunks import ROUNDS_A_SLICE
from cutcard.simulation.distribution import Distribution
from cutcard.simulation.kernels.layout import LANES
from cutcard.simulation.run import TRIPS, Run
from cutcard.simulation.simulator import Simulator

_MARKS = 40  # Points of each trip that are kept for a plot.
_ROUNDS_IN_ALL = 5 * 10**7
_FEWEST_TRIPS, _MOST_TRIPS = 1000, 20_000


class Trips(NamedTuple):
    """The player's net on each, in units."""

    marks: Ints  # Rounds into a trip; the last is its end.
    nets: Floats  # [mark, trip]
    lowest: Floats
    highest: Floats

    @classmethod
    def joined(cls, parts: list["Trips"]) -> "Trips":
        marks, *columns = zip(*parts, strict=True)
        return cls(marks[0], *(np.concatenate(column, axis=-1) for column in columns))

    def for_the_house(self) -> "Trips":
        return Trips(self.marks, -self.nets, -self.highest, -self.lowest)


def usual_trips(rounds: int) -> int:
    """As many as take a couple of seconds, within reason."""
    return min(max(_ROUNDS_IN_ALL // rounds // 1000 * 1000, _FEWEST_TRIPS), _MOST_TRIPS)


def play_trips(run: Run, rounds: int, trips: int, work: Work) -> Iterator[Trips]:
    """Each trip starts on a fresh shoe.

    Solving a new reveal for every round would take years. So where reveals are drawn, each round
    is drawn on its own from all the rounds that the run played, whatever their reveals.
    """
    source = run.measured.distribution() if run.scenario.draws_reveals else run.simulator
    return work.in_parts("Playing trips", partial(_play, source, rounds, run.seed), trips, LANES)


def _play(source: Simulator | Distribution, rounds: int, seed: int, trips: range) -> Trips:
    random = np.random.default_rng((seed, TRIPS, trips.start))
    marks = np.unique(np.linspace(0, rounds, _MARKS + 1).round().astype(np.int64))[1:]
    at_marks, (net, lowest, highest) = [], np.zeros((3, LANES))
    played = 0
    for chips in _results(source, rounds, random):
        # Whole chips add up exactly as floats, and a float cannot overflow.
        path = net + np.cumsum(chips, axis=0, dtype=float)
        net = path[-1]
        lowest, highest = np.minimum(lowest, path.min(0)), np.maximum(highest, path.max(0))
        at_marks.append(path[marks[(played < marks) & (marks <= played + len(path))] - played - 1])
        played += len(path)
    unit = source.chips_a_unit if isinstance(source, Distribution) else source.scenario.chips
    columns = np.concatenate(at_marks), lowest, highest
    return Trips(marks, *(column[..., : len(trips)] / unit for column in columns))


def _results(
    source: Simulator | Distribution, rounds: int, random: np.random.Generator
) -> Iterator[Ints]:
    """[round, lane], a slice at a time."""
    sizes = np.diff([*range(0, rounds * LANES, ROUNDS_A_SLICE), rounds * LANES]).tolist()
    if isinstance(source, Distribution):
        yield from (source.draw(random, size).reshape(-1, LANES) for size in sizes)
        return
    felt, output = source.fresh_felt(random), source.new_output(ROUNDS_A_SLICE)
    for size in sizes:
        source.play(felt, source.solved().strategy, output, size)
        yield output.results[:size].reshape(-1, LANES)
