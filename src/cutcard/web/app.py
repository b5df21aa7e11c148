"""Puts the web application together around a house."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from cutcard.house.house import House
from cutcard.house.office.door import Door
from cutcard.house.reception import Reception
from cutcard.web import api, pages, past_round
from cutcard.web.fonts import add_fonts
from cutcard.web.guards import Guards
from cutcard.web.office import routing
from cutcard.web.office.analyst import Analyst
from cutcard.web.problems import answer_with_problems

# Windows can map .js to text/plain, and browsers then refuse to run the modules.
mimetypes.add_type("text/javascript", ".js")


def serve_files(app: FastAPI) -> None:
    """The scripts and styles, and what holds for every response."""
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    add_fonts(app)
    app.add_middleware(Guards)
    app.add_middleware(GZipMiddleware, minimum_size=2000)


def create_app(house: House) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        app.state.analyst.close()
        house.database.close()

    # The stock documentation pages load their scripts from another host.
    app = FastAPI(
        title="cutcard",
        version=version("cutcard"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.house = house
    app.state.reception = Reception(house.database)
    app.state.door = Door(house.database)
    app.state.analyst = Analyst(house.database)
    app.include_router(api.router)
    app.include_router(pages.router)
    app.include_router(past_round.router)
    serve_files(app)
    answer_with_problems(app, routing.failure_page)

    @app.get("/healthz")
    def health() -> dict[str, bool]:
        """200 while the database answers, and 503 when it does not."""
        house.check_health()
        return {"ok": True}

    routing.add_office(app)  # Last, so that no other request is matched against its many routes.
    return app
