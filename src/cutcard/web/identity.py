"""Who is asking: a program with a bearer token, or a browser with a cookie."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from cutcard.house.house import House
from cutcard.rules.errors import Refusal

COOKIE = "cutcard_player"
_COOKIE_LIFE_S = 400 * 24 * 60 * 60  # The longest that browsers allow.


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _visitor(request: Request, house: TheHouse, bearer: _Bearer) -> int | None:
    token = bearer.credentials if bearer else request.cookies.get(COOKIE)
    return house.identify(token) if token else None


Visitor = Annotated[int | None, Depends(_visitor)]


async def _player(visitor: Visitor) -> int:
    if visitor is None:
        sentence = "send Authorization: Bearer with a token from POST /api/v1/guests"
        raise Refusal("not-signed-in", sentence)
    return visitor


Player = Annotated[int, Depends(_player)]


def remember(request: Request, response: Response, token: str) -> None:
    # Other sites cannot spend a player's money: Lax keeps the cookie off their POSTs, and a JSON
    # body needs a preflight that we never grant.
    response.set_cookie(
        COOKIE,
        token,
        max_age=_COOKIE_LIFE_S,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
