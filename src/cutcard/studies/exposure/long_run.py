"""What a table at its limits does to the house over many rounds: large wins, and the reserve."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from math import ceil, floor, hypot, log, log10, sqrt

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from cutcard.maths.arrays import Floats
from cutcard.rules.game import MAIN, Game
from cutcard.simulation.ratios import error_of_mean
from cutcard.studies.exposure.reserve import Reserve
from cutcard.studies.exposure.stakes import Stakes, full_tables, spots
from cutcard.studies.exposure.survey.results import Survey

# On a busy machine the threads of BLAS wait for each other, and small products take seconds.
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class LargeWin:
    at_least: int  # Net, on the whole round.
    rate: float
    rate_error: float


@dataclass(frozen=True)
class Outlook:
    """For best play, with no count. Money is in minor units, and an error is one standard error."""

    large_wins: list[LargeWin]
    large_win_stakes: Stakes  # Those that swing most.
    rounds: int
    confidence: float
    reserve: int
    reserve_error: int
    reserve_stakes: Stakes  # Those that need most, which may leave out bets that pay the house.
    expected_house_win: int  # At those stakes.
    expected_house_win_error: int
    rounds_simulated: int


def outlook_of(game: Game, survey: Survey, rounds: int, confidence: float) -> Outlook | None:
    """None if there is nothing to go by."""
    risk, different = 1 - confidence, {repr(stakes): stakes for stakes in full_tables(game)}
    if not (survey.samples and different):
        return None
    with _THREADS.limit(limits=1, user_api="blas"):
        staked = [_StakedSample(game, survey, stakes) for stakes in different.values()]
        wildest = max(staked, key=lambda each: each.variance)
        likeliest = max(staked, key=lambda each: each.rough_reserve(rounds, risk))
        reserves = {
            each: each.reserve(rounds, risk) for each in dict.fromkeys((wildest, likeliest))
        }
        worst = max(reserves, key=lambda each: reserves[each].amount)
        error = reserves[worst].error()
    return Outlook(
        list(wildest.large_wins()),
        wildest.stakes,
        rounds,
        confidence,
        _rounded_up(reserves[worst].amount, digits=3),
        _rounded_up(error, digits=2),
        worst.stakes,
        round(rounds * worst.house_edge),
        round(rounds * worst.house_edge_error),
        survey.rounds,
    )


class _StakedSample:
    """The survey's rounds at some stakes."""

    def __init__(self, game: Game, survey: Survey, stakes: Stakes) -> None:
        self.stakes, self._sample = stakes, survey.samples[stakes.seats - 1]
        self._amounts = amounts = np.array(list(stakes.bets.values()), float)
        # Over many rounds a small error in the mean would count for more than all the rest.
        exact, errors = np.array([_mean(game, survey, b, stakes.seats) for b in stakes.bets]).T
        self._luck = amounts @ np.nan_to_num(self._sample.means - exact[:, None])
        edges = self._luck - amounts @ self._sample.means
        self.house_edge = float(np.mean(edges))
        self.house_edge_error = hypot(error_of_mean(edges), *(amounts * errors))
        self.variance = float(amounts @ self._sample.covariance @ amounts)

    def rough_reserve(self, rounds: int, risk: float) -> float:
        """As if results were normal: good enough to rank tables by."""
        spread, edge = -2 * log(risk) * self.variance, self.house_edge
        deepest_at = min(rounds, spread / (2 * edge) ** 2) if edge > 0 else rounds
        return sqrt(spread * deepest_at) - edge * deepest_at

    def reserve(self, rounds: int, risk: float) -> Reserve:
        return Reserve(*self._results, self._luck, rounds, risk)

    def large_wins(self) -> Iterator[LargeWin]:
        """From five times the largest stake up, as far as any round was seen to go."""
        (nets, chances), unit = self._results, max(self.stakes.bets.values())
        sizes = (unit * times * 10**power for power in count() for times in (5, 10))
        for size in takewhile(lambda size: size <= nets[-1], sizes):
            rates = chances[nets >= size].sum(axis=0)
            yield LargeWin(size, float(rates.mean()), error_of_mean(rates))

    @cached_property
    def _results(self) -> tuple[Floats, Floats]:
        nets, places = np.unique(np.rint(self._sample.nets @ self._amounts), return_inverse=True)
        by_batch = [np.bincount(places, batch) for batch in self._sample.chances.T]
        return nets, np.stack(by_batch, axis=1, dtype=float)


def _mean(game: Game, survey: Survey, bet: str, seats: int) -> tuple[float, float]:
    """By theory, with its error. Not a number where the theory leaves out the play of the hand."""
    side = None if bet == MAIN else game.side_bets[bet]
    if bet not in survey.theories or (side and (side.after_deal or side.pushes_if_seat_busts_with)):
        return np.nan, 0.0
    theory, places = survey.theories[bet][""], spots(game, bet, seats)
    return places * theory.ev, places * theory.rtp_error


def _rounded_up(amount: float, digits: int) -> int:
    unit: int = 10 ** max(floor(log10(max(amount, 1))) + 1 - digits, 0)
    return ceil(amount / unit) * unit
