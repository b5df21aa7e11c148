"""The lab's page, and the routes behind it. They are the page's own, and no part of the API."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from cutcard.house.games.catalogue import no_such_game
from cutcard.rules.game import MAIN
from cutcard.web.identity import TheHouse
from cutcard.web.lab import bodies
from cutcard.web.lab.access import PAGE, AnyOperator, guard, starting_games
from cutcard.web.lab.table import open_rounds, open_table
from cutcard.web.office.access.guards import PAGES, csrf_token
from cutcard.web.pages.templating import templates
from cutcard.web.server.settings import Settings
from cutcard.web.workers.lanes import LAB_EDITOR, LAB_JOBS, LAB_MAIN_BET, LAB_SIDE_BETS, Lane
from cutcard.web.workers.pool import Job, ThePool
from cutcard.web.workers.responses import answer_of, reply, stream

_pages, _api = APIRouter(), APIRouter()


def add_lab(app: FastAPI, settings: Settings) -> None:
    app.state.open_lab = settings.open_lab
    # A file travels a third larger than it is, and beside the draft.
    app.state.most_lab_file_bytes = settings.max_rule_file_bytes // 2
    app.include_router(_pages, include_in_schema=False)
    guards = [Depends(guard), Depends(_prestart)]
    app.include_router(_api, prefix=PAGE, dependencies=guards, include_in_schema=False)


def _prestart(pool: ThePool) -> None:
    """At every request, since the page may have come from another worker of the server."""
    for lane in (LAB_EDITOR, LAB_SIDE_BETS, LAB_MAIN_BET):
        pool.prestart(lane)


def _submit(request: Request, lane: Lane, task: str, body: bodies.Body) -> Job:
    """`task` is `module:function`, in the package of tasks."""
    job: Job = request.app.state.pool.submit(lane, f"cutcard.web.lab.tasks.{task}", body)
    return job


async def _at_once(request: Request, lane: Lane, task: str, body: bodies.Body) -> Any:
    return await reply(_submit(request, lane, task, body), request)


async def _long_job(
    request: Request, task: str, body: bodies.Body, check: str = "cost:check"
) -> Response:
    """The check refuses what the job would refuse, before it takes a place in the queue."""
    await answer_of(_submit(request, LAB_SIDE_BETS, check, body), request)
    return stream(_submit(request, LAB_JOBS, task, body))


@_pages.get(PAGE)
def page(request: Request, house: TheHouse, operator: AnyOperator, pool: ThePool) -> Response:
    if not (operator or request.app.state.open_lab):
        return RedirectResponse(f"{PAGES}/sign-in?next={PAGE}", HTTPStatus.SEE_OTHER)
    _prestart(pool)
    games = [rules.game for rules in starting_games(house, operator).values()]
    # A first visit opens on a side bet, in a game whose every figure comes at once.
    first = min(games, key=lambda game: (not game.side_bets, bool(game.multipliers)))
    setup = {
        "csrf": csrf_token(request),
        "first_game": first.id,
        "most_file_bytes": request.app.state.most_lab_file_bytes,
    }
    context = {
        "games": games,
        "operator": operator,
        "setup": setup,
        "counted_rounds": bodies.COUNTED_ROUNDS,
    }
    return templates.TemplateResponse(request, "lab/page.html", context)


@_api.get("/games/{game_id}")
def game(house: TheHouse, operator: AnyOperator, game_id: str) -> dict[str, str]:
    if (rules := starting_games(house, operator).get(game_id)) is None:
        raise no_such_game(game_id)
    return {"name": rules.name, "source": rules.source.replace("\r\n", "\n")}


@_api.post("/upload")
async def upload(request: Request, body: bodies.Upload) -> Any:
    return await _at_once(request, LAB_EDITOR, "editor:read_upload", body)


@_api.post("/editor")
async def editor(request: Request, body: bodies.EditorBody) -> Any:
    return await _at_once(request, LAB_EDITOR, "editor:show", body)


@_api.post("/figures")
async def figures(request: Request, body: bodies.BetBody) -> Any:
    if body.bet == MAIN:
        return await _at_once(request, LAB_MAIN_BET, "main_bet:figures", body)
    return await _at_once(request, LAB_SIDE_BETS, "side_bet:figures", body)


@_api.post("/paytables")
async def paytables(request: Request, body: bodies.PriceBody) -> Any:
    return await _at_once(request, LAB_SIDE_BETS, "side_bet:price", body)


@_api.post("/comparison")
async def comparison(request: Request, body: bodies.CompareBody) -> Any:
    return await _at_once(request, LAB_MAIN_BET, "comparison:at_once", body)


@_api.post("/jobs/main-bet")
async def main_bet_job(request: Request, body: bodies.DraftBody) -> Response:
    return await _long_job(request, "main_bet:solve", body)


@_api.post("/jobs/fit")
async def fit_job(request: Request, body: bodies.FitBody) -> Response:
    return await _long_job(request, "side_bet:fit", body, check="side_bet:figures")


@_api.post("/jobs/countability")
async def countability_job(request: Request, body: bodies.CountBody) -> Response:
    return await _long_job(request, "reports:countability_study", body)


@_api.post("/jobs/comparison")
async def comparison_job(request: Request, body: bodies.CompareBody) -> Response:
    return await _long_job(request, "comparison:in_full", body)


@_api.post("/jobs/par-sheet")
async def par_sheet_job(request: Request, body: bodies.ParSheetBody) -> Response:
    return await _long_job(request, "reports:par_sheet", body)


@_api.post("/play")
def play(request: Request, response: Response, body: bodies.DraftBody) -> dict[str, str]:
    return {"address": open_table(request, response, body.draft.source, body.draft.name)}


_api.get("/open-rounds")(open_rounds)
