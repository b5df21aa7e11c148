"""The most that a round can win: bounded from the rules, then shown on the engine if it can be."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, Self

from cutcard.maths.side_bets.analysis import SideBetOdds, analyse_side_bet
from cutcard.rules.cards import Card
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN, SEATS, Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.side_bets import Prize, best_of
from cutcard.studies.exposure.stakes import largest_stake, main_bet_under, spots, times_main_bet
from cutcard.studies.exposure.winning_hands import (
    Seating,
    SeatWin,
    WinningRound,
    best_reveals,
    seat_wins,
    seating_for,
)
from cutcard.studies.exposure.winning_lines import play_line, shoe_for, won_by

_NO_LINE = "No line can be hit"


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
    """For a par sheet, at the game's own limits."""

    main: BetWin
    reached_by: WinningRound | None  # Without one, `main` is only an upper bound.
    side_bets: tuple[BetWin, ...]
    table_bound_minor: int


@dataclass(frozen=True)
class Ceiling:
    """Money is in minor units."""

    how: str
    stake: int
    win: int
    upper_bound: bool  # True unless the engine has paid `win` for the cards of `example`.
    example: WinningRound | None
    example_win: int | None


class _BestLine(NamedTuple):
    name: str
    profit: Fraction
    shoe: tuple[Card, ...] | None


class MainCeiling(NamedTuple):
    """What the rules let the main bet win, whatever the limits."""

    win: SeatWin
    seating: Seating | None
    by_seat: frozenset[tuple[Fraction, ...]]  # For each kind of round: what each further seat adds.

    @classmethod
    def of(cls, game: Game, reveal: Reveal | None = None) -> Self:
        """Over every reveal that the game can draw if `reveal` is None."""
        by_reveal = [list(seat_wins(game, each)) for each in best_reveals(game, reveal)]
        bound = max(win.profit for wins in by_reveal for win in wins)
        best = [win for wins in by_reveal for win in wins if win.profit == bound]
        shown = ((win, seating) for win in best if (seating := seating_for(game, win)))
        by_seat = frozenset(_by_seat(game, wins) for wins in by_reveal)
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


class Ceilings:
    """Searches a game's rules once, and then answers quickly for that game with any limits."""

    def __init__(self, game: Game) -> None:
        self._main = MainCeiling.of(game)
        self._lines = {bet: _best_line(game, bet) for bet in game.side_bets}
        self.main_profit = self._main.win.profit
        self.side_profits = {bet: line.profit for bet, line in self._lines.items()}

    def round_bound(self, game: Game) -> int:
        return self._main.table_bound(game, self.side_profits)

    def of_bets(self, game: Game) -> dict[str, Ceiling]:
        sides = {bet: self._side_bet(game, bet) for bet in game.side_bets}
        return {MAIN: self._main_bet(game), **sides}

    def _main_bet(self, game: Game) -> Ceiling:
        stake, seating = largest_stake(game, MAIN), self._main.seating
        example = seating.play(game, [stake]) if seating and stake else None
        return _ceiling(str(self._main.win), stake, int(self.main_profit * stake), example, MAIN)

    def _side_bet(self, game: Game, bet: str) -> Ceiling:
        line, stake, example = self._lines[bet], largest_stake(game, bet), None
        if line.shoe and stake:
            example = play_line(game, bet, line.shoe, stake, main_bet_under(game, bet, stake))
        return _ceiling(line.name, stake, int(line.profit * stake), example, bet)

    def of_round(self, game: Game) -> Ceiling:
        """Its example has main bets only."""
        most, table_max = largest_stake(game, MAIN), game.limits.table_max
        room = (min(most, table_max - most * taken) for taken in range(len(SEATS)))
        whole = (stake - stake % game.step(MAIN) for stake in room)
        stakes = [stake for stake in whole if stake >= game.limits.main.min]
        example = self._main.seating.play(game, stakes) if self._main.seating and stakes else None
        how = f"Up to {len(SEATS)} seats, with the table's total on the longest odds first"
        return _ceiling(how, table_max, self.round_bound(game), example, MAIN)


def largest_win(
    game: Game,
    reveal: Reveal | None,
    side_bets: Iterable[SideBetOdds],
    unanalysed: Iterable[str] = (),
) -> LargestWin:
    """Over every reveal that the game can draw if `reveal` is None. Wins are net of the stakes."""
    ceiling = MainCeiling.of(game, reveal)
    main = BetWin(MAIN, str(ceiling.win), ceiling.win.profit, largest_stake(game, MAIN))
    round = ceiling.seating.play(game, [game.step(MAIN)]) if ceiling.seating else None
    analysed = {odds.id: odds for odds in side_bets} | dict.fromkeys(unanalysed)
    sides = tuple(_side_bet_win(game, bet, odds) for bet, odds in analysed.items())
    bound = ceiling.table_bound(game, {each.bet: each.profit for each in sides})
    return LargestWin(main, round, sides, bound)


def _most_on_table(game: Game, bet: str) -> int:
    most, times = largest_stake(game, bet) * spots(game, bet, len(SEATS)), times_main_bet(game, bet)
    return min(most, game.limits.table_max * times // (times + 1)) if times else most


def _by_seat(game: Game, wins: list[SeatWin]) -> tuple[Fraction, ...]:
    """The shoe has one copy of a multiplier card to a deck, so not every seat can have them all."""
    best, reveal = max(win.profit for win in wins), wins[0].reveal
    plain = max(win.profit for win in wins if not win.held)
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


def _ceiling(how: str, stake: int, win: int, example: WinningRound | None, bet: str) -> Ceiling:
    paid = won_by(example, bet) if example else None
    return Ceiling(how, stake, win, paid != win, example, paid)


def _best_line(game: Game, bet: str) -> _BestLine:
    best = _best_prize(game, bet, None)
    shoe = shoe_for(game, bet, best) if best else None
    if shoe is None:
        with suppress(CutcardError):  # Too intricate to enumerate, so the bound stands.
            best = _best_prize(game, bet, analyse_side_bet(game, bet))
            shoe = shoe_for(game, bet, best) if best else None
    if best is None:
        return _BestLine(_NO_LINE, Fraction(), None)
    return _BestLine(f"{best.line.name}, {best.odds}", best.odds.profit, shoe)


def _side_bet_win(game: Game, bet: str, odds: SideBetOdds | None) -> BetWin:
    best = _best_prize(game, bet, odds)
    how, profit = (best.line.name, best.odds.profit) if best else (_NO_LINE, Fraction())
    return BetWin(bet, how if odds else f"Upper bound: {how}", profit, largest_stake(game, bet))


def _best_prize(game: Game, bet: str, odds: SideBetOdds | None) -> Prize | None:
    """Of the lines that can be hit. Without `odds`, any may be."""
    never = {line.name for line in odds.returns.lines if not line.probability} if odds else ()
    return best_of(prize for prize in game.side_bets[bet].prizes if prize.line.name not in never)
