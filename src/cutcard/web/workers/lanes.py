"""Each kind of work has its own processes and queue, so a slow kind never holds up a quick one."""

from dataclasses import dataclass
from functools import partial

_LOWEST_PRIORITY = 19


@dataclass(eq=False, kw_only=True)
class Lane:
    owner: str  # For messages.
    processes: int
    queue: int = 0
    niceness: int
    time_limit_s: float | None = None
    grace_s: float = 0  # Left to a cancelled job, where a new process would cost more than that.
    idle_s: float = 180  # A process with no work for so long is stopped.
    preload: str = ""  # A task that a new process begins with, and that no cancelled job stops.
    busy_code: str = "unavailable"
    failed_code: str = "unavailable"


COACH = Lane(
    owner="the coach",
    processes=1,
    queue=100,  # A later answer would come after the player had moved on.
    niceness=5,
    grace_s=300,  # One player who leaves must not cost the others a compile.
    busy_code="coach-unavailable",
    failed_code="coach-unavailable",
)
# Two, so that one pupil's first strategy question, which compiles, does not stop the class.
SCHOOL = Lane(
    owner="the school",
    processes=2,
    queue=100,
    niceness=5,
    grace_s=300,
    preload="cutcard.web.school.task:warm_up",
)

_lab = partial(Lane, owner="the lab", busy_code="lab-busy", failed_code="lab-failed")
_quick = partial(_lab, queue=16, niceness=5, time_limit_s=60, grace_s=1)
LAB_EDITOR = _quick(processes=1, preload="cutcard.web.lab.tasks.editor:warm_up")
LAB_SIDE_BETS = _quick(processes=2, preload="cutcard.web.lab.tasks.side_bet:warm_up")
LAB_MAIN_BET = _quick(processes=1, preload="cutcard.web.lab.tasks.main_bet:warm_up")
LAB_JOBS = _lab(processes=2, queue=4, niceness=_LOWEST_PRIORITY, time_limit_s=900)

# Their results are stored, so a process has nothing worth keeping. There are two of each so that
# a quick game is not kept waiting behind a slow one.
RETURNS = Lane(owner="the analyser", processes=2, queue=2, niceness=10, idle_s=10)
SURVEYS = Lane(owner="the simulator", processes=2, queue=2, niceness=10, idle_s=10)
WARM_UP = Lane(owner="the warm-up", processes=1, niceness=_LOWEST_PRIORITY, idle_s=10)
