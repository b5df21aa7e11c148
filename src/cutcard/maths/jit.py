"""The decorators that compile a kernel with numba."""

from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

from cutcard.maths.kernel_cache import cache_for

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "fastmath": {"contract"}}
_NOT_FOR_PYTHON: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compiles on first use, keeps the result on disk, and runs without the GIL.

    A kernel cannot allocate, so its caller brings the arrays. That turns off numba's reference
    counting, which otherwise takes nine tenths of the time.
    """
    compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = cache_for(function)  # As `cache=True` would set numba's own.
    return cast("Callable[_Parameters, _Result]", compiled)


def kernel_part(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """A helper that is compiled into the kernels that call it."""
    jit = numba.njit(forceinline=True, **_OPTIONS, **_NOT_FOR_PYTHON)
    return cast("Callable[_Parameters, _Result]", jit(function))


def kernel_step(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """A helper that kernels call, and that is too large to be worth inlining."""
    jit = numba.njit(**_OPTIONS, **_NOT_FOR_PYTHON)
    return cast("Callable[_Parameters, _Result]", jit(function))


def when_compiling(tell: Callable[[], None]) -> None:
    """Calls `tell` once, if a kernel turns out not to be on disk yet."""
    once = cache(tell)

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            once()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())  # type: ignore[no-untyped-call]
