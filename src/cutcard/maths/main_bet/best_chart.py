"""Finds the best chart, by improving one until no cell would gain from a change."""

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.chart import Chart
from cutcard.maths.main_bet.kernels import DOUBLE, HIT, STAND, SURRENDER, follow_hands
from cutcard.maths.main_bet.outcomes import later_hits
from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals, draws_of
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.multipliers import Reveal

_MOST_PASSES = 12
_TRACE = 1e-9  # The weight of hands that the chart never reaches, so that every cell has an answer.


def solver_for_chart(model: GameModel, reveal: Reveal | None) -> Solver:
    """With no `reveal`, it is for a player who ignores the multiplier cards."""
    if reveal is None and model.game.multipliers:
        return Solver.ignoring(model, list(draws_of(model.game.multipliers).values()))
    return Solver.knowing(model, Reveals.of(reveal or ()))


def best_chart(solver: Solver) -> Chart:
    """For a solver of one lane, which is left following the chart."""
    solver.records = True
    solver.chart = _improved(solver)
    for _ in range(_MOST_PASSES):
        earlier, solver.chart = solver.chart, _improved(solver)
        if earlier.sections() == solver.chart.sections():
            break
    return solver.chart


def _improved(solver: Solver) -> Chart:
    """Each cell takes the action that is best on average over the hands that reach it."""
    round = SolvedRound(solver)
    play, pairs = round.unsplit, list(round.pairs())
    hands, hand = solver.model.hands, solver.states.hand
    states = np.flatnonzero((hands.size[hand] >= 2) & ~hands.ended[hand])
    profit = solver.options(Situation(), states).profit[..., 0]

    hit_always = np.repeat(~hands.ended[None, hand], len(solver.ups), axis=0)
    trace = _TRACE * _reach(round, round.openings, hit_always)
    reach = _reach(round, round.unsplit_openings(pairs), later_hits(play))
    opening_weight = (reach + trace)[:, states]
    reach[:, play.states] *= play.action[..., 0] < DOUBLE
    weight = (reach + trace)[:, states]

    hits = _by_cell(solver, states, weight * (profit[..., HIT] - profit[..., STAND])) > 0
    usual = np.where(hits[solver.cells(states)], profit[..., HIT], profit[..., STAND])
    gains = np.zeros((SURRENDER + 1, *hits.shape))
    for action in (DOUBLE, SURRENDER):
        gain = np.where(np.isfinite(profit[..., action]), profit[..., action] - usual, 0)
        gains[action] = _by_cell(solver, states, opening_weight * gain)
    from_splits = np.zeros((VALUES, VALUES))
    for pair in pairs:
        gain = pair.chance * pair.gain[:, PROFIT, 0]
        np.add.at(from_splits[:, pair.split.pair], solver.upcards, gain)
    return Chart(hits, gains.argmax(axis=0), from_splits > 0)


def _reach(round: SolvedRound, openings: Floats, hits: Bools) -> Floats:
    reach = np.zeros(hits.shape)
    reach[:, round.unsplit.states] = openings
    follow_hands(round.solver.states, round.solver.shoes(Situation()), reach, hits)
    return reach


def _by_cell(solver: Solver, states: Ints, amounts: Floats) -> Floats:
    cells = np.zeros((VALUES, 2, BLACKJACK + 1))
    np.add.at(cells, solver.cells(states), amounts)
    return cells
