"""The strategy chart of a game, and what following a chart costs."""

from dataclasses import dataclass

from cutcard.maths.main_bet.analysis import Return
from cutcard.maths.main_bet.best_chart import best_chart, solver_for_chart
from cutcard.maths.main_bet.chart import Chart
from cutcard.maths.main_bet.solved_round import SolvedRound
from cutcard.maths.main_bet.solver import Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals
from cutcard.rules.multipliers import Reveal

# What printed basic strategy takes for granted. It does follow the decks and the other rules.
ORDINARY_RULES = {
    "peek": "ace-and-ten",
    "charlie": 0,
    "three_card_bust_pushes": False,
    "multipliers": None,
}


@dataclass(frozen=True)
class Strategy:
    chart: Chart
    best: Return
    by_chart: Return
    by_basic_strategy: Return | None  # None at an ordinary table, where that is the chart.

    def cost_of(self, returns: Return) -> float:
        """What other play gives up against best play, per unit of the opening bet."""
        return self.best.ev - returns.ev


def find_strategy(model: GameModel, reveal: Reveal | None, best: Return) -> Strategy:
    """With no `reveal`, the chart is the best one for a player who ignores the multiplier cards.

    `best` is the return at best play for the same game and reveal.
    """
    game, solver = model.game, solver_for_chart(model, reveal)
    chart = best_chart(solver)
    by_chart = _following(solver, chart)
    if all(getattr(game, key) == usual for key, usual in ORDINARY_RULES.items()):
        return Strategy(chart, best, by_chart, None)
    ordinary = GameModel(game.model_copy(update=ORDINARY_RULES))
    basic = best_chart(Solver.knowing(ordinary, Reveals.of(())))
    return Strategy(chart, best, by_chart, _following(solver, basic))


def _following(solver: Solver, chart: Chart) -> Return:
    solver.policy = chart
    return Return(*SolvedRound(solver).result()[:, 0].tolist())
