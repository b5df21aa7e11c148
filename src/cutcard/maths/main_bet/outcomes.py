"""How a solved round's results are spread: its variance, and the chances of each result.

Exact for a hand that is not split. The hands of a split are approximated, as in `results`.
"""

from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats
from cutcard.maths.compiled.tables import TIMES
from cutcard.maths.main_bet.results import Results, split_rounds, unsplit_rounds
from cutcard.maths.main_bet.solved_round import Pair, SolvedRound
from cutcard.maths.main_bet.solver import Solver
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.game import MAIN

_HUNDREDTHS = 100  # Multipliers have two decimals.
_FINEST = 600  # Steps to a bet. Odds that are finer still are rounded, to tell a win from a loss.

_Spectrum = NDArray[np.complex128]


class Outcomes(NamedTuple):
    """Of the round as a whole: a split that wins one hand and loses the other is a push."""

    win: float
    push: float
    loss: float
    blackjack: float
    mean_square: float
    split_covariance: float  # The part of the variance that is approximated.


def outcomes_of(round: SolvedRound) -> Outcomes:
    """For one lane, of a solver that `records`."""
    solver, pairs = round.solver, list(round.splitting_pairs())
    chance, profit = unsplit_rounds(round, pairs)
    naturals = solver.model.hands.total[solver.states.hand[round.unsplit.states]] == BLACKJACK
    whole = Outcomes(
        win=chance[profit > 0].sum(),
        push=chance[profit == 0].sum(),
        loss=chance[profit < 0].sum(),
        blackjack=round.openings[:, naturals].sum(),
        mean_square=np.sum(chance * profit**2),
        split_covariance=0.0,
    )
    lattice = _Lattice(solver, pairs)
    ways = split_rounds(round, pairs, lattice.given_dealer)
    splits = (_split_outcomes(lattice, *way) for way in ways)
    return Outcomes(*np.sum([whole, *splits], axis=0).tolist())


class _GivenDealer(NamedTuple):
    """One split hand, for each up and dealer's outcome."""

    mean: Floats
    mean_square: Floats
    spectrum: _Spectrum  # Of its profit's distribution, so that adding hands is a product.


def _split_outcomes(
    lattice: "_Lattice", chance: Floats, dealer: Floats, hands: list[_GivenDealer]
) -> Outcomes:
    weight, live = chance[:, None] * dealer, np.maximum(dealer.sum(axis=1), np.finfo(float).tiny)
    mean, mean_square, spectrum = map(np.array, zip(*hands, strict=True))
    products = mean.sum(axis=0) ** 2 - (mean**2).sum(axis=0)
    # What those products would come to, were the hands wholly independent.
    apart = (mean * dealer).sum(axis=2) / live
    unrelated = apart.sum(axis=0) ** 2 - (apart**2).sum(axis=0)
    return Outcomes(
        *lattice.win_push_loss(spectrum.prod(axis=0), weight, len(hands)),
        blackjack=0.0,
        mean_square=np.sum(weight * (mean_square.sum(axis=0) + products)),
        split_covariance=np.sum(weight * (products - unrelated[:, None])),
    )


class _Lattice:
    """Evenly spaced profits, as far as they matter to whether a split wins in all."""

    def __init__(self, solver: Solver, pairs: list[Pair]) -> None:
        stakes = {stake for pair in pairs for plan in pair.plans for stake in plan.stakes.values()}
        game, ladders = solver.model.game, map(solver.model.compiled.ladder, stakes)
        profits = np.concatenate(
            [[0], *(each.profit[..., :TIMES, :] for each in ladders)], axis=None
        )
        step = lcm(_HUNDREDTHS, game.step(MAIN))
        steps = np.rint(np.unique(np.append(profits, solver.prizes.times)) * step)
        self._per_unit = min(step // gcd(step, *map(int, steps)), _FINEST)
        self._worst = -(2**game.max_doubles)
        self._sure_win = 1 - self._worst * (game.max_split_hands - 1)
        self._size = game.max_split_hands * (self._sure_win - self._worst) * self._per_unit + 1

    def given_dealer(self, results: Results, shape: tuple[int, int]) -> _GivenDealer:
        chance, profit, dealer = results
        mean, mean_square = np.array(
            [np.bincount(dealer, chance * profit**power, shape[0] * shape[1]) for power in (1, 2)]
        ).reshape(2, *shape)
        return _GivenDealer(mean, mean_square, self._spectrum(results, shape))

    def _spectrum(self, results: Results, shape: tuple[int, int]) -> _Spectrum:
        profit = np.minimum(results.profit, self._sure_win) - self._worst
        places = results.dealer * self._size + np.rint(profit * self._per_unit).astype(np.int64)
        spread = np.bincount(places, results.chance, shape[0] * shape[1] * self._size)
        return np.fft.rfft(spread.reshape(*shape, self._size))

    def win_push_loss(
        self, spectrum: _Spectrum, weight: Floats, hands: int
    ) -> tuple[float, float, float]:
        spread = np.fft.irfft(np.einsum("uo,uok->k", weight, spectrum), self._size)
        even = -self._worst * hands * self._per_unit
        return spread[even + 1 :].sum(), spread[even], spread[:even].sum()
