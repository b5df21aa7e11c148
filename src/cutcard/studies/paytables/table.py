"""A pay table: the odds of each line of a side bet."""

from collections.abc import Mapping
from dataclasses import dataclass

from cutcard.rules.errors import CutcardError, quoted, suggestion
from cutcard.rules.odds import Odds
from cutcard.rules.side_bets import SideBet


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    odds: Mapping[str, Odds]  # By the name of each line of the bet; "lose" for one not paid.
    decks: tuple[int, ...] = ()  # The deck counts that its heading names, if any.
    notes: tuple[str, ...] = ()  # What its reader should check about how it was read.

    def suits(self, decks: int) -> bool:
        return not self.decks or decks in self.decks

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


def table_in_use(bet: SideBet) -> Table:
    return Table("present", {line.name: line.odds(bet.paytable) for line in bet.lines})
