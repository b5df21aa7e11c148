"""How often each result, line and multiplier of the main bet comes up at best play.

A kind of round that shows one card or none is solved for every reveal. One that shows more is
sampled, and each reveal of the sample is corrected by the exact figures of its single cards.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.analysis import MainBet
from cutcard.maths.main_bet.distribution import DECIMALS, distribution_of, leaned
from cutcard.maths.main_bet.hand_counts import HandCounter, Line
from cutcard.maths.main_bet.solved_round import SolvedRound
from cutcard.maths.main_bet.solver import Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.averaging import spread_sample
from cutcard.maths.reveals.shapes import Draw, Reveals, draws_of
from cutcard.maths.work import Work
from cutcard.rules.multipliers import Reveal

_ROUNDING = 0.1**DECIMALS

_Key = TypeVar("_Key", float, Line)
_Cards = tuple[tuple[int, float], ...]  # A reveal, as each card's value and multiplier.


class Rate(NamedTuple):
    value: float
    error: float = 0.0  # One standard error, from sampling reveals.


class Span(NamedTuple):
    """Net results or multipliers, with both ends."""

    least: float
    most: float = inf

    def holds(self, value: float) -> bool:
        return self.least - _ROUNDING <= value <= self.most + _ROUNDING


class KindRates(NamedTuple):
    """Of one kind of round. A variance is the sum of the squares down a column."""

    chance: float
    rates: Floats  # [key]
    errors: Floats  # [any, key]: for the variance of the estimate.
    swings: Floats  # [any, key]: for that from one reveal to the next, roughly.


@dataclass(frozen=True)
class Rates(Generic[_Key]):
    """So many times a round."""

    keys: list[_Key]
    kinds: list[KindRates]

    @property
    def rates(self) -> Floats:
        mixed: Floats = np.sum([kind.chance * kind.rates for kind in self.kinds], axis=0)
        return mixed

    def total(self, weights: ArrayLike) -> Rate:
        """With a weight for each key."""
        by_key = np.asarray(weights, float)
        errors = np.concatenate([kind.chance * kind.errors @ by_key for kind in self.kinds])
        value, error = float(self.rates @ by_key), float(np.linalg.norm(errors))
        return Rate(
            value, error * (error > _ROUNDING * abs(value))
        )  # Some are the same for any reveal.

    def in_kind(self, place: int) -> "Rates[_Key]":
        """The part that one kind of round brings."""
        return Rates(self.keys, [self.kinds[place]])

    def of(self, wanted: Callable[[_Key], bool]) -> Rate:
        return self.total(list(map(wanted, self.keys)))


class Frequencies(NamedTuple):
    results: Rates[float]  # Rounds, by their net result in opening bets, which rises.
    lines: Rates[Line]  # Hands, by the line that settles them.
    multipliers: Rates[float]  # Hands, by the multiplier that they are paid.


class _Kind(NamedTuple):
    chance: float
    ev: float
    every: dict[_Cards, float]  # With its chance: each reveal, or each single card if it samples.
    sample: Sequence[_Cards] = ()
    weights: Sequence[float] = ()  # Of the sample.


def frequencies(model: GameModel, reveal: Reveal | None, main: MainBet, work: Work) -> Frequencies:
    """Of the whole game if `reveal` is None. `main` is the analysis of the same."""
    kinds, counter = list(_kinds(model, reveal, main)), HandCounter(model)

    def solve(cards: _Cards) -> tuple[dict[float, float], dict[Line, float], dict[float, float]]:
        times = np.array([times for _, times in cards]).reshape(-1, 1)
        solver = Solver.knowing(model, Reveals(tuple(value for value, _ in cards), times))
        solver.records = True
        round = SolvedRound(solver)
        pairs = list(round.splitting_pairs())
        return distribution_of(round, pairs), *counter.count(round, pairs)

    jobs = list(dict.fromkeys(cards for kind in kinds for cards in (*kind.every, *kind.sample)))
    solved = work.run("Finding the chance of each result", solve, jobs)
    nets, lines, times = (dict(zip(jobs, its, strict=True)) for its in zip(*solved, strict=True))
    results = _averaged(nets, kinds)
    settled = [
        _with_ev(its, np.array(results.keys), kind.ev)
        for kind, its in zip(kinds, results.kinds, strict=True)
    ]
    return Frequencies(
        Rates(results.keys, settled), _averaged(lines, kinds), _averaged(times, kinds)
    )


def _with_ev(kind: KindRates, nets: Floats, ev: float) -> KindRates:
    """What the sample's luck did to the EV is undone by regression, in the results that it moved.

    Leaning alone would take it all from the largest wins, by far more than their errors.
    """
    rates, errors, luck = kind.rates / kind.rates.sum(), kind.errors, kind.errors @ nets
    if np.linalg.norm(luck) > _ROUNDING:
        slopes = luck @ errors / (luck @ luck)
        rates = (rates + slopes * (ev - rates @ nets)).clip(min=0)
        errors = errors - np.outer(luck, slopes)
    return kind._replace(rates=leaned(nets, rates / rates.sum(), ev), errors=errors)


def _kinds(model: GameModel, reveal: Reveal | None, main: MainBet) -> Iterator[_Kind]:
    game = model.game
    if reveal is not None or game.multipliers is None:
        yield _Kind(1.0, main.returns.ev, {_cards(Reveals.of(reveal or ())): 1.0})
        return
    draws = draws_of(game.multipliers, game.deck)
    for kind in main.kinds:
        draw = draws[kind.id][1]
        reveals, weights = spread_sample(kind.id, draw)
        sample = list(map(_cards, reveals))
        yield _Kind(kind.chance, kind.returns.ev, _single_cards(draw), sample, weights.tolist())


def _cards(reveal: Reveals) -> _Cards:
    return tuple(zip(reveal.shape, reveal.times[:, 0].tolist(), strict=True))


def _single_cards(draw: Draw) -> dict[_Cards, float]:
    if not draw.cards:
        return {(): 1.0}
    one = replace(draw, cards=1)
    return {
        ((shape[0], times),): one.chance_of(shape) * chance
        for shape in one.shapes()
        for times, chance in zip(draw.times, draw.chances, strict=True)
    }


def _averaged(solved: Mapping[_Cards, Mapping[_Key, float]], kinds: list[_Kind]) -> Rates[_Key]:
    keys = sorted({key for its in solved.values() for key in its})
    rows = {cards: np.array([its.get(key, 0.0) for key in keys]) for cards, its in solved.items()}
    return Rates(keys, [_kind_rates(kind, rows) for kind in kinds])


def _kind_rates(kind: _Kind, rows: Mapping[_Cards, Floats]) -> KindRates:
    chances = np.array(list(kind.every.values()))
    every = np.array([rows[cards] for cards in kind.every])
    mean = chances @ every
    swings = np.sqrt(chances)[:, None] * (every - mean)
    if not kind.sample:
        return KindRates(kind.chance, mean, swings[:0], swings)
    sample = np.array(
        [rows[cards] - sum(rows[card,] - mean for card in cards) for cards in kind.sample]
    )
    size, shares = len(sample), np.divide(kind.weights, sum(kind.weights))
    mean = shares @ sample
    errors = shares[:, None] * (sample - mean) * sqrt(size / (size - 1))
    # The correction can take a rare result's estimate below nothing.
    return KindRates(kind.chance, mean.clip(min=0), errors, swings * sqrt(len(kind.sample[0])))
