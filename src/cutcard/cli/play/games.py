"""`cutcard games`: list the shipped games, or check and describe one."""

import json
from functools import reduce
from typing import Annotated

import typer
from rich.table import Table

from cutcard.cli.options import Bets, Json, Set
from cutcard.cli.printing import console, figures
from cutcard.rules import wording
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.library import with_bet
from cutcard.rules.files.overrides import read_assignments
from cutcard.rules.files.rule_file import SHIPPED, RuleFile, find_rule_file, rule_files_in
from cutcard.rules.game import Game
from cutcard.rules.side_bets import SideBet
from cutcard.rules.summary import summarise


def games(
    game: Annotated[
        str | None, typer.Argument(help="A shipped game's id, or the path of a rule file.")
    ] = None,
    assignments: Set = None,
    as_json: Json = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print the game's rule file, to start your own from.")
    ] = False,
    bets: Bets = None,
) -> None:
    """List the shipped games, or check one rule file and show its rules."""
    if as_toml and (game is None or assignments or as_json):
        raise CutcardError("--toml prints one game's file as it stands: cutcard games GAME --toml")
    paths = rule_files_in(SHIPPED) if game is None else [find_rule_file(game)]
    files = [RuleFile.read(path, read_assignments(assignments or ()), bets or ()) for path in paths]
    if as_toml:
        print(reduce(with_bet, bets or (), files[0].source), end="")
    elif as_json:
        print(json.dumps([summarise(file).model_dump(mode="json") for file in files], indent=2))
    elif game is None:
        _list([file.game for file in files])
    else:
        _describe(files[0])


def _list(shipped: list[Game]) -> None:
    table = Table("id", "name", "decks", "side bets", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for game in shipped:
        table.add_row(game.id, game.name, str(game.decks), ", ".join(game.side_bets) or "none")
    console().print(table)


def _describe(file: RuleFile) -> None:
    game = file.game
    _section(
        f"{game.name} ({game.id})", [*wording.table_rules(game), *wording.assumptions(game)], []
    )
    if game.multipliers:
        rounds = list(wording.round_frequencies(game.multipliers))
        mix = list(wording.mix_frequencies(game.multipliers))
        _section("Multiplier cards", list(wording.multiplier_rules()), rounds + mix)
    for id, bet in game.side_bets.items():
        describe_side_bet(id, bet)


def describe_side_bet(id: str, bet: SideBet) -> None:
    paytable = f", pay table {bet.paytable}" if len(bet.paytables) > 1 else ""
    sentences = [*filter(None, [bet.summary]), *wording.side_bet_rules(bet)]
    prizes = [(line.name, str(odds)) for line, odds in bet.prizes]
    _section(f"{bet.name} ({id}{paytable})", sentences, prizes)


def _section(title: str, sentences: list[str], rows: list[tuple[str, str]]) -> None:
    out = console()
    out.print(title, style="bold")
    out.print("\n".join(sentences))
    if rows:
        out.print(figures(["", ""], rows))
    out.print()
