"""Sees a job through on the one request that asked for it. To close the request is to cancel.

Nothing about a job outlives its request, so any worker of the server can take the next one.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from cutcard.rules.errors import Refusal
from cutcard.web.lab.messages import Answer, Done, Message, Progress, Refused, Started
from cutcard.web.lab.pool import Job
from cutcard.web.problems import refused

_HEARTBEAT_S = 10  # A proxy closes a connection that stays silent.
_HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
_GONE = Refused("cancelled", "the request was closed")


async def answer_of(job: Job, request: Request) -> Answer:
    with _watching(job, request.receive):
        while True:
            match await job.messages.get():
                case Done(answer):
                    return answer
                case Refused(code, sentence):
                    raise Refusal(code, sentence)


class Following(Response):
    """Server-sent events: any number of `progress`, and then an `answer` or a `problem`."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with _watching(self._job, receive):
            await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
            async for event in _events(self._job):
                body = f"data: {json.dumps(event)}\n\n".encode()
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": b""})


async def _events(job: Job) -> AsyncIterator[Answer]:
    message: Message = Progress("Waiting for its turn")
    while isinstance(message, Started | Progress):
        progress = message if isinstance(message, Progress) else Progress("Working")
        yield {"progress": asdict(progress)}
        try:
            async with asyncio.timeout(_HEARTBEAT_S):
                message = await job.messages.get()
        except TimeoutError:
            continue
    if isinstance(message, Done):
        yield {"answer": message.answer}
    else:
        failure = refused(Refusal(message.code, message.sentence))
        yield {"problem": {"code": failure.code, "detail": failure.detail}}


@contextmanager
def _watching(job: Job, receive: Receive) -> Iterator[None]:
    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        job.messages.put_nowait(_GONE)

    watcher = asyncio.create_task(watch())
    try:
        yield
    finally:
        watcher.cancel()
        job.cancel()
