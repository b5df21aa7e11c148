"""Everything on a par sheet, gathered once so that the page and the workbook cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from cutcard.maths.analysis import MainBet
from cutcard.maths.chart import COLUMNS, UPCARD_ORDER
from cutcard.maths.dealer import OUTCOME_NAMES
from cutcard.maths.side_bets import SideBetOdds, analyse_side_bet
from cutcard.maths.table import Table
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.rule_file import RuleFile
from cutcard.studies.largest_win import LargestWin, largest_win
from cutcard.studies.strategy import Strategy, find_strategy


@dataclass(frozen=True)
class Source:
    """What a lab needs to match a sheet to a rule file."""

    file_name: str
    file_sha256: str | None  # None for a pipe, which cannot be read twice.
    rules_hash: str
    changes: tuple[str, ...]  # Options that alter the rules, as typed.
    cutcard_version: str

    @classmethod
    def of(cls, path: Path, file: RuleFile, changes: Sequence[str] = ()) -> "Source":
        digest = sha256(path.read_bytes()).hexdigest() if path.is_file() else None
        return cls(file.name, digest, file.version, tuple(changes), version("cutcard"))

    @classmethod
    def of_text(cls, file: RuleFile, text: str | None = None) -> "Source":
        """For a rule file that has yet to be saved, as this text or else as its own."""
        digest = sha256((text or file.source).encode()).hexdigest()
        return cls(file.name, digest, file.version, (), version("cutcard"))


class Statistic(NamedTuple):
    name: str
    value: float
    error: float  # One standard error; 0 for an exact figure.
    is_share: bool  # Reads best as a percentage.
    meaning: str


@dataclass(frozen=True)
class ParSheet:
    source: Source
    game: Game
    reveal: Reveal | None  # None for the whole game.
    main: MainBet
    side_bets: tuple[SideBetOdds, ...]
    dealer: dict[str, dict[str, float]]  # By up-card, then by outcome.
    strategy: Strategy
    largest_win: LargestWin


def gather(source: Source, game: Game, reveal: Reveal | None, main: MainBet) -> ParSheet:
    """`main` is the long work, which the caller runs as it sees fit."""
    side_bets = tuple(analyse_side_bet(game, id) for id in game.side_bets)
    table = Table(game)
    odds = table.dealer_before_play
    dealer = {
        name: dict(zip(OUTCOME_NAMES, odds[upcard].tolist(), strict=True))
        for name, upcard in zip(COLUMNS, UPCARD_ORDER, strict=True)
    }
    strategy = find_strategy(table, reveal, main.returns)
    wins = largest_win(game, reveal, side_bets)
    return ParSheet(source, game, reveal, main, side_bets, dealer, strategy, wins)


def statistics(main: MainBet) -> list[Statistic]:
    returns, chances, errors = main.returns, main.outcomes, main.outcome_errors
    deviation = sqrt(main.variance)
    per_bet = "per unit of the opening bet"
    staked = "Opening bet, doubles and splits"
    return [
        Statistic("RTP", returns.rtp, returns.rtp_error, True, "Returned ÷ all that is staked"),
        Statistic("House edge", returns.house_edge, returns.ev_error, True, "Loss ÷ opening bet"),
        Statistic("EV", returns.ev, returns.ev_error, False, f"Expected profit, {per_bet}"),
        Statistic("Expected stake", returns.stake, returns.stake_error, False, staked),
        Statistic("Variance", main.variance, errors.mean_square, False, f"Of profit, {per_bet}"),
        Statistic(
            "Standard deviation",
            deviation,
            errors.mean_square / (2 * deviation),
            False,
            f"Of profit, {per_bet}",
        ),
        Statistic("Win", chances.win, errors.win, True, "The seat ends the round ahead"),
        Statistic("Push", chances.push, errors.push, True, "The seat ends the round level"),
        Statistic("Loss", chances.loss, errors.loss, True, "The seat ends the round behind"),
        Statistic("Blackjack", chances.blackjack, 0, True, "The seat is dealt one"),
    ]
