"""`cutcard paytable`: compare pay tables, as people keep them, on one side bet."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cutcard.cli.options import GameName, Json, Set, read_game
from cutcard.cli.output_file import check_writable, write_whole
from cutcard.cli.printing import print_json
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.files.library import with_bet
from cutcard.rules.files.overrides import read_assignments
from cutcard.rules.files.rule_file import RuleFile

if TYPE_CHECKING:
    from cutcard.studies.paytables import PaytableOdds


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
    from cutcard.cli.design.paytable_comparison import print_tables, tables_json
    from cutcard.studies.paytables import price_table, read_file, read_tables
    from cutcard.studies.paytables.reader.cells import MAX_BYTES

    rules = read_game(game, assignments, [bet])
    name = "stdin" if file == "-" else file
    contents = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else read_file(Path(file))
    reading = read_tables(contents, name, rules.game.side_bets[bet])
    priced = [price_table(rules.game, bet, table) for table in reading.tables]
    write_chosen(rules, assignments, bet, reading.tables, choose, output)
    if as_json:
        print_json(tables_json(rules.game, bet, priced, reading.notes, output))
    else:
        print_tables(rules.game, bet, priced, reading.notes, output)


def write_chosen(
    rules: RuleFile,
    assignments: list[str] | None,
    bet_id: str,
    tables: Sequence["PaytableOdds"],
    choice: str | None,
    output: Path | None,
) -> None:
    from cutcard.rules.files.rewriting import with_overrides
    from cutcard.studies.paytables import with_table

    if output is None:
        if choice is not None:
            raise CutcardError("--choose picks the table to write; name the file with --output")
        return
    table = _chosen(tables, choice)
    check_writable(output)
    overrides = read_assignments(assignments or ())
    # The deck count picks the library's pay table, and other overrides may be of that bet.
    first = {key: value for key, value in overrides.items() if "." not in key}
    source = with_overrides(with_bet(with_overrides(rules.source, first), bet_id), overrides)
    write_whole(output, with_table(source, bet_id, table).encode())


def _chosen(tables: Sequence["PaytableOdds"], choice: str | None) -> "PaytableOdds":
    if choice is None and len(tables) == 1:
        return tables[0]
    # A number is always the one that the comparison prints.
    known = {table.name.casefold(): table for table in tables}
    known |= {str(number): table for number, table in enumerate(tables, start=1)}
    if choice is not None and (table := known.get(choice.strip().casefold())):
        return table
    problem = "say which table to write" if choice is None else f"no table is {quoted(choice)}"
    choices = (
        number if table.name == str(number) else f"{number} for {quoted(table.name)}"
        for number, table in enumerate(tables, start=1)
    )
    raise CutcardError(f"{problem}; use --choose with {listed(choices)}")
