"""Who is asking: a program with a bearer token, or a browser with a cookie."""

import re
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from cutcard.house.auth.tokens import hashed
from cutcard.house.house import House
from cutcard.house.players.sign_outs import Ending
from cutcard.rules.errors import Refusal
from cutcard.web.middleware.origins import guesser_address

COOKIE = "cutcard_player"
_PAGES_PLAYER = "Cutcard-Player"
_COOKIE_LIFE_S = 400 * 24 * 60 * 60  # The longest that browsers allow.
# Servers on other ports of a host share its cookies, so ours holds a token for each house visited.
# Otherwise a look at a second database would lose the guest of the first.
_MOST_TOKENS = 16


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class _Holder(NamedTuple):
    token: str = ""
    player: int | None = None
    ending: Ending | None = None


def _holder(request: Request, house: TheHouse, bearer: Bearer) -> _Holder:
    """Of the first token that this house issued. If that has ended, no later one stands in."""
    for token in [bearer.credentials] if bearer else cookie_tokens(request):
        if player := house.identify(token):
            return _Holder(token, player)
        if ending := house.ending_of(token):
            return _Holder(token, None, ending)
    return _Holder()


_Known = Annotated[_Holder, Depends(_holder)]


async def _token(known: _Known) -> str:
    return known.token


async def _visitor(known: _Known) -> int | None:
    """None for a stranger. One who was signed out is told so, and is not taken for a stranger."""
    if known.ending:
        raise known.ending.refusal()
    return known.player


async def _address(request: Request) -> str:
    return guesser_address(request.scope)


def cookie_tokens(request: Request) -> list[str]:
    return re.findall(r"[\w-]+", request.cookies.get(COOKIE, ""), re.ASCII)[:_MOST_TOKENS]


Token = Annotated[str, Depends(_token)]
Visitor = Annotated[int | None, Depends(_visitor)]
Address = Annotated[str, Depends(_address)]


def seat_in_preview(request: Request, player_id: int) -> None:
    """Makes this player the one who is asking, whatever cookie the browser also holds."""
    request.state.preview_player = player_id


async def _player(request: Request, known: _Known) -> int:
    player: int | None = getattr(request.state, "preview_player", None) or await _visitor(known)
    if player is None:
        sentence = "send Authorization: Bearer with a token from POST /api/v1/guests"
        raise Refusal("not-signed-in", sentence)
    if not _page_is_for(request, player):
        raise Refusal("not-signed-in", "this page was opened for another player; load it again")
    return player


def _page_is_for(request: Request, player: int) -> bool:
    """Tabs share a cookie, so one left open could bet the money of whoever signed in next."""
    return request.headers.get(_PAGES_PLAYER, str(player)) == str(player)


Player = Annotated[int, Depends(_player)]


class Claim(NamedTuple):
    player: int
    token_hash: bytes | None  # For the house to check, in the transaction that it is about to make.


class _Claims(HTTPBearer):
    """`Player` in one step, which needs no thread and no query for a token seen before."""

    async def __call__(self, request: Request) -> Claim:  # type: ignore[override]
        bearer, holders = await super().__call__(request), request.app.state.token_holders
        tokens = [bearer.credentials] if bearer else cookie_tokens(request)
        if tokens and not hasattr(request.state, "preview_player"):
            player = holders.get(token_hash := hashed(tokens[0]))
            # Memory only ever makes a claim for the house to check. It refuses nobody.
            if player and _page_is_for(request, player):
                return Claim(player, token_hash)
        known = await run_in_threadpool(_holder, request, request.app.state.house, bearer)
        if known.player:
            holders[hashed(known.token)] = known.player
        return Claim(await _player(request, known), None)


claim_of = _Claims(scheme_name="HTTPBearer", auto_error=False)
Claimant = Annotated[Claim, Depends(claim_of)]


def remember(request: Request, response: Response, new_token: str | None) -> None:
    """Sets the cookie again, so that it lasts as long as the player keeps coming."""
    if tokens := ([new_token] if new_token else []) + cookie_tokens(request):
        keep_tokens(request, response, tokens)


def keep_tokens(request: Request, response: Response, tokens: list[str]) -> None:
    # Other sites cannot spend a player's money: Lax keeps the cookie off their POSTs, and a JSON
    # body needs a preflight that we never grant.
    set_cookie(request, response, COOKIE, ".".join(tokens[:_MOST_TOKENS]), _COOKIE_LIFE_S)


def set_cookie(
    request: Request, response: Response, name: str, value: str, life_s: int | None
) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, max_age=life_s, httponly=True, samesite="lax", secure=secure)
