"""Puts a pay table into a rule file's text."""

import tomllib

from cutcard.maths.side_bets.analysis import side_bet_of
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.files.rewriting import rewritten
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.odds import PUSH, Odds
from cutcard.rules.side_bets import repriced
from cutcard.studies.paytables.table import Table


def with_table(source: str, bet_id: str, table: Table) -> str:
    """The table takes the place of the one in use. Comments and the bet's other tables are kept."""
    rules = RuleFile.parse(source, "the rule file")
    game = rules.game
    bet = side_bet_of(game, bet_id)
    table.check_lines(bet)
    if not table.suits(game.decks):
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
