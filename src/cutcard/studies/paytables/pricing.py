"""What a side bet would return under other odds.

The best-paying line wins, so a line's chance of being paid depends on the odds. The chance of
each set of lines holding together does not, and is counted once for any number of tables.
"""

from dataclasses import dataclass

from cutcard.maths.side_bets.analysis import Returns, side_bet_odds, side_bet_of
from cutcard.rules.game import Game
from cutcard.rules.odds import LOSE, Odds
from cutcard.rules.side_bets import Paytable
from cutcard.studies.paytables.paytable_odds import PaytableOdds
from cutcard.studies.side_bets.pricing import counted_chances


@dataclass(frozen=True, slots=True)
class Priced:
    table: PaytableOdds
    decks: int  # That it was priced on.
    returns: Returns
    warnings: tuple[str, ...]  # Such as that it favours the player.
    notes: tuple[str, ...]  # What the figures assume.

    @property
    def edge(self) -> float:
        return -self.returns.ev

    @property
    def top_prize(self) -> Odds:
        """Of those that can be won."""
        return max((line.odds for line in self.returns.lines if line.probability), default=LOSE)


def price_table(game: Game, bet_id: str, table: PaytableOdds) -> Priced:
    """A table that is not meant for the game's deck count is priced on the nearest that it is."""
    decks = min(table.decks or (game.decks,), key=lambda decks: abs(decks - game.decks))
    game = game.model_copy(update={"decks": decks})
    bet = side_bet_of(game, bet_id)
    table.check_lines(bet)
    lines = tuple(
        line.model_copy(update={"pays": {bet.paytable: table.odds[line.name]}})
        for line in bet.lines
    )
    repriced = bet.model_copy(update={"lines": lines, "paytables": {bet.paytable: Paytable()}})
    game = game.model_copy(update={"side_bets": {bet_id: repriced}})
    found = side_bet_odds(game, bet_id, counted_chances(game, bet))
    return Priced(table, game.decks, found.returns, found.warnings, found.notes)
