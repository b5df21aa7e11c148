"""Who may use the lab: any operator, or anyone at all on a server started with `--open-lab`."""

from typing import Annotated

from fastapi import Depends, Request

from cutcard.house.office.access.operators import Operator
from cutcard.rules.errors import Refusal
from cutcard.web.identity import Bearer
from cutcard.web.office.access.guards import SESSION_COOKIE, TheAccounts, Token, check_csrf

PAGE = "/lab"


def _operator(accounts: TheAccounts, token: Token) -> Operator | None:
    return accounts.identify(token) if token else None


AnyOperator = Annotated[Operator | None, Depends(_operator)]


async def guard(request: Request, operator: AnyOperator, bearer: Bearer) -> None:
    # Even so no other site can post to it: a JSON body needs a preflight that we never grant.
    if request.app.state.open_lab:
        return
    if operator is None:
        raise Refusal("not-signed-in", "the lab is for operators; load this page again to sign in")
    if request.method != "GET" and not bearer:
        await check_csrf(request, SESSION_COOKIE)
