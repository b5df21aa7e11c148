"""Sees a job through on the one request that asked for it. To close the request is to cancel.

Nothing about a job outlives its request, so any worker of the server can take the next one.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from fastapi import Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from cutcard.rules.errors import Refusal
from cutcard.web.problems import Problem, refused
from cutcard.web.workers.pool import Job
from cutcard.web.workers.progress import Progress

_EVENTS = "text/event-stream"
_TICK_S = 0.1


async def reply(job: Job, request: Request) -> Any:
    """The answer, or a stream that ends with it for a client that accepts one."""
    if _EVENTS in request.headers.get("Accept", ""):
        return stream(job)
    return await answer_of(job, request)


async def answer_of(job: Job, request: Request) -> Any:
    try:
        async for _ in _progress(job):
            if await request.is_disconnected():
                raise Refusal("cancelled", "the request was closed")
        return job.future.result()
    finally:
        job.cancel()


def stream(job: Job) -> Response:
    """Server-sent events: any number of `progress`, and then an `answer` or a `problem`."""
    headers = {"Content-Type": _EVENTS, "X-Accel-Buffering": "no"}
    # The background task runs even if the client left before the first event.
    return StreamingResponse(_events(job), headers=headers, background=BackgroundTask(job.cancel))


async def _events(job: Job) -> AsyncIterator[str]:
    try:
        async for progress in _progress(job):
            yield _event(progress=progress)
        yield _event(answer=job.future.result())
    except Refusal as error:
        failure = refused(error)
        yield _event(problem={name: getattr(failure, name) for name in Problem.model_fields})
    finally:
        job.cancel()


def _event(**members: object) -> str:
    return f"data: {json.dumps(jsonable_encoder(members))}\n\n"


async def _progress(job: Job) -> AsyncIterator[Progress]:
    """At every tick until it is done, changed or not: a proxy closes a silent connection."""
    ended = asyncio.wrap_future(job.future)
    ended.add_done_callback(lambda _: ended.cancelled() or ended.exception())  # Or it is logged.
    while not (await asyncio.wait([ended], timeout=_TICK_S))[0]:
        yield job.progress
