"""The `cutcard` command. One small module a command."""

import gc
import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from cutcard.cli.design.analyse import analyse
from cutcard.cli.design.countability import countability
from cutcard.cli.design.fit import fit
from cutcard.cli.design.par_sheet import par_sheet
from cutcard.cli.design.paytable import paytable
from cutcard.cli.design.simulate import simulate
from cutcard.cli.operate.audit import audit
from cutcard.cli.operate.backup import backup, reseed
from cutcard.cli.operate.exposure import exposure
from cutcard.cli.operate.floor import floor
from cutcard.cli.operate.floor_pack import floor_pack
from cutcard.cli.operate.move import move
from cutcard.cli.operate.operator import operator
from cutcard.cli.operate.rng_report import rng_report
from cutcard.cli.operate.serve import serve
from cutcard.cli.operate.site import site
from cutcard.cli.play.advise import advise
from cutcard.cli.play.deal import deal
from cutcard.cli.play.games import bets, games
from cutcard.cli.play.strategy import strategy
from cutcard.cli.play.verify import verify
from cutcard.cli.printing import printable
from cutcard.rules.errors import CutcardError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_PLAY = serve, games, bets, deal
_DESIGN = analyse, advise, strategy, par_sheet, simulate, exposure, paytable, fit, countability
_OPERATE = floor, floor_pack, audit, backup, reseed, move, verify, rng_report
for command in (*_PLAY, *_DESIGN, *_OPERATE):
    app.command()(command)
app.add_typer(operator, name="operator")
app.add_typer(site, name="site")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"cutcard {version('cutcard')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Blackjack for play money, in which a game is one rule file."""


def main() -> None:
    gc.set_threshold(10_000)  # Or what loading numba makes is walked again and again.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    try:
        app(prog_name="cutcard")
    except CutcardError as error:
        sys.exit(printable(f"cutcard: {error}"))
