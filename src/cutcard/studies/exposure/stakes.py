"""What a table's limits let a player stake, on one bet and on a full table."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from math import ceil

from cutcard.rules.game import MAIN, Game


@dataclass(frozen=True)
class Stakes:
    seats: int
    bets: dict[str, int]  # On each seat, or once for a bet that has none. The main bet is first.


def full_tables(game: Game) -> Iterator[Stakes]:
    """Each bet and each pair of bets gets first call on the total, with the rest or without."""
    most = {bet: largest_stake(game, bet) for bet in (MAIN, *game.side_bets)}
    firsts = [*permutations(most, 1), *permutations(most, 2)]
    orders = dict.fromkeys([*firsts, *(tuple(dict.fromkeys([*each, *most])) for each in firsts)])
    for seats, order in product(game.seat_numbers, orders):
        if bets := _filled(game, seats, order, most):
            yield Stakes(seats, bets)


def _filled(game: Game, seats: int, order: Sequence[str], most: dict[str, int]) -> dict[str, int]:
    least = least_stake(game)
    left = game.limits.table_max - seats * least
    if left < 0 or least > most[MAIN]:
        return {}
    stakes = dict.fromkeys(most, 0) | {MAIN: least}
    for bet in order:
        places, times = spots(game, bet, seats), times_main_bet(game, bet)
        cap = times * stakes[MAIN] if times else most[bet]
        stake = min(most[bet], cap, stakes[bet] + left // places)
        stake -= stake % game.step(bet)
        if stake >= game.bet_limits(bet).min:
            left -= places * (stake - stakes[bet])
            stakes[bet] = stake
    return stakes


def spots(game: Game, bet: str, seats: int) -> int:
    return 1 if bet != MAIN and game.side_bets[bet].per == "round" else seats


def largest_stake(game: Game, bet: str) -> int:
    step, table_max = game.step(bet), game.limits.table_max
    stakes = range(step, min(game.bet_limits(bet).max, table_max) + 1, step)
    if bet == MAIN:
        return len(stakes) * step
    most_main = largest_stake(game, MAIN)

    def is_too_much(stake: int) -> bool:
        return main_bet_under(game, bet, stake) > min(most_main, table_max - stake)

    return bisect_right(stakes, False, key=is_too_much) * step


def least_stake(game: Game, bet: str = MAIN) -> int:
    return ceil(game.bet_limits(bet).min / game.step(bet)) * game.step(bet)


def main_bet_under(game: Game, bet: str, stake_minor: int) -> int:
    """The least main bet that lets a side bet of this size be made."""
    times, step = times_main_bet(game, bet), game.step(MAIN)
    return max(least_stake(game), ceil(Fraction(stake_minor, times * step)) * step if times else 0)


def times_main_bet(game: Game, bet: str) -> int | None:
    """The cap that its seat's main bet puts on a bet, if any."""
    terms = game.side_bets[bet].after_deal if bet != MAIN else None
    return terms.max_times_main_bet if terms else None
