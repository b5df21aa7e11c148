"""The chance of each net result of a solved round, in opening bets."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.results import Results, split_rounds, unsplit_rounds
from cutcard.maths.main_bet.solved_round import PROFIT, Pair, SolvedRound

DECIMALS = 9  # Sums that agree to so many are one result.
LEAST_CHANCE = 1e-15  # Rounding can make up a result that is rarer, so those are left out.

_MOST_SUBTOTALS = 512  # The likeliest are kept. Resplits with multipliers can make thousands.


class _Hands(NamedTuple):
    """Some split hands together, given the dealer's result."""

    nets: Floats
    chances: Floats  # [up and the dealer's outcome, net]


def distribution_of(round: SolvedRound, pairs: list[Pair]) -> dict[float, float]:
    """For one lane, of a solver that `records`. The splits are leaned to their exact mean."""
    chances, nets = unsplit_rounds(round, pairs)
    ways = [_added(*way) for way in split_rounds(round, pairs, _given_dealer)]
    if ways:
        split_nets, split_chances = _merged(*map(np.concatenate, zip(*ways, strict=True)))
        profit = float(round.result(pairs)[PROFIT, 0] - chances @ nets)
        nets = np.append(nets, split_nets)
        chances = np.append(chances, leaned(split_nets, split_chances, profit))
    merged = zip(*(each.tolist() for each in _merged(nets, chances)), strict=True)
    return {net: chance for net, chance in merged if chance >= LEAST_CHANCE}


def leaned(nets: Floats, chances: Floats, profit: float) -> Floats:
    """The nearest chances, with the same sum, for which `chances @ nets` is `profit`."""
    away = nets - np.average(nets, weights=chances)
    spread = chances @ away**2
    if spread < LEAST_CHANCE:
        return chances
    moved: Floats = chances * np.maximum(1 + (profit - chances @ nets) / spread * away, 0)
    return moved


def _merged(nets: Floats, chances: Floats) -> tuple[Floats, Floats]:
    different, places = np.unique(nets.round(DECIMALS) + 0.0, return_inverse=True)  # Never -0.0.
    return different, np.bincount(places.ravel(), chances.ravel()).astype(float)


def _given_dealer(results: Results, shape: tuple[int, int]) -> _Hands:
    nets, places = np.unique(results.profit.round(DECIMALS), return_inverse=True)
    chances = np.zeros((shape[0] * shape[1], len(nets)))
    np.add.at(chances, (results.dealer, places), results.chance)
    return _Hands(nets, chances)


def _added(chance: Floats, dealer: Floats, hands: list[_Hands]) -> tuple[Floats, Floats]:
    """The nets of one way for a split to fall, and their chances."""
    weights = (chance[:, None] * dealer).ravel()
    live = np.flatnonzero(weights > 0)
    first, *middle, last = (_Hands(nets, chances[live]) for nets, chances in hands)
    nets, chances = reduce(_plus, middle, _Hands(first.nets, weights[live, None] * first.chances))
    return _merged(nets[:, None] + last.nets, np.einsum("da,db->ab", chances, last.chances))


def _plus(some: _Hands, hand: _Hands) -> _Hands:
    sums = (hand.nets[:, None] + some.nets).round(DECIMALS)
    nets, places = np.unique(sums, return_inverse=True)
    chances = np.zeros((len(some.chances), len(nets)))
    for at, chance in zip(places.reshape(sums.shape), hand.chances.T, strict=True):
        chances[:, at] += some.chances * chance[:, None]
    kept = np.argsort(chances.sum(axis=0))[-_MOST_SUBTOTALS:]
    return _Hands(nets[kept], chances[:, kept])
