"""Finds the best chart, by improving one until no cell would gain from a change."""

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.tables import MAY_HIT
from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.chart import Chart, cells
from cutcard.maths.main_bet.kernels.drawing import ACTIONS, DOUBLE, GIVE_UP, HIT, STAND
from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals, draws_of
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.main_bet.hand import Stake
from cutcard.rules.multipliers import Reveal

_MOST_PASSES = 12
_TRACE = 1e-9  # The weight of hands that the chart never reaches, so that every cell has an answer.


def solver_for_chart(model: GameModel, reveal: Reveal | None) -> Solver:
    """With no `reveal`, it is for a player who ignores the multiplier cards."""
    if reveal is None and model.game.multipliers:
        draws = draws_of(model.game.multipliers, model.game.deck)
        return Solver.ignoring(model, list(draws.values()))
    return Solver.knowing(model, Reveals.of(reveal or ()))


def best_chart(solver: Solver) -> Chart:
    """For a solver of one lane, which is left following the chart."""
    solver.records = True
    solver.policy = chart = _improved(solver)
    for _ in range(_MOST_PASSES):
        earlier, chart = chart, _improved(solver)
        solver.policy = chart
        if earlier.sections() == chart.sections():
            break
    return chart


def _improved(solver: Solver) -> Chart:
    """Each cell takes the action that is best on average over the hands that reach it."""
    round = SolvedRound(solver)
    play, pairs = round.unsplit, list(round.pairs())
    may_hit = solver.moves(Stake(), np.arange(len(solver.states.hand))) & MAY_HIT > 0
    states = np.flatnonzero(may_hit[:, 0].any(axis=0))
    profit = solver.options(Situation(), states)[..., 0]

    hit_always = play._replace(choices=may_hit[..., None] * np.uint8(HIT))
    trace = _TRACE * solver.follow(Situation(), hit_always, round.openings)[0][0].T
    reach = solver.follow(Situation(), play, round.unsplit_openings(pairs))[0][0].T
    opening_weight = (reach + trace)[:, states]
    reach *= play.choices[:, 0, :, 0] < DOUBLE
    weight = (reach + trace)[:, states]

    hitting = np.where(may_hit[:, 0, states], profit[..., HIT] - profit[..., STAND], 0)
    hits = _by_cell(solver, states, weight * hitting) > 0
    usual = profit[..., STAND] + hits[cells(solver, states)] * hitting
    gains = np.zeros((ACTIONS, *hits.shape))
    for action in (DOUBLE, GIVE_UP):
        gain = np.where(np.isfinite(profit[..., action]), profit[..., action] - usual, 0)
        gains[action] = _by_cell(solver, states, opening_weight * gain)
    from_splits = np.zeros((len(hits), VALUES))
    for pair in pairs:
        gain = pair.chance * pair.gain[:, PROFIT, 0]
        np.add.at(from_splits[:, pair.split.pair], solver.starts, gain)
    return Chart(hits, gains.argmax(axis=0), from_splits > 0)


def _by_cell(solver: Solver, states: Ints, amounts: Floats) -> Floats:
    sums = np.zeros((len(solver.model.starts), 2, BLACKJACK + 1))
    np.add.at(sums, cells(solver, states), amounts)
    return sums
