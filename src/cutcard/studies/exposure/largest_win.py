"""The most that a round can win: bounded from the rules, then shown on the engine if it can be."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Self

from cutcard.maths.side_bets.analysis import SideBetOdds
from cutcard.rules.game import MAIN, SEATS, Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.odds import PUSH
from cutcard.rules.side_bets import best_of
from cutcard.studies.exposure.winning_hands import (
    Plan,
    Seating,
    WinningRound,
    best_reveals,
    plans_for,
    seating_for,
)


@dataclass(frozen=True)
class BetWin:
    bet: str
    how: str
    profit: Fraction  # Per unit of the opening bet.
    stake_minor: int  # The most that the limits allow.

    @property
    def profit_minor(self) -> int:
        return int(self.profit * self.stake_minor)


@dataclass(frozen=True)
class LargestWin:
    main: BetWin
    reached_by: WinningRound | None  # Without one, `main` is only an upper bound.
    side_bets: tuple[BetWin, ...]
    table_bound_minor: int


class MainCeiling(NamedTuple):
    """What the rules let the main bet win, whatever the limits."""

    plan: Plan
    seating: Seating | None
    by_seat: frozenset[tuple[Fraction, ...]]  # For each kind of round: what each further seat adds.

    @classmethod
    def of(cls, game: Game, reveal: Reveal | None = None) -> Self:
        """Over every reveal that the game can draw if `reveal` is None."""
        by_reveal = [list(plans_for(game, each)) for each in best_reveals(game, reveal)]
        bound = max(plan.profit for plans in by_reveal for plan in plans)
        best = [plan for plans in by_reveal for plan in plans if plan.profit == bound]
        shown = ((plan, seating) for plan in best if (seating := seating_for(game, plan)))
        by_seat = frozenset(_by_seat(game, plans) for plans in by_reveal)
        first = next(shown, None)
        return cls(*first, by_seat) if first else cls(best[0], None, by_seat)

    def table_bound(self, game: Game, side_profits: Mapping[str, Fraction]) -> int:
        """The table's limit spent on the longest odds first, as if all could come up together."""
        main = largest_stake(game, MAIN)
        sides = [(profit, _most_on_table(game, bet)) for bet, profit in side_profits.items()]
        return max(
            _spent(game.limits.table_max, [*((profit, main) for profit in seats), *sides])
            for seats in self.by_seat
        )


def largest_win(
    game: Game,
    reveal: Reveal | None,
    side_bets: Iterable[SideBetOdds],
    unanalysed: Iterable[str] = (),
) -> LargestWin:
    """Over every reveal that the game can draw if `reveal` is None. Wins are net of the stakes."""
    ceiling = MainCeiling.of(game, reveal)
    main = BetWin(MAIN, str(ceiling.plan), ceiling.plan.profit, largest_stake(game, MAIN))
    round = ceiling.seating.play(game, [game.step(MAIN)]) if ceiling.seating else None
    sides = tuple(_best_line(game, odds) for odds in side_bets)
    sides += tuple(_top_line(game, bet) for bet in unanalysed)
    bound = ceiling.table_bound(game, {win.bet: win.profit for win in sides})
    return LargestWin(main, round, sides, bound)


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


def least_main(game: Game) -> int:
    return main_bet_under(game, MAIN, 0)


def main_bet_under(game: Game, bet: str, stake_minor: int) -> int:
    """The least main bet that lets a side bet of this size be made."""
    times, step = times_main_bet(game, bet), game.step(MAIN)
    least = max(Fraction(game.limits.main.min), Fraction(stake_minor, times) if times else 0)
    return ceil(least / step) * step


def times_main_bet(game: Game, bet: str) -> int | None:
    """The cap that its seat's main bet puts on a bet, if any."""
    terms = game.side_bets[bet].after_deal if bet != MAIN else None
    return terms.max_times_main_bet if terms else None


def _most_on_table(game: Game, bet: str) -> int:
    most, times = largest_stake(game, bet) * spots(game, bet, len(SEATS)), times_main_bet(game, bet)
    return min(most, game.limits.table_max * times // (times + 1)) if times else most


def _by_seat(game: Game, plans: list[Plan]) -> tuple[Fraction, ...]:
    """The shoe has one copy of a multiplier card to a deck, so not every seat can have them all."""
    best, reveal = max(plan.profit for plan in plans), plans[0].reveal
    plain = max(plan.profit for plan in plans if not plan.held)
    # A doubled hand gains 2 * (times - 2) from its first such card, and 2 * times from any other.
    times = sum(Fraction(shown.times) for shown in reveal)
    gain = 2 * game.decks * (max(times - 2, 0) if len(reveal) == 1 else times)
    totals = (min(seats * best, seats * plain + gain) for seats in range(len(SEATS) + 1))
    return tuple(more - fewer for fewer, more in pairwise(totals))


def _spent(left: int, offers: Iterable[tuple[Fraction, int]]) -> int:
    won = Fraction()
    for profit, most in sorted(offers, reverse=True):
        stake = min(left, most)
        left -= stake
        won += stake * profit
    return int(won)


def _top_line(game: Game, bet: str) -> BetWin:
    """Whether or not it can be hit."""
    top = best_of(game.side_bets[bet].prizes)
    name, pays = (top.line.name, top.odds) if top else ("no line pays", PUSH)
    return BetWin(bet, f"Upper bound: {name}", pays.profit, largest_stake(game, bet))


def _best_line(game: Game, odds: SideBetOdds) -> BetWin:
    hit = [(line.odds, line.name) for line in odds.returns.lines if line.probability]
    pays, name = max(hit, key=lambda line: line[0], default=(PUSH, "No line can be hit"))
    return BetWin(odds.id, name, pays.profit, largest_stake(game, odds.id))
