"""Setting up, signing in and out, and one's own password. These routes guard themselves."""

import re
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from cutcard.house.auth import passwords
from cutcard.house.auth.tokens import new_token
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.access.sign_in import SESSION_LIFE, OperatorSession
from cutcard.rules.errors import CutcardError
from cutcard.web.api.bodies import Body, Word
from cutcard.web.identity import Address, set_cookie
from cutcard.web.office.access import guards
from cutcard.web.office.access.guards import PAGES, SESSION_COOKIE, TheAccounts, TheOffice, Token
from cutcard.web.office.forms import Form, FormValues, TheValues
from cutcard.web.office.page_request import Done, ThePage
from cutcard.web.office.section import Section
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused

section = Section()
pages, api = section.pages, section.api

_CSRF_COOKIE = "cutcard_office_csrf"  # What the CSRF token hangs on until there is a session.
_HOME = f"{PAGES}/games"

_Password = Annotated[str, Field(max_length=passwords.LONGEST)]


async def _check_csrf(request: Request) -> None:
    await guards.check_csrf(request, _CSRF_COOKIE)


_FROM_OUR_FORM = [Depends(_check_csrf)]
_FROM_AN_OPERATOR = [Depends(guards.guard_own)]  # Of either role.


@pages.get("/sign-in")
def sign_in_page(request: Request, accounts: TheAccounts, typed: TheValues) -> Response:
    return _render(request, "sign_in.html", typed, accounts=accounts)


@pages.post("/sign-in", dependencies=_FROM_OUR_FORM)
def sign_in(
    request: Request, accounts: TheAccounts, typed: TheValues, address: Address
) -> Response:
    try:
        session = accounts.sign_in(typed.text("name"), typed.text("password"), address)
    except CutcardError as error:
        return _render(request, "sign_in.html", typed, refused(error), accounts=accounts)
    return _enter(request, session, typed.text("next"))


@pages.get("/setup")
def setup_page(request: Request, accounts: TheAccounts, typed: TheValues) -> Response:
    accounts.check_setup_token(typed.text("token"))
    return _render(request, "setup.html", typed)


@pages.post("/setup", dependencies=_FROM_OUR_FORM)
def set_up(request: Request, accounts: TheAccounts, typed: TheValues) -> Response:
    try:
        session = accounts.set_up(typed.text("token"), typed.text("name"), _new_password(typed))
    except CutcardError as error:
        return _render(request, "setup.html", typed, refused(error))
    return _enter(request, session, typed.text("next"))


@pages.post("/sign-out", dependencies=_FROM_AN_OPERATOR)
def sign_out(accounts: TheAccounts, token: Token) -> Response:
    accounts.sign_out(token)
    response = RedirectResponse(f"{PAGES}/sign-in", HTTPStatus.SEE_OTHER)
    response.delete_cookie(SESSION_COOKIE)
    return response


@pages.get("/password", dependencies=_FROM_AN_OPERATOR)
def password_page(page: ThePage) -> Response:
    return page.render("password.html")


@pages.post("/password", dependencies=_FROM_AN_OPERATOR)
def password_form(page: ThePage, accounts: TheAccounts, address: Address) -> Response:
    try:
        current, new = page.typed.text("current"), _new_password(page.typed)
        session = accounts.change_password(page.operator, current, new, address)
    except CutcardError as error:
        return password_page(page.fail(error))
    done = Done("Your password is changed, and other sessions have ended.", _HOME)
    return _with_session(page.request, page.redirect(done), session)


class SignInBody(Body):
    name: Word
    password: _Password


class SetupBody(SignInBody):
    token: Word


class PasswordBody(Body):
    current: _Password
    password: _Password


@api.post("/setup")
def create_first_admin(accounts: TheAccounts, body: SetupBody) -> OperatorSession:
    """Takes the token of the set-up link that the server printed."""
    return accounts.set_up(body.token, body.name, body.password)


@api.post("/sessions")
def create_session(accounts: TheAccounts, address: Address, body: SignInBody) -> OperatorSession:
    """A token to send as `Authorization: Bearer` to the other routes of the office."""
    return accounts.sign_in(body.name, body.password, address)


@api.delete("/sessions/current", dependencies=_FROM_AN_OPERATOR)
def end_session(accounts: TheAccounts, token: Token) -> dict[str, bool]:
    """Signs out."""
    accounts.sign_out(token)
    return {"ok": True}


@api.post("/password", dependencies=_FROM_AN_OPERATOR)
def change_password(
    office: TheOffice, accounts: TheAccounts, address: Address, body: PasswordBody
) -> OperatorSession:
    """Ends all of the operator's sessions, and opens a new one."""
    return accounts.change_password(office.operator, body.current, body.password, address)


def _new_password(typed: FormValues) -> str:
    if typed.text("password") != typed.text("again"):
        raise Mistakes("bad-password", {"again": "the two passwords differ"})
    return typed.text("password")


def _render(
    request: Request,
    name: str,
    typed: FormValues,
    failure: Failure | None = None,
    **context: object,
) -> Response:
    secret = request.cookies.get(_CSRF_COOKIE, "")
    if not re.fullmatch(r"[\w-]{43}", secret, re.ASCII):
        secret = new_token()
    context["form"] = Form(request.url.path, guards.csrf_token_for(secret), typed, failure)
    status, headers = (failure.status, failure.headers) if failure else (HTTPStatus.OK, None)
    response = templates.TemplateResponse(request, f"office/{name}", context, status, headers)
    set_cookie(request, response, _CSRF_COOKIE, secret, life_s=None)
    return response


def _enter(request: Request, session: OperatorSession, wanted: str) -> Response:
    # Only to a page of our own, so that a link cannot send an operator on to another site.
    is_ours = wanted == "/lab" or wanted.startswith(f"{PAGES}/")
    response = RedirectResponse(wanted if is_ours else _HOME, HTTPStatus.SEE_OTHER)
    return _with_session(request, response, session)


def _with_session(request: Request, response: Response, session: OperatorSession) -> Response:
    set_cookie(request, response, SESSION_COOKIE, session.token, int(SESSION_LIFE.total_seconds()))
    return response
