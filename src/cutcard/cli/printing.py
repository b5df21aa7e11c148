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


def print_assumptions(sentences: Iterable[str]) -> None:
    if said := " ".join(sentences):
        console().print(printable(said))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        console().print(printable(f"Warning: {warning}"), style="bold yellow")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(lines: str) -> str:
    """Text out of a file or a database cannot send commands to the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "\ufffd" for char in lines)
