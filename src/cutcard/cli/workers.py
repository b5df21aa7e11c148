"""Runs long work on every core, or on a cluster, and keeps the user told."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from math import ceil
from pathlib import Path

from platformdirs import user_cache_path

from cutcard.cli.cluster import cluster
from cutcard.cli.progress import progress_bar
from cutcard.maths.jit import when_compiling
from cutcard.maths.reveals.cost import least_seconds
from cutcard.maths.work import Work, on_threads
from cutcard.rules.errors import counted
from cutcard.rules.game import Game

_LONG_SECONDS = 60  # Of one core.
_SAVED = "The work is saved as it goes, so you can stop with Ctrl-C and go on later."


@cache
def announce_compiling() -> None:
    when_compiling(lambda: print("Compiling; this happens once.", file=sys.stderr))


@contextmanager
def start_workers(
    exact: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    warm_up: Callable[[], None] = lambda: None,
    *,
    whole: Game | None = None,
) -> Iterator[Work]:
    """`warm_up` is run first, here and in every process of a cluster. If the work is to solve the
    `whole` of a game and that is long, it is estimated first and saved as it goes.
    """
    announce_compiling()
    seconds = least_seconds(whole, exact) if whole else 0
    is_long = exact or seconds > _LONG_SECONDS
    folder = user_cache_path("cutcard", appauthor=False) / "exact"
    checkpoints = folder if exact or (is_long and _is_writable(folder)) else None
    workers = on_threads(threads) if scheduler is None else cluster(scheduler, warm_up)
    try:
        with workers as work:
            warm_up()
            if seconds > _LONG_SECONDS:
                saved = _SAVED if checkpoints else f"The work cannot be saved in {folder}."
                print(_estimate(seconds, work.workers, exact), saved, file=sys.stderr)
            with progress_bar(logs=is_long) as show:
                yield replace(work, progress=show, exact=exact, checkpoints=checkpoints)
    except KeyboardInterrupt:
        if checkpoints:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise


def _estimate(seconds: float, cores: int, exact: bool) -> str:
    minutes = ceil(seconds / cores / 60)
    time = counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
    takes = f"Solving all these multiplier cards takes roughly {time} on {counted(cores, 'core')}"
    return f"{takes}." if exact else f"{takes}, or longer if they need a large sample."


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
