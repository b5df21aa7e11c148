"""Mounts the office. Every route but the door's is guarded here, so none can forget to be."""

from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from cutcard.web.office.access import password, sign_in
from cutcard.web.office.access.guards import API, PAGES, guard, guard_own
from cutcard.web.office.sections import NAVIGATION, SECTIONS
from cutcard.web.pages.templating import templates
from cutcard.web.problems import DOCUMENTED, Failure


def add_office(app: FastAPI) -> None:
    app.state.navigation = NAVIGATION
    guarded = [(sign_in, []), (password, [Depends(guard_own)])]
    guarded += [(section, [Depends(guard)]) for section in SECTIONS]
    for section, guards in guarded:
        app.include_router(
            section.api, prefix=API, dependencies=guards, responses=DOCUMENTED, tags=["office"]
        )
    for section, guards in guarded:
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
