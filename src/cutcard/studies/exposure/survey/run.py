"""Makes a survey: exact returns from the analyser, and whole rounds from the simulator."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import Returns
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.odds import Odds
from cutcard.simulation.kernels.layout import LANES
from cutcard.simulation.lookup_tables.side_bets import side_bets_of
from cutcard.simulation.plan import Plan
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.simulator import Simulator
from cutcard.studies.exposure.survey.counter import counter_survey_of
from cutcard.studies.exposure.survey.jobs import BATCHES, SEED, Job, jobs_for
from cutcard.studies.exposure.survey.results import Sample, Survey, packed
from cutcard.studies.return_bands import Theory
from cutcard.studies.side_bets.pricing import price_side_bets

ROUNDS = 2**21
_COUNTED_A_ROUND = 4  # A counter's edge is small, and no exact return stands behind it.
_FEWEST_HITS = 10


def survey_of(game: Game, work: Work, rounds: int = ROUNDS) -> Survey:
    analysed, unanalysed = price_side_bets(game)
    theories = {INSURANCE: {"": _insurance(game, game.insurance)}} if game.insurance else {}
    warnings = list(unanalysed.values())
    for odds in analysed:
        by_upcard = odds.by_upcard | {"": odds.returns}
        theories[odds.id] = {upcard: _theory(returns) for upcard, returns in by_upcard.items()}
        warnings += [*odds.warnings, *_rare_lines(odds.name, odds.returns, rounds)]
    simulated = []
    for bet in game.side_bets:
        try:
            side_bets_of(Scenario(game, plan=Plan().with_bets([bet])))
            simulated.append(bet)
        except CutcardError as error:
            warnings.append(f"The reserve and large wins leave out {game.bet_name(bet)}: {error}.")
    try:
        main = best_return(GameModel(game), None, work)
        samples, played = _samples(game, simulated, work, rounds)
        counter = counter_survey_of(game, work, _COUNTED_A_ROUND * rounds)
    except CutcardError as error:
        return Survey(theories, 0, [*warnings, f"The game could not be simulated: {error}."], "")
    nets, places = np.unique(samples[0].nets[:, 0], return_inverse=True)
    chances = np.bincount(places, samples[0].chances.mean(axis=1))
    theories[MAIN] = {
        "": Theory(main.rtp, main.ev, nets.tolist(), chances.tolist(), main.rtp_error)
    }
    arrays = (array for each in samples for array in (each.nets, each.chances))
    if main.ev > 0:
        warnings.insert(0, "At best play the main bet favours the player.")
    return Survey(theories, played, warnings + counter.warnings, packed(arrays), counter)


def _theory(returns: Returns) -> Theory:
    nets = [float(line.odds.profit) for line in returns.lines]
    chances = [line.probability for line in returns.lines]
    chances.insert(0, max(1 - sum(chances), 0))
    return Theory(returns.rtp, returns.ev, [-1.0, *nets], chances, returns.ev_error)


def _insurance(game: Game, odds: Odds) -> Theory:
    tens = game.decks * sum(card.points == 10 for card in game.deck)
    wins, pays = tens / (game.shoe_size - 1), float(odds.profit)
    return Theory(wins * (pays + 1), wins * (pays + 1) - 1, [-1.0, pays], [1 - wins, wins])


def _rare_lines(bet: str, returns: Returns, rounds: int) -> Iterator[str]:
    for line in returns.lines:
        if 0 < line.probability * rounds < _FEWEST_HITS:
            yield (
                f"{line.name} on {bet} pays {line.odds} once in {line.one_in:,.0f} bets. That is "
                "too rare for the simulation to count, so add it to the reserve yourself."
            )


def _samples(game: Game, bets: list[str], work: Work, rounds: int) -> tuple[list[Sample], int]:
    plan, shuffled = Plan().with_bets(bets), game.model_copy(update={"penetration": 0})
    simulators = [Simulator(Scenario(shuffled, seats=n, plan=plan)) for n in game.seat_numbers]
    jobs = list(jobs_for(simulators[0].scenario, rounds))
    played = work.run("Playing rounds", partial(_play, simulators), jobs)
    chips = simulators[0].scenario.chips
    samples = [_pooled(jobs, parts, chips) for parts in zip(*played, strict=True)]
    return samples, sum(job.rounds for job in jobs)


def _play(simulators: Sequence[Simulator], job: Job) -> list[tuple[Ints, Floats]]:
    """For each number of seats: the results that came up, in chips by bet, and their chances."""
    strategy, _ = simulators[0].solved(job.reveal)
    random, found = np.random.default_rng(job.seed), []
    bets = [MAIN, *simulators[0].scenario.game.side_bets]
    played = np.array([bets.index(bet) for bet in simulators[0].rows])
    for simulator in simulators:
        felt, output = simulator.felt_in_play(random), simulator.new_output()
        last_round, rows = felt.net, np.array(list(simulator.rows.values()))
        nets = np.zeros((len(bets), job.rounds), np.int64)
        for start in range(0, job.rounds, LANES):
            simulator.play(felt, strategy, output, LANES)
            nets[played, start : start + LANES] = last_round[rows]
        distinct, places = _distinct(nets.T)
        found.append((distinct, np.bincount(places) * job.weight / job.rounds))
    return found


def _pooled(jobs: Sequence[Job], parts: Sequence[tuple[Ints, Floats]], chips: int) -> Sample:
    nets, chances = (np.concatenate(column) for column in zip(*parts, strict=True))
    batches = np.repeat([job.batch for job in jobs], [len(part) for part, _ in parts])
    distinct, places = _distinct(nets)
    by_batch = np.zeros((len(distinct), BATCHES))
    np.add.at(by_batch, (places, batches), chances)
    return Sample(distinct / chips, by_batch)


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` by rows, which is ten times slower than sorting a hash of each."""
    hashes = rows @ np.random.default_rng(SEED).integers(2**63, size=rows.shape[1])
    _, first, places = np.unique(hashes, return_index=True, return_inverse=True)
    return rows[first], places
