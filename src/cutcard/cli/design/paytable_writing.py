"""Writes the rule file that `cutcard paytable` or `cutcard fit` was asked for."""

from collections.abc import Sequence
from pathlib import Path

from cutcard.cli.output_file import check_writable, write_whole
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.files.library import with_bet
from cutcard.rules.files.overrides import read_assignments
from cutcard.rules.files.rewriting import with_overrides
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.paytables import PaytableOdds, with_table


def write_chosen(
    rules: RuleFile,
    assignments: list[str] | None,
    bet_id: str,
    tables: Sequence[PaytableOdds],
    choice: str | None,
    output: Path | None,
) -> None:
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


def _chosen(tables: Sequence[PaytableOdds], choice: str | None) -> PaytableOdds:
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
