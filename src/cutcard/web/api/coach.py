"""The coach, under `/api/v1`."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.concurrency import run_in_threadpool

from cutcard.studies.coach.notes import Coaching
from cutcard.web.identity import Player, TheHouse
from cutcard.web.workers.thinker import THINKER

router = APIRouter()

Step = Annotated[int | None, Query(description="An earlier step of the round; else the latest.")]


@router.get("/rounds/{id}/coach")
async def ask_coach(house: TheHouse, player: Player, id: str, step: Step = None) -> Coaching:
    """The value of each legal action and of each bet on offer, from what the player can see."""
    rules, sight = await run_in_threadpool(house.sight, player, id, step)
    return await THINKER.look(rules, sight)
