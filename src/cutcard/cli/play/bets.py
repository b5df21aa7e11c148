"""`cutcard bets`: list the side bets that any game can take, or show one."""

import json
from typing import Annotated

import typer
from rich.table import Table

from cutcard.cli.options import Json
from cutcard.cli.play.games import describe_side_bet
from cutcard.cli.printing import console
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.library import LibraryBet, library_bet, library_bets
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.side_bets import SideBet
from cutcard.rules.summary import summarise_side_bet


def bets(
    bet: Annotated[str | None, typer.Argument(metavar="[ID]", help="One bet to show.")] = None,
    as_json: Json = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print the bet's block, to paste into a rule file.")
    ] = False,
) -> None:
    """List the library of side bets, or show one bet's lines."""
    if as_toml and (bet is None or as_json):
        raise CutcardError("--toml prints one bet's block: cutcard bets ID --toml")
    shown = list(library_bets().values()) if bet is None else [library_bet(bet.strip().lower())]
    if as_toml:
        print(shown[0].toml, end="")
    elif as_json:
        print(json.dumps([_as_json(each) for each in shown], indent=2))
    elif bet is None:
        _list(shown)
    else:
        describe_side_bet(shown[0].id, _rules(shown[0]))


def _rules(bet: LibraryBet) -> SideBet:
    return RuleFile.parse(bet.toml, bet.id).game.side_bets[bet.id]


def _as_json(bet: LibraryBet) -> dict[str, object]:
    summary = summarise_side_bet(_rules(bet)).model_dump(mode="json")
    return {"id": bet.id, "summary": bet.summary, "game": bet.game, **summary, "toml": bet.toml}


def _list(library: list[LibraryBet]) -> None:
    table = Table("id", "name", "about", box=None, pad_edge=False)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for bet in library:
        table.add_row(bet.id, bet.name, bet.summary)
    how = 'Put one on any game with --bet ID, or with side_bets = ["ID"] in its rule file.'
    console().print(table, "", how, sep="\n")
