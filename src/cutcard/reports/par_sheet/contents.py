"""Everything on a par sheet, gathered once so that the page and the workbook cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

from cutcard.maths.main_bet.analysis import MainBet
from cutcard.maths.main_bet.line_rates import line_rates
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import SideBetOdds
from cutcard.reports.chart import PrintedChart
from cutcard.reports.par_sheet.dealer import dealer_table
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.odds import Odds
from cutcard.studies.exposure.largest_win import LargestWin, largest_win
from cutcard.studies.side_bets.pricing import price_side_bets
from cutcard.studies.strategy import Strategy, find_strategy


@dataclass(frozen=True)
class ParSheet:
    file: RuleFile
    contents: bytes | None  # Of the file as it is saved. None for a pipe, which is read only once.
    changes: Sequence[str]  # Options that alter the rules, as typed.
    reveal: Reveal | None  # None for the whole game.
    main: MainBet
    line_rates: dict[tuple[str, Odds], float]  # None are given for a mix of reveals.
    side_bets: list[SideBetOdds]
    unanalysed: dict[str, str]  # The other side bets: why, by id.
    dealer: dict[str, dict[str, float]]  # By what the dealer shows, then by outcome.
    strategy: Strategy
    largest_win: LargestWin

    @property
    def game(self) -> Game:
        return self.file.game

    @property
    def chart(self) -> PrintedChart:
        return PrintedChart(self.game, self.strategy.chart)


def gather(
    file: RuleFile,
    contents: bytes | None,
    main: MainBet,
    reveal: Reveal | None = None,
    changes: Sequence[str] = (),
) -> ParSheet:
    """`main` is the long work, which the caller runs as it sees fit."""
    game = file.game
    side_bets, unanalysed = price_side_bets(game)
    table = GameModel(game)
    dealer = dealer_table(table)
    rates = {} if main.kinds else line_rates(table, reveal or ())
    strategy = find_strategy(table, reveal, main.returns)
    wins = largest_win(game, reveal, side_bets, unanalysed)
    return ParSheet(
        file, contents, changes, reveal, main, rates, side_bets, unanalysed, dealer, strategy, wins
    )
