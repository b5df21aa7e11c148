"""Moves a multiplier game's weights to a target return.

The free weights go in a straight line, from where they are towards the most generous setting or the
meanest: all of their share on one kind of round, and on one multiplier. So the others keep their
proportions, and every return between those two extremes can be reached.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Floats
from cutcard.maths.main_bet.analysis import Return, kind_estimates, whole_game_return
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.averaging import Averager
from cutcard.maths.reveals.shapes import draws_of
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError, quoted, suggestion
from cutcard.rules.game import Game
from cutcard.rules.multipliers import MAX_WEIGHT, Multipliers

TOLERANCE = 5e-6  # Half a thousandth of a point.
ALL_ROUNDS, WHOLE_MIX = "rounds", "mix"
_MOST_STEPS = 8
_MIX_TOTAL = 1_000_000  # Fine enough that rounding the mix stays within the tolerance.


@dataclass(frozen=True)
class Fit:
    multipliers: Multipliers
    before: Return
    after: Return


class _Weights(NamedTuple):
    """One group that is drawn from: the kinds of round, or the mix."""

    weights: tuple[int, ...]
    free: Bools

    @property
    def shares(self) -> Floats:
        return np.array(self.weights, np.float64) / max(sum(self.weights), 1)

    def extremes(self) -> list[Floats]:
        """The shares with all that is free on one entry, for each free entry."""
        held, spare = self.shares * ~self.free, self.shares[self.free].sum()
        return [held + spare * one for one in np.eye(len(held))[self.free]] or [self.shares]

    def whole(self, shares: Floats, scale: int) -> list[int]:
        """Weights that total `scale` times the present ones, so that those held are unchanged."""
        exact = shares * sum(self.weights) * scale
        weights = np.where(self.free, np.rint(exact), np.multiply(self.weights, scale)).astype(int)
        if self.free.any():
            weights[np.argmax(weights * self.free)] += sum(self.weights) * scale - weights.sum()
        return [int(weight) for weight in weights]

    def scales(self) -> list[int]:
        fits = (10**n for n in range(10) if sum(self.weights) * 10**n <= MAX_WEIGHT)
        return list(fits) or [1]


class _Setting(NamedTuple):
    rounds: Floats
    mix: Floats
    means: Floats  # [kind, profit or stake], under that mix.

    @property
    def rtp(self) -> float:
        return Return(*(self.rounds @ self.means).tolist()).rtp

    def towards(self, other: "_Setting", way: float) -> "_Setting":
        return _Setting(
            *(ours + way * (theirs - ours) for ours, theirs in zip(self, other, strict=True))
        )


def fit_weights(game: Game, target: float, hold: Collection[str], work: Work) -> Fit:
    """`hold` names rounds and multipliers whose chance must not change. A weight of 0 stays 0."""
    if game.multipliers is None:
        raise CutcardError(f"{game.id} has no multiplier cards, so it has no weights to fit")
    rounds, mix = _free_weights(game.multipliers, hold)
    return _Fitter(Averager(GameModel(game), work), game.multipliers, rounds, mix).fit(target)


@dataclass(frozen=True)
class _Fitter:
    averager: Averager
    multipliers: Multipliers
    rounds: _Weights
    mix: _Weights

    def fit(self, target: float) -> Fit:
        before = whole_game_return(self.averager, self.multipliers)[0]
        if abs(before.rtp - target) <= TOLERANCE:
            return Fit(self.multipliers, before, before)
        start = _Setting(self.rounds.shares, self.mix.shares, self._means(self.mix.shares))
        generous = target > before.rtp
        end = self._extreme(generous)
        if (target > end.rtp) == generous and abs(target - end.rtp) > TOLERANCE:
            lowest, highest = sorted([end.rtp, self._extreme(not generous).rtp])
            raise CutcardError(
                f"{100 * target:g}% is out of reach: the free weights give returns from "
                f"{lowest:.3%} to {highest:.3%}"
            )
        fitted = self._in_whole_numbers(self._search(start, end, target))
        return Fit(fitted, before, whole_game_return(self.averager, fitted)[0])

    def _means(self, mix: Floats) -> Floats:
        drawn = tuple(mix[np.array(self.mix.weights, int) > 0].tolist())
        draws = {
            id: (
                chance,
                draw if self.multipliers.rounds[id].times else replace(draw, chances=drawn),
            )
            for id, (chance, draw) in draws_of(self.multipliers, self.averager.deck).items()
        }
        found = kind_estimates(self.averager, draws)
        return np.array(
            [found[id].mean if id in found else (0, 1) for id in self.multipliers.rounds]
        )

    def _extreme(self, generous: bool) -> _Setting:
        pick = max if generous else min
        times = [float(entry.times) for entry in self.multipliers.mix]
        mix = pick(self.mix.extremes(), key=lambda shares: float(shares @ times))
        means = self._means(mix)
        settings = (_Setting(rounds, mix, means) for rounds in self.rounds.extremes())
        return pick(settings, key=lambda setting: setting.rtp)

    def _search(self, start: _Setting, end: _Setting, target: float) -> _Setting:
        """Solving a mix takes seconds, so each guess interpolates between those solved so far."""
        solved = {0.0: start.means, 1.0: end.means}
        for _ in range(_MOST_STEPS):
            way = _likely_way(start, end, solved, target)
            setting = start.towards(end, way)
            setting = setting._replace(means=self._means(setting.mix))
            if abs(setting.rtp - target) <= TOLERANCE / 2:
                break
            nearest = sorted(solved, key=lambda other: abs(other - way))[:2]
            solved = {other: solved[other] for other in nearest} | {way: setting.means}
        return setting

    def _in_whole_numbers(self, setting: _Setting) -> Multipliers:
        """With the smallest weights that keep the return."""
        for scale in self.rounds.scales():
            rounds = self.rounds.whole(setting.rounds, scale)
            rounded = setting._replace(rounds=np.array(rounds) / sum(rounds))
            if abs(rounded.rtp - setting.rtp) <= TOLERANCE / 4:
                break
        mix = list(self.mix.weights)
        if not np.allclose(setting.mix, self.mix.shares, rtol=0, atol=0.5 / _MIX_TOTAL):
            scales = self.mix.scales()
            fine = next((scale for scale in scales if sum(mix) * scale >= _MIX_TOTAL), scales[-1])
            mix = self.mix.whole(setting.mix, fine)
        return _reweighted(self.multipliers, rounds, mix)


def _likely_way(
    start: _Setting, end: _Setting, solved: dict[float, Floats], target: float
) -> float:
    """How far from `start` to `end` the target lies, by a curve through the means `solved`."""
    curve = np.polyfit(list(solved), [means.ravel() for means in solved.values()], len(solved) - 1)
    low, high = 0.0, 1.0
    while high - low > 1e-13:
        way = (low + high) / 2
        means = (np.vander([way], len(curve)) @ curve).reshape(start.means.shape)
        rtp = start.towards(end, way)._replace(means=means).rtp
        low, high = (way, high) if (rtp < target) == (start.rtp < target) else (low, way)
    return (low + high) / 2


def _reweighted(multipliers: Multipliers, rounds: Sequence[int], mix: Sequence[int]) -> Multipliers:
    fields = multipliers.model_dump()
    for entry, weight in zip(
        [*fields["rounds"].values(), *fields["mix"]], [*rounds, *mix], strict=True
    ):
        entry["weight"] = weight
    return Multipliers.model_validate(fields)


def _free_weights(multipliers: Multipliers, hold: Collection[str]) -> tuple[_Weights, _Weights]:
    rounds = {id: kind.weight for id, kind in multipliers.rounds.items()}
    mix = {f"x{entry.times}": entry.weight for entry in multipliers.mix}
    known = [*rounds, *mix, ALL_ROUNDS, WHOLE_MIX]
    held = set()
    for given in hold:
        name = given.strip().lower().replace("×", "x")
        if name not in known and (name := f"x{name}") not in known:
            raise CutcardError(
                f"there is no weight {quoted(given)} to hold; {suggestion(given, known)}"
            )
        held.add(name)

    def group(weights: dict[str, int], whole: str) -> _Weights:
        free = [weight > 0 and held.isdisjoint({name, whole}) for name, weight in weights.items()]
        return _Weights(tuple(weights.values()), np.array(free, bool))

    return group(rounds, ALL_ROUNDS), group(mix, WHOLE_MIX)
