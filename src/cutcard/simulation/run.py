"""Runs a simulation: chunks go out to the workers, and are added up in the order they were cut."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, count, tee

import numpy as np

from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.reveals.sampling import SmallReveals
from cutcard.maths.reveals.shapes import Draw, Reveals
from cutcard.maths.work import Work
from cutcard.rules.game import MAIN, Game
from cutcard.simulation import MAX_ROUNDS
from cutcard.simulation.chunks import Chunk, Ratio, Sums, play_chunk
from cutcard.simulation.ratios import Figure
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import FEWEST_BATCHES, batches
from cutcard.simulation.simulator import Simulator
from cutcard.simulation.totals import Totals

# The second part of a seed: what it is for.
SHOES, REVEALS, TRIPS = range(3)
_HISTORY_STEP = 1.05  # Rounds grow by so much from one point to the next.


@dataclass(frozen=True)
class Length:
    """It ends at whichever comes first."""

    rounds: int | None = None
    error: float | None = None  # Of the main bet's return, and of each side bet's.


@dataclass
class Run:
    """`play` fills it, and leaves it whole if interrupted."""

    scenario: Scenario
    seed: int
    keeps_results: bool = False
    seconds: float = 0.0
    history: list[tuple[int, dict[str, Figure]]] = field(default_factory=list)  # Of each return.

    def __post_init__(self) -> None:
        started = time.perf_counter()
        self.simulator, self.measured = Simulator(self.scenario), Totals.nothing(self.scenario)
        self.seconds = time.perf_counter() - started

    def play(self, length: Length, work: Work) -> None:
        started = time.perf_counter() - self.seconds
        to_play, to_add = tee(self._batches(length))
        played = work.results(partial(play_chunk, self.simulator), chain.from_iterable(to_play))
        with closing(played):
            for number, batch in enumerate(to_add, start=1):
                self._add([(chunk, next(played)) for chunk in batch])
                self.seconds = time.perf_counter() - started
                wanted = self._rounds_wanted(length)
                work.tell("Playing rounds", self.measured.rounds, wanted)
                if number >= FEWEST_BATCHES and wanted <= self.measured.rounds:
                    break

    def returns(self) -> dict[str, Figure]:
        bets = (MAIN, *self.scenario.plan.side_bets)
        return {bet: self.measured.figure(bet, Ratio.EV) for bet in bets}

    def _add(self, batch: list[tuple[Chunk, Sums]]) -> None:
        # Ctrl-C can come at any line, so the sums change in one step.
        self.measured = self.measured.plus(batch)
        if not self.history or self.measured.rounds >= _HISTORY_STEP * self.history[-1][0]:
            self.history.append((self.measured.rounds, self.returns()))

    def _rounds_wanted(self, length: Length) -> int:
        most = length.rounds or MAX_ROUNDS
        if length.error is None:
            return most
        worst = max(figure.error or 0 for figure in self.returns().values())
        if worst <= length.error:
            return self.measured.rounds
        return int(min(self.measured.rounds * min(worst / length.error, 1e9) ** 2 + 1, most))

    def _batches(self, length: Length) -> Iterator[list[Chunk]]:
        strata, single_cards = self.measured.strata, cache(self._single_cards)
        random, numbers = np.random.default_rng((self.seed, REVEALS)), count()

        def chunk(place: int, rounds: int) -> Chunk:
            draw, reveal, luck = strata[place].draw, strata[place].reveal(random), 0.0
            if draw and reveal:
                control = single_cards(replace(draw, cards=1)).control(Reveals.of(reveal))
                luck = len(reveal) * float(control[PROFIT, 0])
            seed = self.seed, SHOES, next(numbers)
            return Chunk(seed, place, rounds, reveal, luck, self.keeps_results)

        for batch in batches(strata, length.rounds):
            yield [chunk(place, rounds) for place, rounds in batch]

    def _single_cards(self, draw: Draw) -> SmallReveals:
        solved = (SolvedRound(self.simulator.solver(each)).result() for each in draw.every_reveal())
        return SmallReveals(draw, solved)


def load_kernels() -> None:
    """Compiles them, or reads them from disk, so that no run is timed with that in it."""
    game = Game(id="warm-up", name="Warm-up", max_split_hands=1)
    play_chunk(Simulator(Scenario(game)), Chunk(seed=(0,), stratum=0, rounds=1))
