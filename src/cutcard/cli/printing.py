"""Prints for a person at a terminal, or for a program."""

import json
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table

from cutcard.reports.text import Section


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


def print_json(answer: object) -> None:
    print(json.dumps(answer, indent=2))


def print_heading(text: str) -> None:
    console().print(f"\n{text}", style="bold")


def print_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        print_heading(section.title)
        for place, table in enumerate(section.tables):
            console().print(*[""] * bool(place), figures(*table))
        if section.notes:
            console().print(" ".join(section.notes), style="dim")


def print_assumptions(sentences: Iterable[str]) -> None:
    if said := " ".join(sentences):
        say(said)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", "bold yellow")


def say(text: str, style: str | None = None) -> None:
    console().print(printable(text), style=style)


def printable(lines: str) -> str:
    """Text out of a file or a database cannot send commands to the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "\ufffd" for char in lines)
