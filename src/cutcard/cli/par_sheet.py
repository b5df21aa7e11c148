"""`cutcard par-sheet`: a game's rules and figures, as a page or a spreadsheet."""

import errno
import os
import secrets
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.options import (
    Bets,
    Exact,
    GameName,
    RevealText,
    Set,
    console,
    read_fixed_reveal,
    read_game,
)
from cutcard.rules.errors import CutcardError, listed
from cutcard.rules.rule_file import find_rule_file

_WORKBOOK = ".xlsx"
_SUFFIXES = (".html", ".htm", _WORKBOOK)

Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="FILE", readable=False, help="Ends in .html or in .xlsx."
    ),
]


def par_sheet(
    game: GameName,
    output: Output,
    assignments: Set = None,
    bets: Bets = None,
    reveal: RevealText = None,
    exact: Exact = False,
) -> None:
    """Write a game's par sheet: HTML that prints well, or an xlsx with live formulas."""
    file = read_game(game, assignments, bets or ())
    fixed = read_fixed_reveal(file.game, reveal)
    _check_output(output)

    # Imported here so that other commands, and the refusals above, need not wait for them.
    from cutcard.cli.working import working
    from cutcard.maths.analysis import analyse_main_bet
    from cutcard.reports.par_sheet import Source, gather

    if output.suffix.lower() == _WORKBOOK:
        from cutcard.reports.workbook import render_workbook as render
    else:
        from cutcard.reports.page import render_page as render

    changes = [f"--set {shlex.quote(assignment)}" for assignment in assignments or ()]
    changes += [f"--bet {bet}" for bet in bets or ()]
    source = Source.of(find_rule_file(game), file, changes)
    with working(exact) as work:
        sheet = gather(source, file.game, fixed, analyse_main_bet(file.game, fixed, work))
    _replace(output, render(sheet))
    console().print(f"Wrote the par sheet of {file.game.name} to {output}", soft_wrap=True)


def _check_output(output: Path) -> None:
    if output.suffix.lower() not in _SUFFIXES:
        raise CutcardError(f"{output}: a par sheet's name ends in {listed(_SUFFIXES)}")
    with _draft_of(output) as (target, _):
        if target.exists() and not target.is_file():
            raise CutcardError(f"{output}: cannot write the par sheet: it is not a regular file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _replace(output: Path, contents: bytes) -> None:
    """In one step, so that a failure leaves an earlier sheet as it was."""
    with _draft_of(output) as (target, draft):
        draft.write_bytes(contents)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_of(output: Path) -> Iterator[tuple[Path, Path]]:
    """The file behind any link, and a new empty one beside it that does not outlast the block."""
    try:
        target = Path(os.path.realpath(output))
        draft = target.with_name(f".cutcard-{secrets.token_hex(8)}")
        draft.touch(exist_ok=False)
        try:
            yield target, draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CutcardError(f"{output}: cannot write the par sheet: {error.strerror}") from None
