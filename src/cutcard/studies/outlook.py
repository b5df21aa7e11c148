"""What a table at its limits does to the house over many rounds: large wins, and the reserve."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, permutations, product, takewhile
from math import ceil, floor, log10, sqrt

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from cutcard.rules.game import MAIN, SEATS, Game
from cutcard.studies.largest_win import largest_stake, spots, times_main_bet
from cutcard.studies.luck import Floats
from cutcard.studies.reserve import reserve_for
from cutcard.studies.survey import Survey

# On a busy machine the threads of BLAS wait for each other, and small products take seconds.
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class Stakes:
    seats: int
    bets: dict[str, int]  # On each seat, or once for a bet that has none.


@dataclass(frozen=True)
class LargeWin:
    at_least: int  # Net, on the whole round.
    rate: float
    rate_error: float


@dataclass(frozen=True)
class Outlook:
    """Money is in minor units, and an error is one standard error."""

    stakes: Stakes
    large_wins: list[LargeWin]
    rounds: int
    confidence: float
    reserve: int
    reserve_error: int
    expected_house_win: int
    rounds_simulated: int


def outlook_of(game: Game, survey: Survey, rounds: int, confidence: float) -> Outlook | None:
    """For best play at the stakes that swing most. None if there is nothing to go by."""
    choices = list(_full_tables(game))
    if not (survey.samples and choices):
        return None
    with _THREADS.limit(limits=1, user_api="blas"):
        stakes = max(choices, key=lambda each: _variance(survey, each))
        return _outlook(game, survey, stakes, rounds, confidence)


def _outlook(game: Game, survey: Survey, stakes: Stakes, rounds: int, confidence: float) -> Outlook:
    sample, amounts = survey.samples[stakes.seats - 1], _amounts(stakes)
    nets, places = np.unique(np.rint(sample.nets @ amounts), return_inverse=True)
    chances = np.stack([np.bincount(places, batch) for batch in sample.chances.T], 1, dtype=float)
    # Over many rounds a small error in the mean would count for more than all the rest.
    luck = _luck(game, survey, stakes)
    reserve = reserve_for(nets, chances, luck, rounds, 1 - confidence)
    return Outlook(
        stakes,
        list(_large_wins(nets, chances, stakes.bets[MAIN])),
        rounds,
        confidence,
        _rounded_up(reserve.amount, digits=3),
        _rounded_up(reserve.error, digits=2),
        round(rounds * float(np.mean(luck - nets @ chances))),
        survey.rounds,
    )


def _full_tables(game: Game) -> Iterator[Stakes]:
    """Alike on every seat. Each pair of bets gets first call on the table's total in turn."""
    bets, step = [MAIN, *game.side_bets], game.step(MAIN)
    most = {bet: largest_stake(game, bet) for bet in bets}
    for seats, first in product(SEATS, permutations(bets, min(len(bets), 2))):
        stakes = dict.fromkeys(bets, 0) | {MAIN: ceil(game.limits.main.min / step) * step}
        left = game.limits.table_max - seats * stakes[MAIN]
        if left < 0 or not most[MAIN]:
            continue
        for bet in dict.fromkeys([*first, *bets]):
            places = spots(game, bet, seats)
            stake = min(most[bet], stakes[bet] + left // places, _cap(game, bet, stakes[MAIN]))
            stake -= stake % game.step(bet)
            if stake >= game.bet_limits(bet).min:
                left -= places * (stake - stakes[bet])
                stakes[bet] = stake
        yield Stakes(seats, stakes)


def _cap(game: Game, bet: str, main_minor: int) -> int:
    times = times_main_bet(game, bet)
    return times * main_minor if times else game.limits.table_max


def _amounts(stakes: Stakes) -> Floats:
    return np.array(list(stakes.bets.values()), float)


def _variance(survey: Survey, stakes: Stakes) -> float:
    amounts = _amounts(stakes)
    return float(amounts @ survey.covariances[stakes.seats - 1] @ amounts)


def _luck(game: Game, survey: Survey, stakes: Stakes) -> Floats:
    """How far each batch's mean is above the exact one, on the bets that have an exact one."""
    sample = survey.samples[stakes.seats - 1]
    luck = np.zeros(sample.chances.shape[1])
    for means, (bet, stake) in zip(
        sample.nets.T @ sample.chances, stakes.bets.items(), strict=True
    ):
        side = game.side_bets.get(bet)
        hangs_on_play = side and (side.after_deal or side.pushes_if_seat_busts_with)
        if bet in survey.theories and not hangs_on_play:
            luck += stake * (means - spots(game, bet, stakes.seats) * survey.theories[bet][""].ev)
    return luck


def _large_wins(nets: Floats, chances: Floats, main_minor: int) -> Iterator[LargeWin]:
    """From five main bets up, as far as any round was seen to go."""
    sizes = (main_minor * times * 10**power for power in count() for times in (5, 10))
    for size in takewhile(lambda size: size <= nets[-1], sizes):
        rates = chances[nets >= size].sum(axis=0)
        yield LargeWin(size, float(rates.mean()), float(rates.std(ddof=1)) / sqrt(len(rates)))


def _rounded_up(amount: float, digits: int) -> int:
    unit: int = 10 ** max(floor(log10(max(amount, 1))) + 1 - digits, 0)
    return ceil(amount / unit) * unit
