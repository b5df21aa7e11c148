"""How far a job has got."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    what: str
    done: int = 0
    total: int = 0  # 0 where it is not known.


QUEUED = Progress("Waiting for its turn")
LOADING = Progress("Starting")
STARTED = Progress("Working")  # A process says so as it takes up a job.
