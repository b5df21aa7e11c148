"""What several commands share."""

from typing import Annotated

import typer
from rich.console import Console

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a key of the rule file. Repeatable."),
]


def console() -> Console:
    # Names come from users' files, so nothing printed is read as markup.
    return Console(markup=False, emoji=False, highlight=False)
