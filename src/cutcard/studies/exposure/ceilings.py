"""The most that each bet and a whole round can win at a table's limits. Wins are net of stakes."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.rules.cards import Card
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN, SEATS, Game
from cutcard.rules.side_bets import best_of
from cutcard.studies.exposure.largest_win import MainCeiling, largest_stake, main_bet_under
from cutcard.studies.exposure.winning_hands import WinningRound
from cutcard.studies.exposure.winning_lines import play_line, shoe_for, won_by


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


class Ceilings:
    """Searches a game's rules once, and then answers quickly for that game with any limits."""

    def __init__(self, game: Game) -> None:
        self._main = MainCeiling.of(game)
        self._lines = {bet: _best_line(game, bet) for bet in game.side_bets}
        self.main_profit = self._main.plan.profit
        self.side_profits = {bet: line.profit for bet, line in self._lines.items()}

    def round_bound(self, game: Game) -> int:
        return self._main.table_bound(game, self.side_profits)

    def of_bets(self, game: Game) -> dict[str, Ceiling]:
        sides = {bet: self._side_bet(game, bet) for bet in game.side_bets}
        return {MAIN: self._main_bet(game), **sides}

    def _main_bet(self, game: Game) -> Ceiling:
        stake, seating = largest_stake(game, MAIN), self._main.seating
        example = seating.play(game, [stake]) if seating and stake else None
        return _ceiling(str(self._main.plan), stake, int(self.main_profit * stake), example, MAIN)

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


def _ceiling(how: str, stake: int, win: int, example: WinningRound | None, bet: str) -> Ceiling:
    paid = won_by(example, bet) if example else None
    return Ceiling(how, stake, win, paid != win, example, paid)


def _best_line(game: Game, bet: str) -> _BestLine:
    prizes = game.side_bets[bet].prizes
    best = best_of(prizes)
    shoe = shoe_for(game, bet, best) if best else None
    if shoe is None:
        with suppress(CutcardError):  # Too intricate to enumerate, so the bound stands.
            lines = analyse_side_bet(game, bet).returns.lines
            possible = {line.name for line in lines if line.probability}
            best = best_of(prize for prize in prizes if prize.line.name in possible)
            shoe = shoe_for(game, bet, best) if best else None
    if best is None:
        return _BestLine("No line can be hit", Fraction(), None)
    return _BestLine(f"{best.line.name}, {best.odds}", best.odds.profit, shoe)
