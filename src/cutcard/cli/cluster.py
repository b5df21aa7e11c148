"""Borrows the workers of a dask.distributed scheduler."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cutcard
from cutcard.maths.arrays import source_digest
from cutcard.rules.errors import CutcardError, listed, quoted

_WAIT_FOR_WORKERS_S = 60
_LAYERS_THAT_TRAVEL = ("rules", "maths", "simulation")


@contextmanager
def cluster(address: str, warm_up: Callable[[], None]) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many jobs it does at once. The scheduler redoes a lost worker's."""
    if find_spec("distributed") is None:
        raise CutcardError('--scheduler needs dask; in a clone, run pip install ".[cluster]"')
    from distributed import KilledWorker

    with _connected(address) as client:
        try:
            _wait_for_a_worker(client, address)
            _check_code(client)
            client.run(warm_up, on_error="ignore")
            # Without `pure=False`, dask would hash every job to look for an equal one.
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker:
            raise CutcardError(f"workers at {address} keep dying; see their logs") from None
        except (CancelledError, OSError) as error:
            raise CutcardError(f"lost the scheduler at {address}: {error}") from None


def _connected(address: str) -> Any:
    from distributed import Client

    if not address.strip():  # dask would start a cluster of its own.
        raise CutcardError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return Client(address.strip(), set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CutcardError(f"cannot reach a scheduler at {quoted(address)}: {error}") from None


def _wait_for_a_worker(client: Any, address: str) -> None:
    if not client.nthreads():
        print(f"Waiting for a worker to join {address}", file=sys.stderr)
        try:
            client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_S)
        except TimeoutError:
            raise CutcardError(f"the scheduler at {address} has no workers") from None


def _check_code(client: Any) -> None:
    """Other code could give other figures, and nothing would show it."""
    ours = _code_digest()
    theirs = client.run(_code_digest, on_error="return")
    if others := [worker for worker, digest in theirs.items() if digest != ours]:
        raise CutcardError(f"install this same version of cutcard on {listed(others, 'and')}")


def _code_digest() -> list[str]:
    return [source_digest(Path(cutcard.__file__).parent / name) for name in _LAYERS_THAT_TRAVEL]
