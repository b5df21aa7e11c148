"""`cutcard paytable`: compare pay tables, as people keep them, on one side bet."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.options import GameName, Json, Set, read_game
from cutcard.cli.printing import print_json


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
    from cutcard.cli.design.paytable_comparison import Comparison
    from cutcard.studies.paytables import price_table, read_file, read_tables
    from cutcard.studies.paytables.reader.limits import LIMITS

    rules = read_game(game, assignments, [bet])
    name = "stdin" if file == "-" else file
    contents = (
        sys.stdin.buffer.read(LIMITS.file_bytes + 1) if file == "-" else read_file(Path(file))
    )
    reading = read_tables(contents, name, rules.game.side_bets[bet])
    priced = [price_table(rules.game, bet, table) for table in reading.tables]
    comparison = Comparison(rules, bet, priced, reading.notes, output)
    comparison.write_chosen(choose, assignments)
    if as_json:
        print_json(comparison.as_json())
    else:
        comparison.print()
