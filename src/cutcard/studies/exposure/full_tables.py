"""Ways to stake as much as a table's limits allow, alike on every seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from cutcard.rules.game import MAIN, SEATS, Game
from cutcard.studies.exposure.largest_win import largest_stake, least_main, spots, times_main_bet


@dataclass(frozen=True)
class Stakes:
    seats: int
    bets: dict[str, int]  # On each seat, or once for a bet that has none. The main bet is first.


def full_tables(game: Game) -> Iterator[Stakes]:
    """Each bet and each pair of bets gets first call on the total, with the rest or without."""
    most = {bet: largest_stake(game, bet) for bet in (MAIN, *game.side_bets)}
    firsts = [*permutations(most, 1), *permutations(most, 2)]
    orders = dict.fromkeys([*firsts, *(tuple(dict.fromkeys([*each, *most])) for each in firsts)])
    for seats, order in product(SEATS, orders):
        if bets := _filled(game, seats, order, most):
            yield Stakes(seats, bets)


def _filled(game: Game, seats: int, order: Sequence[str], most: dict[str, int]) -> dict[str, int]:
    least = least_main(game)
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
