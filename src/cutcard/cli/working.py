"""Runs long work on every core, or on a cluster, and keeps the user told."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache

from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from cutcard.cli.cluster import cluster
from cutcard.maths.arrays import when_compiling
from cutcard.maths.work import Work, on_threads


@cache
def announce_compiling() -> None:
    when_compiling(lambda: print("Compiling; this happens once.", file=sys.stderr))


@contextmanager
def working(
    exact: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    warm_up: Callable[[], None] = lambda: None,
) -> Iterator[Work]:
    """`warm_up` is run first, here and in every process of a cluster."""
    announce_compiling()
    checkpoints = user_cache_path("cutcard", appauthor=False) / "exact" if exact else None
    workers = _threads(threads) if scheduler is None else cluster(scheduler, warm_up)
    try:
        with workers as (executor, count):
            warm_up()
            with _progress_bar(logs=exact) as show:
                yield Work(executor, show, exact, checkpoints, count)
    except KeyboardInterrupt:
        if exact:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise


@contextmanager
def _threads(count: int | None) -> Iterator[tuple[Executor | None, int]]:
    with on_threads(count) as work:
        yield work.executor, work.workers


@contextmanager
def _progress_bar(logs: bool) -> Iterator[Callable[[str, int, int], None]]:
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
        if what != bar.tasks[0].description or bar.tasks[0].finished:
            bar.reset(task, description=what, total=total, completed=done, visible=True)
        bar.update(task, total=total, completed=done)
        if logs and not console.is_terminal and done * 10 // total > (done - 1) * 10 // total:
            print(f"{what}: {done}/{total}", file=sys.stderr)

    with bar:
        yield show
