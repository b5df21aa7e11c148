"""Keeps the solved jobs of a long analysis, so that an interrupted one goes on from there."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import numpy as np

from cutcard.code_version import LAYER_VERSIONS
from cutcard.maths.arrays import Floats
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError

_Job = TypeVar("_Job")


def run_resumably(
    work: Work,
    what: str,
    solve: Callable[[_Job], Floats],
    jobs: Sequence[_Job],
    inputs: str,
    done: int = 0,
) -> list[Floats]:
    """As `work.run`, but solves only what its checkpoint lacks. A job goes by its `str`, and
    `inputs` spells out all else that the results depend on.
    """
    digest = sha256(f"{inputs} {LAYER_VERSIONS['maths']}".encode()).hexdigest()[:32]
    file = work.checkpoints / f"{digest}.jsonl" if work.checkpoints else None
    solved = _load(file) if file else {}
    left = {str(job): job for job in jobs if str(job) not in solved}
    results = work.run(what, solve, list(left.values()), done + len(jobs) - len(left))
    for key, result in zip(left, results, strict=True):
        solved[key] = result
        if file:
            _append(file, key, result)
    return [solved[str(job)] for job in jobs]


def _load(file: Path) -> dict[str, Floats]:
    solved = {}
    with suppress(OSError):
        for line in file.read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # A line that was cut short is solved again.
                job, result = json.loads(line)
                solved[job] = np.array(result, float)
    return solved


def _append(file: Path, job: str, result: Floats) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") as lines:
            lines.write("\n" + json.dumps([job, result.tolist()]))
    except OSError as error:
        raise CutcardError(f"cannot save progress in {file}: {error.strerror}") from None
