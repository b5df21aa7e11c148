"""Everything on a par sheet, gathered once so that the page and the workbook cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from cutcard.maths.dealer import OUTCOME_NAMES
from cutcard.maths.main_bet.analysis import MainBet
from cutcard.maths.main_bet.chart import COLUMNS, UPCARD_ORDER
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import SideBetOdds, analyse_side_bets
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal
from cutcard.studies.exposure.largest_win import LargestWin, largest_win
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


@dataclass(frozen=True)
class ParSheet:
    source: Source
    game: Game
    reveal: Reveal | None  # None for the whole game.
    main: MainBet
    side_bets: tuple[SideBetOdds, ...]
    unanalysed: dict[str, str]  # The other side bets: why, by id.
    dealer: dict[str, dict[str, float]]  # By up-card, then by outcome.
    strategy: Strategy
    largest_win: LargestWin


def gather(source: Source, game: Game, reveal: Reveal | None, main: MainBet) -> ParSheet:
    """`main` is the long work, which the caller runs as it sees fit."""
    side_bets, unanalysed = analyse_side_bets(game)
    table = GameModel(game)
    odds = table.dealer_before_play
    dealer = {
        name: dict(zip(OUTCOME_NAMES, odds[upcard].tolist(), strict=True))
        for name, upcard in zip(COLUMNS, UPCARD_ORDER, strict=True)
    }
    strategy = find_strategy(table, reveal, main.returns)
    wins = largest_win(game, reveal, side_bets, unanalysed)
    return ParSheet(
        source, game, reveal, main, tuple(side_bets), unanalysed, dealer, strategy, wins
    )
