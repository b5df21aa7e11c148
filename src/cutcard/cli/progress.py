"""Shows how far long work has got, on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(logs: bool) -> Iterator[Callable[[str, int, int], None]]:
    """Away from a terminal, `logs` prints a line at each tenth of the way instead."""
    console = Console(stderr=True)
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,}/{task.total:,}"),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", visible=False)

    def show(what: str, done: int, total: int) -> None:
        before = bar.tasks[0].completed
        if what != bar.tasks[0].description or bar.tasks[0].finished:
            bar.reset(task, description=what, total=total, completed=done, visible=True)
            before = done - 1
        bar.update(task, total=total, completed=done)
        if logs and not console.is_terminal and done * 10 // total > before * 10 // total:
            print(f"{what}: {done}/{total}", file=sys.stderr)

    with bar:
        yield show
