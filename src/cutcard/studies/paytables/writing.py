"""Puts a pay table into a rule file's text."""

import tomlkit

from cutcard.maths.side_bets.analysis import side_bet_of
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.odds import PUSH, Odds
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
    document = tomlkit.parse(rules.source)
    written = document["side_bets"][bet_id]["lines"]
    for line, entry in zip(bet.lines, written, strict=True):
        old, new = line.odds(bet.paytable), table.odds[line.name]
        if new == old:
            continue
        if isinstance(entry["pays"], dict) and bet.paytable in entry["pays"]:
            entry["pays"][bet.paytable] = _spelled(new)
        elif len(bet.paytables) == 1:
            entry["pays"] = _spelled(new)
        else:
            by_table = (
                f'"{name}" = "{_spelled(new if name == bet.paytable else old)}"'
                for name in bet.paytables
            )
            entry["pays"] = tomlkit.value(f"{{ {', '.join(by_table)} }}")
    return tomlkit.dumps(document)


def _spelled(odds: Odds) -> str:
    return str(odds) if odds <= PUSH else f"{odds.profit.numerator}:{odds.profit.denominator}"
