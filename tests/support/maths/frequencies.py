"""The main bet's frequencies, for tests of what rests on them."""

from cutcard.maths.main_bet.analysis import analyse_main_bet
from cutcard.maths.main_bet.solved_round import SolvedRound
from cutcard.maths.main_bet.solver import Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.frequencies import frequencies
from cutcard.maths.reveals.shapes import Reveals
from cutcard.maths.work import Work


def recorded_round(model, reveal=()):
    """With the pairs that it splits."""
    solver = Solver.knowing(model, Reveals.of(reveal))
    solver.records = True
    round = SolvedRound(solver)
    return round, list(round.splitting_pairs())


def analysed(game, reveal=None):
    main = analyse_main_bet(game, reveal, Work())
    return main, frequencies(GameModel(game), reveal, main, Work())
