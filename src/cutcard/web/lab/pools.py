"""Each kind of the lab's work has its own pool, so that a slow kind never holds up a quick one."""

from typing import Annotated

from fastapi import Depends, Request

from cutcard.web.lab.messages import Task
from cutcard.web.lab.pool import Pool, Terms


def task(name: str, argument: object = None) -> Task:
    """`name` is `module:function`, in the package of tasks."""
    return Task(f"cutcard.web.lab.tasks.{name}", argument)


def _quick(module: str, processes: int) -> Terms:
    warm_up = task(f"{module}:warm_up").name
    return Terms(processes, 16, niceness=5, time_limit_s=60, warm_up=warm_up, grace_s=1)


EDITOR = _quick("editing", processes=1)
SIDE_BETS = _quick("side_bet", processes=2)
MAIN_BET = _quick("main_bet", processes=1)
JOBS = Terms(2, 4, niceness=19, time_limit_s=900, warm_up=task("par_sheet:warm_up").name)


class Pools:
    """No process starts until someone opens the lab."""

    def __init__(self) -> None:
        self.all = [Pool(terms) for terms in (EDITOR, SIDE_BETS, MAIN_BET, JOBS)]
        self.editor, self.side_bets, self.main_bet, self.jobs = self.all

    def warm(self) -> None:
        for pool in self.all:
            pool.warm()

    def close(self) -> None:
        for pool in self.all:
            pool.close()


async def _pools(request: Request) -> Pools:
    pools: Pools = request.app.state.lab
    return pools


ThePools = Annotated[Pools, Depends(_pools)]
