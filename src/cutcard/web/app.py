"""Puts the web application together around a house."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from cachetools import FIFOCache
from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from cutcard.house.house import House
from cutcard.house.office.access.sign_in import OperatorAccounts
from cutcard.house.players.accounts import PlayerAccounts
from cutcard.house.tables.shared.relay import Relay
from cutcard.house.tables.shared.timekeeper import Timekeeper
from cutcard.house.upkeep import Upkeep
from cutcard.web import monitoring
from cutcard.web.api import play
from cutcard.web.lab import table
from cutcard.web.lab.routes import add_lab
from cutcard.web.middleware.fast_path import FastPath
from cutcard.web.middleware.guards import Guards
from cutcard.web.middleware.origins import Proxies
from cutcard.web.middleware.rate_limits import RateLimits
from cutcard.web.middleware.request_log import Metrics, RequestLog
from cutcard.web.office import routing
from cutcard.web.pages import table as pages
from cutcard.web.problems import Failure, answer_with_problems
from cutcard.web.school import routes as school
from cutcard.web.server.settings import DEFAULTS, Settings
from cutcard.web.server.shutdown import closing_in_time
from cutcard.web.site import api as site_api
from cutcard.web.site import pages as site_pages
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.studies import StudyRunner

_MOST_TOKENS_REMEMBERED = 100_000

# Windows can map .js to text/plain, and browsers then refuse to run the modules.
mimetypes.add_type("text/javascript", ".js")


def serve_files(app: FastAPI) -> None:
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    fonts = [("fontpkg_barlow_semi_condensed", "files"), ("fontpkg_cinzel", "files")]
    app.mount("/fonts", StaticFiles(packages=[*fonts]))  # Under the SIL Open Font License.


def guard(app: FastAPI, settings: Settings = DEFAULTS) -> None:
    """What holds for every request and every response. The last added is the first met."""
    app.state.settings = settings
    app.state.rate_limits = RateLimits(settings)
    app.state.metrics = Metrics(settings.shared_directory)
    answer_with_problems(app, _failure_page)
    app.add_middleware(Guards, settings, app.state.rate_limits)
    app.add_middleware(Proxies, settings.trusted_proxies)
    app.add_middleware(RequestLog, app.state.metrics)


def _failure_page(request: Request, failure: Failure) -> Response | None:
    return routing.failure_page(request, failure) or pages.failure_page(request, failure)


def create_app(house: House, settings: Settings = DEFAULTS) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        upkeep, app.state.timekeeper = Upkeep(house, settings.abandon_after_s), Timekeeper(house)
        upkeep.start()
        app.state.timekeeper.start()
        if settings.warm_up:
            app.state.studies.warm_up(house.catalogue)
        yield
        with closing_in_time():
            app.state.pool.close()  # Processes first, so that none outlives a stop that hangs.
            app.state.studies.close()
            app.state.relay.close()
            app.state.timekeeper.close()
            upkeep.close()
            house.close()

    # The stock documentation pages load their scripts from another host.
    app = FastAPI(
        title="cutcard",
        version=version("cutcard"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.house = house
    app.state.token_holders = FIFOCache(_MOST_TOKENS_REMEMBERED)
    app.state.player_accounts = PlayerAccounts(house.database)
    app.state.operator_accounts = OperatorAccounts(house.database)
    app.state.relay = Relay(house.database, house.catalogue)
    app.state.pool = Pool()
    app.state.studies = StudyRunner(house.database, app.state.pool)
    app.include_router(play.router)
    app.include_router(pages.router)
    app.include_router(site_api.router)
    app.include_router(site_pages.router)
    app.include_router(monitoring.router)
    app.include_router(table.router)
    app.include_router(school.router)
    serve_files(app)
    app.add_middleware(GZipMiddleware, minimum_size=2000)
    app.add_middleware(FastPath)  # Its answers are too short to repay compressing.
    guard(app, settings)
    routing.add_office(app)  # Last, so that no other request is matched against its many routes.
    add_lab(app, settings)
    return app
