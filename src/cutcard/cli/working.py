"""Runs the exact maths on every core, and keeps the user told."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from cutcard.maths.arrays import when_compiling
from cutcard.maths.work import Work


def announce_compiling() -> None:
    when_compiling(lambda: print("Compiling the analyser; this happens once.", file=sys.stderr))


@contextmanager
def working(exact: bool = False) -> Iterator[Work]:
    announce_compiling()
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(
        TextColumn("Solving {task.description}", markup=False),
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", visible=False)

    def show(what: str, done: int, total: int) -> None:
        if (what, total) != (bar.tasks[0].description, bar.tasks[0].total):
            bar.reset(task, description=what, total=total, completed=done, visible=True)
        bar.update(task, completed=done)
        if exact and not console.is_terminal and done * 10 // total > (done - 1) * 10 // total:
            print(f"Solving {what}: {done}/{total}", file=sys.stderr)

    checkpoints = user_cache_path("cutcard", appauthor=False) / "exact" if exact else None
    executor = ThreadPoolExecutor(_cores())
    try:
        with bar:
            yield Work(executor, show, exact, checkpoints)
    except KeyboardInterrupt:
        if exact:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return allowed or 1
