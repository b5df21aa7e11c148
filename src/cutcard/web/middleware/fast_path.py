"""Takes a well-formed deal, bet or action straight to its route's function.

FastAPI's routing and its reading of parameters cost half as much again as the action itself.
Anything out of the ordinary still goes through it, and it says what is wrong.
"""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.rules.errors import CutcardError
from cutcard.web import problems
from cutcard.web.api import play, tables
from cutcard.web.api.betting import BetsBody
from cutcard.web.api.bodies import KEY_HEADER, LONGEST_KEY, Body
from cutcard.web.identity import claim_of
from cutcard.web.middleware.guards import BODY_IN_SCOPE


class _Route(NamedTuple):
    route: APIRoute
    path: re.Pattern[str]
    body: type[Body]


def _route(endpoint: Callable[..., Awaitable[Response]], body: type[Body]) -> _Route:
    every = *play.at_table.routes, *tables.router.routes
    routes = (route for route in every if isinstance(route, APIRoute))
    route = next(route for route in routes if route.endpoint is endpoint)
    return _Route(route, compile_path(play.PREFIX + route.path)[0], body)


_ROUTES = (
    _route(play.act, play.ActionBody),
    _route(play.start_round, play.RoundBody),
    _route(tables.place_bets, BetsBody),
)


class FastPath:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await _answer(Request(scope)) if scope.get("method") == "POST" else None
        await (response or self._app)(scope, receive, send)


async def _answer(request: Request) -> Response | None:
    for known in _ROUTES:
        if match := known.path.fullmatch(request.scope["path"]):
            return await _call(known, request, match.groupdict())
    return None


async def _call(known: _Route, request: Request, in_path: dict[str, str]) -> Response | None:
    key = request.headers.get(KEY_HEADER)
    is_json = request.headers.get("content-type") == "application/json"
    if not is_json or not (key is None or 0 < len(key) <= LONGEST_KEY):
        return None
    try:
        body = known.body.model_validate_json(request.scope[BODY_IN_SCOPE])
    except ValidationError:
        return None
    request.scope["route"] = known.route  # For the log and the metrics.
    try:
        who = await claim_of(request)
        response: Response = await known.route.endpoint(request, who, body=body, key=key, **in_path)
    except CutcardError as error:
        return problems.answer(request, problems.refused(error))
    except DatabaseUnavailable as error:
        return problems.answer(request, problems.unavailable(error))
    return response
