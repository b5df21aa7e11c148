"""Runs a simulation: chunks go out to the workers, and are added up in the order they were cut."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, tee

import numpy as np

from cutcard.maths.work import Work
from cutcard.rules.game import MAIN, Game
from cutcard.simulation import MAX_ROUNDS
from cutcard.simulation.chunks import Chunk, Ratio, Sums, play_chunk
from cutcard.simulation.ratios import Figure
from cutcard.simulation.reveals import RevealDeck
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import FEWEST_BATCHES, batches
from cutcard.simulation.simulator import Simulator
from cutcard.simulation.totals import Measured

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
        self.simulator, self.measured = Simulator(self.scenario), Measured.nothing(self.scenario)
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
        strata, multipliers = self.measured.strata, self.scenario.game.multipliers
        decks = [
            RevealDeck(self.simulator, multipliers, kind) if multipliers and kind else None
            for kind in (stratum.kind for stratum in strata)
        ]
        random, numbers = np.random.default_rng((self.seed, REVEALS)), count()

        def chunk(stratum: int, rounds: int) -> Chunk:
            deck, seed = decks[stratum], (self.seed, SHOES, next(numbers))
            reveal = deck.draw(random) if deck else None
            luck = deck.luck(reveal) if deck and reveal else 0.0
            return Chunk(seed, stratum, rounds, reveal, luck, self.keeps_results)

        for batch in batches(strata, length.rounds):
            yield [chunk(stratum, rounds) for stratum, rounds in batch]


def load_kernels() -> None:
    """Compiles them, or reads them from disk, so that no run is timed with that in it."""
    game = Game(id="warm-up", name="Warm-up", max_split_hands=1)
    play_chunk(Simulator(Scenario(game)), Chunk(seed=(0,), stratum=0, rounds=1))
