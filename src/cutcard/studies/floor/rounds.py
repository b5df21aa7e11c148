"""Plays the whole table against one dealer, to find how a round's result is spread."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain, tee
from math import ceil, lcm, sqrt
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.main_bet.chart import Chart
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN
from cutcard.simulation.chunks import Chunk
from cutcard.simulation.distribution import Distribution
from cutcard.simulation.kernels.layout import LANES
from cutcard.simulation.plan import Plan
from cutcard.simulation.ratios import products, ratio
from cutcard.simulation.run import REVEALS, SHOES
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import FEWEST_BATCHES, Stratum, strata_of
from cutcard.simulation.simulator import Simulator
from cutcard.studies.floor.table import Betting, FloorTable

MOST_ROUNDS_PLAYED = 2**24
_BATCHES, _BATCHES_OF_REVEALS = 64, 32  # At most. Each reveal has to be solved.
_ERROR_WANTED = 0.002  # Of the standard deviation, as a share of it.
_SEED = 0  # So that one question always gets one answer.
_ROUNDS_A_SLICE = 64 * LANES  # Whose spots stay in the cache.
_MOST_STEPS = 2**62


class Capping(NamedTuple):
    """What a limit does in a round, on average."""

    saved: float = 0.0
    saved_error: float = 0.0
    chance: float = 0.0  # Of cutting a payout.


@dataclass(frozen=True)
class Played:
    rounds: int
    wins: Distribution  # The house's, in a round, after any limits.
    deviation: float
    deviation_error: float
    # By bet. For a side bet, only what seats add by winning together: the rest is known exactly.
    cappings: dict[str, Capping]


def play_table(
    table: FloorTable, chart: Chart | None, most_paid: Fraction, most_rounds: int, work: Work
) -> Played:
    """Until the standard deviation is known closely, or `most_rounds` are played."""
    plan = Plan().with_bets([id for id in table.bets if id != MAIN])
    scenario = Scenario(table.game, seats=table.players, plan=plan, chart=chart)
    amounts = (each for bet in table.bets.values() for each in (bet.stake, bet.limit or 1))
    steps = scenario.chips * lcm(*(amount.denominator for amount in amounts))  # To a unit.
    most_lost = scenario.most_stakes * sum(bet.stake * table.players for bet in table.bets.values())
    if steps * max(most_paid, most_lost) > _MOST_STEPS:
        raise CutcardError("these amounts are too large or too finely divided; use rounder ones")

    strata, rounds = strata_of(scenario), 0
    sums: list[list[Floats]] = [[] for _ in strata]
    results = [Counter[int]() for _ in strata]
    to_play, to_add = tee(_batches(strata, most_rounds))
    play = partial(_play_chunk, Simulator(scenario), table.bets, steps)
    with closing(work.results(play, chain.from_iterable(to_play))) as played:
        for number, batch in enumerate(to_add, start=1):
            for chunk, (totals, nets) in zip(batch, played, strict=False):
                sums[chunk.stratum].append(products(totals[:, None], chunk.rounds, chunk.rounds))
                results[chunk.stratum].update(nets)
                rounds += chunk.rounds
            work.tell("Playing the table", min(rounds, most_rounds), most_rounds)
            weighted = zip(strata, sums, strict=True)
            means, errors = ratio([(each.weight, np.sum(its, axis=0)) for each, its in weighted])
            if number >= FEWEST_BATCHES and errors[0] <= 2 * _ERROR_WANTED * means[0]:
                break

    parts = zip(strata, results, strict=True)
    wins = Distribution.mixed([(each.weight, Distribution.of(its, steps)) for each, its in parts])
    deviation = sqrt(wins.chances @ (wins.units - wins.mean) ** 2)
    cappings = map(Capping, means[1::2].tolist(), errors[1::2].tolist(), means[2::2].tolist())
    error = deviation and float(errors[0]) / (2 * deviation)
    by_bet = dict(zip(table.bets, cappings, strict=True))
    return Played(rounds, wins.for_the_house(), deviation, error, by_bet)


def _batches(strata: list[Stratum], most_rounds: int) -> Iterator[list[Chunk]]:
    """Each has one chunk of each kind of round. The rare kinds make most of the swing."""
    random = np.random.default_rng((_SEED, REVEALS))
    count = _BATCHES_OF_REVEALS if strata[0].draw else _BATCHES
    sizes = [ceil(most_rounds / count * (each.weight + 1 / len(strata)) / 2) for each in strata]
    for number in range(count):
        yield [
            Chunk((_SEED, SHOES, number, place), place, size, strata[place].reveal(random))
            for place, size in enumerate(sizes)
        ]


def _play_chunk(
    simulator: Simulator, bets: dict[str, Betting], steps: int, chunk: Chunk
) -> tuple[Floats, dict[int, int]]:
    """The sum of squares, then each bet's saving and cuts; and how often each net came up."""
    scenario, random = simulator.scenario, np.random.default_rng(chunk.seed)
    strategy, felt = simulator.solved(chunk.reveal).strategy, simulator.felt_in_play(random)
    output = simulator.new_output(by_spot=_ROUNDS_A_SLICE)
    nets, capped = np.zeros(chunk.rounds, np.int64), np.zeros((len(bets), 2))
    for net in np.split(nets, range(_ROUNDS_A_SLICE, chunk.rounds, _ROUNDS_A_SLICE)):
        simulator.play(felt, strategy, output, len(net))
        for place, (id, betting) in enumerate(bets.items()):
            # A bet made once a round has one spot, whose result is every player's.
            spots = np.arange(betting.most_seats) % scenario.spots(id)
            won = output.by_spot[simulator.rows[id], spots, : len(net)]
            won *= int(betting.stake * steps / scenario.chips)
            if part := betting.seats % 1:
                won[-1] *= random.random(len(net)) < float(part)
            net += won.sum(axis=0)
            if betting.limit:
                limit = min(int(betting.limit * steps), _MOST_STEPS)
                over = _over(won.clip(min=0).sum(axis=0), limit)
                alone = _over(won, limit) if id != MAIN else np.zeros(0, np.int64)
                net -= over
                saved = over.sum(dtype=float) - alone.sum(dtype=float)
                capped[place] += saved / steps, np.count_nonzero(over) - np.count_nonzero(alone)
    values, times = np.unique(nets, return_counts=True)
    totals = np.append((values / steps) ** 2 @ times, capped)
    return totals, dict(zip(values.tolist(), times.tolist(), strict=True))


def _over(won: Ints, limit: int) -> Ints:
    return (won - limit).clip(min=0)
