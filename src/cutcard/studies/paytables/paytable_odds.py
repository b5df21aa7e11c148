"""A pay table's odds for each line of a side bet: taken from a rule file, and put back in one."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from cutcard.maths.side_bets.analysis import side_bet_of
from cutcard.rules.errors import CutcardError, listed, quoted, suggestion
from cutcard.rules.files.rewriting import rewritten
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.odds import PUSH, Odds
from cutcard.rules.side_bets import SideBet, repriced


@dataclass(frozen=True, slots=True)
class PaytableOdds:
    name: str
    odds: Mapping[str, Odds]  # By the name of each line of the bet; "lose" for one not paid.
    decks: tuple[int, ...] = ()  # The deck counts that its heading names, if any.
    notes: tuple[str, ...] = ()  # What its reader should check about how it was read.

    def check_lines(self, bet: SideBet) -> None:
        names = [line.name for line in bet.lines]
        for name in self.odds:
            if name not in names:
                raise CutcardError(
                    f"{bet.name} has no line {quoted(name)}; {suggestion(name, names)}"
                )
        for name in names:
            if name not in self.odds:
                raise CutcardError(f"pay table {quoted(self.name)} has no odds for {quoted(name)}")


def table_in_use(bet: SideBet) -> PaytableOdds:
    return PaytableOdds("present", {line.name: line.odds(bet.paytable) for line in bet.lines})


def with_table(source: str, bet_id: str, table: PaytableOdds) -> str:
    """The table takes the place of the one in use. Comments and the bet's other tables are kept."""
    rules = RuleFile.parse(source, "the rule file")
    game = rules.game
    bet = side_bet_of(game, bet_id)
    table.check_lines(bet)
    if table.decks and game.decks not in table.decks:
        raise CutcardError(
            f"pay table {quoted(table.name)} is for {listed(table.decks)} decks and this game has "
            f"{game.decks}; choose another table, or a game with that many decks"
        )
    document = tomllib.loads(rules.source)
    for line, written in zip(bet.lines, document["side_bets"][bet_id]["lines"], strict=True):
        if (odds := table.odds[line.name]) != line.odds(bet.paytable):
            written["pays"] = repriced(written["pays"], _spelled(odds), bet.paytable, bet.paytables)
    return rewritten(rules.source, document)


def _spelled(odds: Odds) -> str:
    return str(odds) if odds <= PUSH else f"{odds.profit.numerator}:{odds.profit.denominator}"
