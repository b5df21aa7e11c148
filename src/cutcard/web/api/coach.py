"""The coach, under `/api/v1`."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool

from cutcard.studies.coach.coaching import Coaching
from cutcard.web.identity import Player, TheHouse
from cutcard.web.workers.lanes import COACH
from cutcard.web.workers.pool import ThePool
from cutcard.web.workers.responses import reply

router = APIRouter()

Step = Annotated[int | None, Query(description="An earlier step of the round; else the latest.")]


@router.get("/rounds/{id}/coach", response_model=Coaching)
async def ask_coach(
    request: Request, house: TheHouse, pool: ThePool, player: Player, id: str, step: Step = None
) -> Any:
    """The value of each legal action and of each bet on offer, from what the player can see.

    With `Accept: text/event-stream`, events of `progress` come before the `answer`.
    """
    rules, sight = await run_in_threadpool(house.observation, player, id, step)
    question = rules.source, rules.name, sight
    job = pool.submit(COACH, "cutcard.web.workers.tasks.coach:advise", question)
    return await reply(job, request)
