"""Borrows the workers of a dask.distributed scheduler."""

import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any

from cutcard.code_version import CODE_VERSION
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError, listed, quoted

_WAIT_FOR_WORKERS_S = 60


@contextmanager
def cluster(address: str, warm_up: Callable[[], None]) -> Iterator[Work]:
    """The scheduler redoes a lost worker's."""
    if find_spec("distributed") is None:
        raise CutcardError('--scheduler needs dask; in a clone, run pip install ".[cluster]"')
    from distributed import KilledWorker

    with _connected(address) as client:
        try:
            _wait_for_a_worker(client, address)
            workers = _SameCode(client)
            workers.prepare(warm_up)
            yield Work(workers, workers=sum(client.nthreads().values()))
        except ImportError:
            raise _other_code(f"a worker that joined {address} late") from None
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


class _SameCode(Executor):
    """Other code could give other figures. Workers come and go, so every job checks its own."""

    def __init__(self, client: Any) -> None:
        self._client = client
        # Without `pure=False`, dask would hash every job to look for an equal one.
        self._executor: Executor = client.get_executor(pure=False)

    def prepare(self, warm_up: Callable[[], None]) -> None:
        """On the workers that are there now, so that a wrong one is named before any work."""
        results = self._client.run(_checked(warm_up), on_error="return")
        if others := [
            worker for worker, error in results.items() if isinstance(error, ImportError)
        ]:
            raise _other_code(listed(others, "and"))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(_checked(partial(fn, *args, **kwargs)))


def _other_code(workers: str) -> CutcardError:
    return CutcardError(f"install this same version of cutcard on {workers}, and start it again")


def _checked(job: Callable[[], object]) -> Callable[[], object]:
    """A closure travels whole, so it runs where cutcard is old or missing. The job stays packed."""
    from distributed.protocol.pickle import dumps

    ours, packed = CODE_VERSION, dumps(job)  # type: ignore[no-untyped-call]

    def run() -> object:
        from cutcard.code_version import CODE_VERSION

        if ours != CODE_VERSION:
            raise ImportError("this worker has another version of cutcard")
        return pickle.loads(packed)()

    return run
