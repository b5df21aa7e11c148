"""Runs the simulator without the command line."""

from cutcard import load_game
from cutcard.maths.work import Work
from cutcard.simulation.findings import findings_of
from cutcard.simulation.plan import Plan
from cutcard.simulation.run import Length, Run
from cutcard.simulation.scenario import Scenario

VARIANTS = ["european", "spanish-21", "free-bet", "double-exposure"]


def scenario(game="classic", rules=None, bets=(), plan=None, **options):
    game = load_game(game, rules or {}) if isinstance(game, str) else game
    return Scenario(game, plan=Plan.model_validate(plan or {}).with_bets(list(bets)), **options)


def played(scenario, rounds, seed=1, keeps_results=False, work=None):
    run = Run(scenario, seed, keeps_results)
    run.play(Length(rounds), work or Work())
    return run


def simulated(scenario, rounds, **options):
    return findings_of(played(scenario, rounds, **options))


def errors_apart(figure, truth):
    return abs(figure.value - truth) / figure.error
