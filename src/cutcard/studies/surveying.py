"""Makes a survey: exact returns from the analyser, and whole rounds from the simulator."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cutcard.maths.analysis import best_return
from cutcard.maths.arrays import Ints
from cutcard.maths.side_bets import Returns, analyse_side_bet
from cutcard.maths.table import Table
from cutcard.maths.work import Work
from cutcard.rules.cards import DECK
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import INSURANCE, INSURANCE_PAYS, MAIN, SEATS, Game
from cutcard.rules.multipliers import Reveal
from cutcard.simulation.kernels.layout import LANES
from cutcard.simulation.plan import Plan
from cutcard.simulation.reveals import RevealDeck
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import strata_of
from cutcard.simulation.simulator import Simulator
from cutcard.studies.luck import Floats, Theory
from cutcard.studies.survey import Sample, Survey, packed

ROUNDS = 2**21
_BATCHES = 8
# One card's worth varies most from reveal to reveal, and is the quickest to solve.
_REVEALS_OF_ONE_CARD, _REVEALS_OF_MORE = 12, 3
_FEWEST_HITS = 10
_SEED = 0  # So that one rule file always gives one answer.


class _Job(NamedTuple):
    batch: int
    reveal: Reveal | None
    rounds: int
    weight: float  # In its batch.
    seed: int


def survey_of(game: Game, work: Work, rounds: int = ROUNDS) -> Survey:
    theories, warnings = {INSURANCE: {"": _insurance(game)}}, list[str]()
    for bet in game.side_bets:
        try:
            odds = analyse_side_bet(game, bet)
        except CutcardError as error:
            warnings.append(f"{game.bet_name(bet)} could not be analysed: {error}.")
            continue
        by_upcard = odds.by_upcard | {"": odds.returns}
        theories[bet] = {upcard: _theory(returns) for upcard, returns in by_upcard.items()}
        warnings += _rare_lines(odds.name, odds.returns, rounds)
    try:
        main = best_return(Table(game), None, work)
        samples, played = _samples(game, work, rounds)
    except CutcardError as error:
        return Survey(theories, 0, [*warnings, f"The game could not be simulated: {error}."], "")
    nets, places = np.unique(samples[0].nets[:, 0], return_inverse=True)
    chances = np.bincount(places, samples[0].chances.mean(axis=1))
    theories[MAIN] = {"": Theory(main.rtp, main.ev, nets.tolist(), chances.tolist())}
    return Survey(theories, played, warnings, packed(samples))


def _theory(returns: Returns) -> Theory:
    nets = [float(line.odds.profit) for line in returns.lines]
    chances = [line.probability for line in returns.lines]
    return Theory(returns.rtp, returns.ev, [-1.0, *nets], [max(1 - sum(chances), 0), *chances])


def _insurance(game: Game) -> Theory:
    tens = game.decks * sum(card.points == 10 for card in DECK)
    wins, pays = tens / (game.shoe_size - 1), float(INSURANCE_PAYS.profit)
    return Theory(wins * (pays + 1), wins * (pays + 1) - 1, [-1.0, pays], [1 - wins, wins])


def _rare_lines(bet: str, returns: Returns, rounds: int) -> Iterator[str]:
    for line in returns.lines:
        if 0 < line.probability * rounds < _FEWEST_HITS:
            yield (
                f"{line.name} on {bet} pays {line.odds} once in {line.one_in:,.0f} bets. That is "
                "too rare for the simulation to count, so add it to the reserve yourself."
            )


def _samples(game: Game, work: Work, rounds: int) -> tuple[list[Sample], int]:
    plan = Plan().with_bets(list(game.side_bets))
    tables = [Simulator(Scenario(game, seats=seats, plan=plan)) for seats in SEATS]
    jobs = list(_jobs(tables[0], rounds))
    played = []
    for result in work.results(partial(_play, tables), jobs):
        played.append(result)
        work.tell("Playing rounds", len(played), len(jobs))
    chips = tables[0].scenario.chips
    samples = [_pooled(jobs, parts, chips) for parts in zip(*played, strict=True)]
    return samples, sum(job.rounds for job in jobs)


def _jobs(table: Simulator, rounds: int) -> Iterator[_Job]:
    """Each kind of round is played as often as any other, and then weighted by its chance."""
    random, strata = np.random.default_rng(_SEED), strata_of(table.scenario)
    multipliers = table.scenario.game.multipliers
    for stratum in strata:
        kind, deck, reveals = stratum.kind, None, 1
        if kind and multipliers:
            deck = RevealDeck(table, multipliers, kind)
            reveals = _REVEALS_OF_ONE_CARD if kind.cards == 1 else _REVEALS_OF_MORE
        each = LANES * max(rounds // (len(strata) * _BATCHES * reveals * LANES), 1)
        for number in range(_BATCHES * reveals):
            reveal, seed = deck.draw(random) if deck else None, int(random.integers(2**63))
            yield _Job(number % _BATCHES, reveal, each, stratum.weight / reveals, seed)


def _play(tables: Sequence[Simulator], job: _Job) -> list[tuple[Ints, Floats]]:
    """For each table: the results that came up, in chips by bet, and their chances."""
    strategy, _ = tables[0].fixed or tables[0].solve(job.reveal or ())
    random, found = np.random.default_rng(job.seed), []
    for table in tables:
        felt, books = table.felt_in_play(random), table.new_books()
        last_round, rows = felt.net, np.array(list(table.rows.values()))
        nets = np.empty((len(rows), job.rounds), np.int64)
        for start in range(0, job.rounds, LANES):
            table.play(felt, strategy, books, LANES)
            nets[:, start : start + LANES] = last_round[rows]
        distinct, places = _distinct(nets.T)
        found.append((distinct, np.bincount(places) * job.weight / job.rounds))
    return found


def _pooled(jobs: Sequence[_Job], parts: Sequence[tuple[Ints, Floats]], chips: int) -> Sample:
    nets, chances = (np.concatenate(column) for column in zip(*parts, strict=True))
    batches = np.repeat([job.batch for job in jobs], [len(part) for part, _ in parts])
    distinct, places = _distinct(nets)
    by_batch = np.zeros((len(distinct), _BATCHES))
    np.add.at(by_batch, (places, batches), chances)
    return Sample(distinct / chips, by_batch)


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` by rows, which is ten times slower than sorting a hash of each."""
    hashes = rows @ np.random.default_rng(_SEED).integers(2**63, size=rows.shape[1])
    _, first, places = np.unique(hashes, return_index=True, return_inverse=True)
    return rows[first], places
