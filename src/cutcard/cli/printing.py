"""Figures laid out for a person at a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table


def console() -> Console:
    # Names come from users' files, so nothing printed is read as markup.
    return Console(markup=False, emoji=False, highlight=False)


def figures(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """Names on the left and figures to the right of them. Empty headings print no heading row."""
    table = Table(box=None, show_header=any(headings), header_style="dim")
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
