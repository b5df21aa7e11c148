"""Reports the progress of compiling, which a new installation does once."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event
from numba.core.dispatcher import Dispatcher

from cutcard.maths.work import Work

_NAMES = {"cutcard.maths.": "analyser", "cutcard.simulation.": "simulator"}


@contextmanager
def reporting(work: Work) -> Iterator[None]:
    with event.install_listener("numba:compile", _Listener(work)):
        yield


class _Listener(event.Listener):
    """Counts the functions that are compiled, of all those in the same package."""

    def __init__(self, work: Work) -> None:
        self._work = work

    def on_start(self, compiling: Any) -> None:
        for package, name in _NAMES.items():
            if compiling.data["dispatcher"].__module__.startswith(package):
                functions = _jitted_in(package)
                done = sum(bool(function.signatures) for function in functions)
                self._work.tell(f"Compiling the {name} for its first use", done, len(functions))

    def on_end(self, _: object) -> None:
        pass


def _jitted_in(package: str) -> set[Any]:
    modules = [module for name, module in [*sys.modules.items()] if name.startswith(package)]
    values = (value for module in modules for value in vars(module).values())
    return {v for v in values if isinstance(v, Dispatcher) and v.__module__.startswith(package)}
