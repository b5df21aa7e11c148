"""The lab's page, and the routes behind it. They are the page's own, and no part of the API."""

from http import HTTPStatus

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from cutcard.house.games.catalogue import no_such_game
from cutcard.rules.game import MAIN
from cutcard.web.identity import TheHouse
from cutcard.web.lab import asks
from cutcard.web.lab.access import PAGE, AnyOperator, guard
from cutcard.web.lab.games import starting_games
from cutcard.web.lab.messages import Task
from cutcard.web.lab.pool import Pool
from cutcard.web.lab.pools import Pools, ThePools, task
from cutcard.web.lab.table import open_rounds, open_table
from cutcard.web.lab.waiting import Following, answer_of
from cutcard.web.office.access.guards import PAGES, csrf_token
from cutcard.web.pages.templating import templates
from cutcard.web.server.settings import Settings

_pages, _api = APIRouter(), APIRouter()


def add_lab(app: FastAPI, settings: Settings) -> None:
    app.state.lab, app.state.open_lab = Pools(), settings.open_lab
    # A file travels a third larger than it is, and beside the draft.
    app.state.most_lab_file_bytes = settings.max_rule_file_bytes // 2
    app.include_router(_pages, include_in_schema=False)
    guards = [Depends(guard), Depends(_warm)]
    app.include_router(_api, prefix=PAGE, dependencies=guards, include_in_schema=False)


def _warm(pools: ThePools) -> None:
    """At every request, since the page may have come from another worker of the server."""
    pools.warm()


async def _at_once(request: Request, pool: Pool, name: str, ask: asks.Ask) -> Response:
    return JSONResponse(await answer_of(pool.submit(task(name, ask)), request))


async def _long_job(request: Request, pools: Pools, job: Task, *checks: Task) -> Response:
    """The checks refuse what the job would refuse, before it takes a place in the queue."""
    for check in checks:
        await answer_of(pools.side_bets.submit(check), request)
    return Following(pools.jobs.submit(job))


def _vet(draft: asks.Draft, bet: str = MAIN) -> Task:
    return task("side_bet:vet", (draft, bet))


@_pages.get(PAGE)
def page(request: Request, house: TheHouse, operator: AnyOperator, pools: ThePools) -> Response:
    if not (operator or request.app.state.open_lab):
        return RedirectResponse(f"{PAGES}/sign-in?next={PAGE}", HTTPStatus.SEE_OTHER)
    pools.warm()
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
        "counted_rounds": asks.COUNTED_ROUNDS,
    }
    return templates.TemplateResponse(request, "lab/page.html", context)


@_api.get("/games/{game_id}")
def game(house: TheHouse, operator: AnyOperator, game_id: str) -> dict[str, str]:
    if (rules := starting_games(house, operator).get(game_id)) is None:
        raise no_such_game(game_id)
    return {"name": rules.name, "source": rules.source.replace("\r\n", "\n")}


@_api.post("/upload")
async def upload(request: Request, pools: ThePools, ask: asks.Upload) -> Response:
    return await _at_once(request, pools.editor, "editing:read_upload", ask)


@_api.post("/editor")
async def editor(request: Request, pools: ThePools, ask: asks.Editing) -> Response:
    return await _at_once(request, pools.editor, "editing:show", ask)


@_api.post("/figures")
async def figures(request: Request, pools: ThePools, ask: asks.AboutBet) -> Response:
    if ask.bet == MAIN:
        return await _at_once(request, pools.main_bet, "main_bet:figures", ask)
    return await _at_once(request, pools.side_bets, "side_bet:figures", ask)


@_api.post("/paytables")
async def paytables(request: Request, pools: ThePools, ask: asks.Pricing) -> Response:
    return await _at_once(request, pools.side_bets, "paytables:price", ask)


@_api.post("/comparison")
async def comparison(request: Request, pools: ThePools, ask: asks.Comparing) -> Response:
    return await _at_once(request, pools.main_bet, "comparing:at_once", ask)


@_api.post("/jobs/main-bet")
async def main_bet_job(request: Request, pools: ThePools, ask: asks.AboutDraft) -> Response:
    return await _long_job(request, pools, task("main_bet:solve", ask), _vet(ask.draft))


@_api.post("/jobs/fit")
async def fit_job(request: Request, pools: ThePools, ask: asks.Fitting) -> Response:
    return await _long_job(
        request, pools, task("paytables:fit", ask), task("side_bet:figures", ask)
    )


@_api.post("/jobs/countability")
async def countability_job(request: Request, pools: ThePools, ask: asks.Counting) -> Response:
    return await _long_job(request, pools, task("counting:study", ask), _vet(ask.draft, ask.bet))


@_api.post("/jobs/comparison")
async def comparison_job(request: Request, pools: ThePools, ask: asks.Comparing) -> Response:
    job = task("comparing:in_full", ask)
    return await _long_job(request, pools, job, _vet(ask.draft), _vet(ask.other))


@_api.post("/jobs/par-sheet")
async def par_sheet_job(request: Request, pools: ThePools, ask: asks.Printing) -> Response:
    return await _long_job(request, pools, task("par_sheet:write", ask), _vet(ask.draft))


@_api.post("/play")
def play(request: Request, response: Response, ask: asks.AboutDraft) -> dict[str, str]:
    return {"address": open_table(request, response, ask.draft.source, ask.draft.name)}


_api.get("/open-rounds")(open_rounds)
