"""Keeps compiled kernels on disk, each under the name of all that went into it.

numba's own cache looks only at a kernel's file, though it compiles in other files' constants and
helpers. It also fails on a damaged file, and where it has nowhere to write.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.runtime.nrt import rtsys

from cutcard.code_version import LAYER_VERSIONS

_CHECKSUM_BYTES = sha256().digest_size


def cache_for(function: Callable[..., object]) -> NullCache:
    try:
        return _KernelCache(function)
    except RuntimeError:  # Nowhere can be written to, so each process compiles for itself.
        return NullCache()


class _KernelCache(NullCache):
    """One file a signature, in the directory that numba would choose."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._numba: Any = CompileResultCacheImpl(function)  # type: ignore[no-untyped-call]
        self._directory = Path(self._numba.locator.get_cache_path())
        self._name = f"{function.__module__}.{function.__name__}"
        self._version = LAYER_VERSIONS[function.__module__.split(".")[1]]

    def load_overload(self, sig: object, target_context: Any) -> object:
        # Not the context's `refresh`, which is slow, and which only compiling needs.
        rtsys.initialize(target_context)
        with suppress(OSError):
            kept = self._file(sig, target_context.codegen()).read_bytes()
            checksum, packed = kept[:_CHECKSUM_BYTES], kept[_CHECKSUM_BYTES:]
            if checksum == sha256(packed).digest():
                return self._numba.rebuild(target_context, pickle.loads(packed))
        return None

    def save_overload(self, sig: object, cres: Any) -> None:
        if not self._numba.check_cachable(cres):
            return
        packed = numba.core.serialize.dumps(self._numba.reduce(cres))  # type: ignore[no-untyped-call]
        with suppress(OSError):  # The answer does not depend on keeping it.
            for older in self._directory.glob(f"{self._name}-*.kernel"):
                if self._version not in older.name:
                    older.unlink(missing_ok=True)
            # A reader that meets it half written finds the checksum wrong, and compiles.
            self._file(sig, cres.codegen).write_bytes(sha256(packed).digest() + packed)

    def _file(self, sig: object, codegen: Any) -> Path:
        tools = self._numba.filename_base, numba.__version__, np.__version__, codegen.magic_tuple()
        made_with = sha256(f"{sig} {tools}".encode()).hexdigest()[:16]
        return self._directory / f"{self._name}-{self._version}-{made_with}.kernel"
