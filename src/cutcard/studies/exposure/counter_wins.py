"""What a counter wins at some limits, by the best approach and the best stakes at each count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot

import numpy as np

from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.simulation.ratios import error_of_mean
from cutcard.studies.exposure.stakes import largest_stake, least_stake, spots, times_main_bet
from cutcard.studies.exposure.survey.results import Approach, Survey
from cutcard.studies.return_bands import Theory

ROUNDS = 100  # That a win is given for.


@dataclass(frozen=True)
class CounterWin:
    """In minor units. A win is for 100 rounds, and below 0 where the counter loses."""

    win: int
    win_error: int  # One standard error.
    by_bet: dict[str, int]
    seats: int
    least: int  # On the main bets of those seats together.
    most: int
    counts: str  # The bet that the count is kept for.
    leaves: bool  # A poor shoe, for a fresh one.


@dataclass(frozen=True)
class CounterWins:
    with_cut_card: CounterWin | None  # The rule file's, kept or not. None if it has none.
    without_cut_card: CounterWin | None
    rounds_simulated: int  # For each approach to the cut card.

    def as_dealt(self, game: Game) -> CounterWin | None:
        return self.with_cut_card if game.cut_card else self.without_cut_card


def counter_wins(game: Game, survey: Survey) -> CounterWins | None:
    """At the game's limits. None if there is nothing to go by."""
    if not (counter := survey.counter):
        return None
    main, most_seats = survey.theories[MAIN][""], game.limits.table_max // least_stake(game)

    def best(approaches: Sequence[Approach]) -> CounterWin | None:
        allowed = (each for each in approaches if each.seats <= most_seats)
        wins = (_win(game, counter.bets, each, main) for each in allowed)
        return max(wins, key=lambda each: each.win, default=None)

    return CounterWins(best(counter.with_cut_card), best(counter.without_cut_card), counter.rounds)


def _win(game: Game, bets: Sequence[str], approach: Approach, fresh: Theory) -> CounterWin:
    (shares, gains), seats = approach.results, approach.seats
    gains = np.concatenate([gains[:1] + fresh.ev * shares, gains[1:]])
    mains = sorted(_mains_worth_trying(game, seats))
    choices = np.array([[_stake(game, bet, seats, main) for bet in bets] for main in mains])
    stakes = choices[np.argmax(choices @ gains.mean(axis=2), axis=0)]  # [count, bet]
    by_bet = ROUNDS * np.einsum("cb,bcx->bx", stakes, gains)
    by_batch, staked = by_bet.sum(axis=0), ROUNDS * stakes[:, 0] @ shares.mean(axis=1)
    return CounterWin(
        round(by_batch.mean()),
        round(hypot(error_of_mean(by_batch), staked * fresh.rtp_error)),
        {bet: round(win) for bet, win in zip(bets, by_bet.mean(axis=1), strict=True)},
        seats,
        int(stakes[:, 0].min()),
        int(stakes[:, 0].max()),
        approach.counts,
        approach.leaves,
    )


def _mains_worth_trying(game: Game, seats: int) -> set[int]:
    """Over all the seats. A round's worth is a straight line between any two of these."""
    table_max, step = game.limits.table_max, game.step(MAIN)
    least = seats * least_stake(game)
    most = min(seats * largest_stake(game, MAIN), table_max)
    mains = (min(max(main, least), most) for main in (least, most, *_bends(game, seats)))
    return {main - main % step for main in mains}


def _bends(game: Game, seats: int) -> Iterator[int]:
    """The main bets at which one limit on a bet placed after the deal gives way to another."""
    table_max = game.limits.table_max
    for bet in game.after_deal_bets:
        most = seats * largest_stake(game, bet)
        yield table_max - most
        if times := times_main_bet(game, bet):
            yield from (most // times, table_max // (times + 1))


def _stake(game: Game, bet: str, seats: int, main: int) -> int:
    """Over all the seats. Side bets are seldom good at once, so each has the room to itself."""
    if bet in (MAIN, INSURANCE):
        return main
    if bet not in game.after_deal_bets:  # The main bet is cut to make room in the rare round.
        main = seats * least_stake(game)
    most = min(spots(game, bet, seats) * largest_stake(game, bet), game.limits.table_max - main)
    if times := times_main_bet(game, bet):
        most = min(most, times * main)
    return most if most >= game.bet_limits(bet).min else 0
