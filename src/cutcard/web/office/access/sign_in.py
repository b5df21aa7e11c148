"""Setting up, signing in and signing out: the only routes of the office that a stranger reaches."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from cutcard.house.auth import passwords
from cutcard.house.auth.tokens import new_token
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.access.sign_in import SESSION_LIFE, OperatorSession
from cutcard.rules.errors import CutcardError
from cutcard.web.api.bodies import Body, Word
from cutcard.web.identity import set_cookie
from cutcard.web.middleware.proxies import guesser_address
from cutcard.web.office.access import guards
from cutcard.web.office.access.guards import PAGES, SESSION_COOKIE, TheAccounts, Token
from cutcard.web.office.forms import Form, Typed, WhatWasTyped
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused

pages, api = APIRouter(), APIRouter()

_DOOR_COOKIE = "cutcard_office_door"  # What the CSRF token hangs on until there is a session.
HOME = f"{PAGES}/games"

Password = Annotated[str, Field(max_length=passwords.LONGEST)]


async def _check_door_csrf(request: Request) -> None:
    await guards.check_csrf(request, _DOOR_COOKIE)


_FROM_OUR_FORM = [Depends(_check_door_csrf)]
_FROM_AN_OPERATOR = [Depends(guards.guard_own)]


@pages.get("/sign-in")
def sign_in_page(request: Request, accounts: TheAccounts, typed: WhatWasTyped) -> Response:
    return _page(request, "sign_in.html", typed, has_operators=accounts.has_operators())


@pages.post("/sign-in", dependencies=_FROM_OUR_FORM)
def sign_in(request: Request, accounts: TheAccounts, typed: WhatWasTyped) -> Response:
    def work() -> OperatorSession:
        return accounts.sign_in(typed.text("name"), typed.text("password"), address_of(request))

    return _enter(request, work, "sign_in.html", typed, has_operators=accounts.has_operators())


@pages.get("/setup")
def setup_page(request: Request, accounts: TheAccounts, typed: WhatWasTyped) -> Response:
    accounts.check_setup_token(typed.text("token"))
    return _page(request, "setup.html", typed, shortest=passwords.SHORTEST)


@pages.post("/setup", dependencies=_FROM_OUR_FORM)
def set_up(request: Request, accounts: TheAccounts, typed: WhatWasTyped) -> Response:
    def work() -> OperatorSession:
        return accounts.set_up(typed.text("token"), typed.text("name"), new_password(typed))

    return _enter(request, work, "setup.html", typed, shortest=passwords.SHORTEST)


@pages.post("/sign-out", dependencies=_FROM_AN_OPERATOR)
def sign_out(accounts: TheAccounts, token: Token) -> Response:
    accounts.sign_out(token)
    response = RedirectResponse(f"{PAGES}/sign-in", HTTPStatus.SEE_OTHER)
    response.delete_cookie(SESSION_COOKIE)
    return response


class SignInBody(Body):
    name: Word
    password: Password


class SetupBody(SignInBody):
    token: Word


@api.post("/setup")
def create_first_admin(accounts: TheAccounts, body: SetupBody) -> OperatorSession:
    """Takes the token of the set-up link that the server printed."""
    return accounts.set_up(body.token, body.name, body.password)


@api.post("/sessions")
def create_session(request: Request, accounts: TheAccounts, body: SignInBody) -> OperatorSession:
    """A token to send as `Authorization: Bearer` to the other routes of the office."""
    return accounts.sign_in(body.name, body.password, address_of(request))


@api.delete("/sessions/current", dependencies=_FROM_AN_OPERATOR)
def end_session(accounts: TheAccounts, token: Token) -> dict[str, bool]:
    """Signs out."""
    accounts.sign_out(token)
    return {"ok": True}


def new_password(typed: Typed) -> str:
    if typed.text("password") != typed.text("again"):
        raise Mistakes("bad-password", {"again": "the two passwords differ"})
    return typed.text("password")


def keep_session(request: Request, response: Response, session: OperatorSession) -> None:
    set_cookie(request, response, SESSION_COOKIE, session.token, int(SESSION_LIFE.total_seconds()))


def address_of(request: Request) -> str:
    return guesser_address(request.scope)


def _page(
    request: Request, template: str, typed: Typed, failure: Failure | None = None, **context: object
) -> Response:
    secret = request.cookies.get(_DOOR_COOKIE, "")
    if not re.fullmatch(r"[\w-]{43}", secret, re.ASCII):
        secret = new_token()
    context["form"] = Form(request.url.path, guards.csrf_token_for(secret), typed, failure)
    status, headers = (failure.status, failure.headers) if failure else (HTTPStatus.OK, None)
    response = templates.TemplateResponse(request, f"office/{template}", context, status, headers)
    set_cookie(request, response, _DOOR_COOKIE, secret, life_s=None)
    return response


def _enter(
    request: Request,
    work: Callable[[], OperatorSession],
    template: str,
    typed: Typed,
    **context: object,
) -> Response:
    try:
        session = work()
    except CutcardError as error:
        return _page(request, template, typed, refused(error), **context)
    # Only to a page of our own, so that a link cannot send an operator on to another site.
    wanted = typed.text("next")
    is_ours = wanted == "/lab" or wanted.startswith(f"{PAGES}/")
    response = RedirectResponse(wanted if is_ours else HOME, HTTPStatus.SEE_OTHER)
    keep_session(request, response, session)
    return response
