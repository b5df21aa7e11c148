"""`cutcard paytable`: compare pay tables, as people keep them, on one side bet."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.options import GameName, Json, Set, read_game


def paytable(
    game: GameName,
    bet: Annotated[
        str, typer.Argument(metavar="BET", help="A side bet of the game, or of the library.")
    ],
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx or plain text; - for stdin.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a rule file with the chosen table in use."),
    ] = None,
    choose: Annotated[
        str | None,
        typer.Option(metavar="TABLE", help="The table to write, by its number or its heading."),
    ] = None,
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """Read one or more pay tables for a side bet, and compare their returns."""
    from cutcard.cli.design.paytable_output import print_tables, tables_json
    from cutcard.cli.design.paytable_writing import write_chosen
    from cutcard.studies.paytables import price_table, read_tables

    rules = read_game(game, assignments, [bet])
    name = "stdin" if file == "-" else file
    reading = read_tables(_contents(file), name, rules.game.side_bets[bet])
    priced = [price_table(rules.game, bet, table) for table in reading.tables]
    write_chosen(rules, assignments, bet, reading.tables, choose, output)
    if as_json:
        print(json.dumps(tables_json(rules.game, bet, priced, reading.notes, output), indent=2))
    else:
        print_tables(rules.game, bet, priced, reading.notes, output)


def _contents(file: str) -> bytes:
    from cutcard.studies.paytables import read_file
    from cutcard.studies.paytables.reader.cells import MAX_BYTES

    return sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else read_file(Path(file))
