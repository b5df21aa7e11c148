"""Mounts the office. Every section is guarded here, so that no route can forget to be."""

from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from cutcard.web.office import audit, shared_tables, sites
from cutcard.web.office.access import sign_in
from cutcard.web.office.access.guards import API, PAGES, guard
from cutcard.web.office.games import exposure, free_money, limits, overview, preview, versions
from cutcard.web.office.players import accounts, chips, rounds
from cutcard.web.office.reports import routes as reports
from cutcard.web.pages.templating import templates
from cutcard.web.problems import DOCUMENTED, Failure

_NAVIGATION = [
    ("Games", "/office/games"),
    ("Tables", "/office/tables"),
    ("Sites", "/office/sites"),
    ("Golden Chips", "/office/chips"),
    ("Players", "/office/players"),
    ("Rounds", "/office/rounds"),
    ("Reports", "/office/reports"),
    ("Audit log", "/office/audit"),
    ("Lab", "/lab"),
]
# Only an operator gets in, and only an admin may use any method but GET.
_GUARDED = [overview, limits, exposure, versions, preview, free_money, shared_tables]
_GUARDED += [sites, chips, accounts, rounds, reports, audit]


def add_office(app: FastAPI) -> None:
    app.state.navigation = _NAVIGATION
    guarded = [(module.section, [Depends(guard)]) for module in _GUARDED]
    for section, guards in [(sign_in.section, []), *guarded]:
        app.include_router(
            section.api, prefix=API, dependencies=guards, responses=DOCUMENTED, tags=["office"]
        )
        app.include_router(
            section.pages, prefix=PAGES, dependencies=guards, include_in_schema=False
        )


def failure_page(request: Request, failure: Failure) -> Response | None:
    path = request.scope["path"]
    if not f"{path}/".startswith(f"{PAGES}/"):
        return None
    if failure.code == "not-signed-in":
        wanted = {"next": f"{path}?{request.url.query}".removesuffix("?")}
        query = f"?{urlencode(wanted)}" if request.method == "GET" and path != PAGES else ""
        return RedirectResponse(f"{PAGES}/sign-in{query}", HTTPStatus.SEE_OTHER)
    return templates.TemplateResponse(
        request, "office/failure.html", {"failure": failure}, failure.status, failure.headers
    )
