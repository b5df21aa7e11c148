"""The lobby and the table."""

from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cutcard.house.house import MAX_DEPOSIT_MINOR, OPENING_BALANCE_MINOR
from cutcard.rules import wording
from cutcard.rules.game import INSURANCE_PAYS, SEATS
from cutcard.rules.money import FUN
from cutcard.rules.summary import summarise
from cutcard.web.identity import TheHouse, Visitor, remember

router = APIRouter(include_in_schema=False)

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(
    currency=FUN, wording=wording, seats=SEATS, insurance_pays=INSURANCE_PAYS
)
_templates = Jinja2Templates(env=_environment)


@router.get("/")
def lobby(request: Request, house: TheHouse, player: Visitor) -> Response:
    open_tables = house.open_tables(player) if player else {}
    # A game that has been withdrawn stays in the lobby of a player with a round open in it.
    games = [file.game for file in (house.catalogue.games | open_tables).values()]
    balance = house.me(player).balance if player else None
    context = {"games": games, "open_tables": open_tables, "balance": balance}
    return _templates.TemplateResponse(request, "lobby.html", context)


@router.get("/play/{game_id}")
def table(request: Request, house: TheHouse, player: Visitor, game_id: str) -> Response:
    open_tables = house.open_tables(player) if player else {}
    rules = (house.catalogue.games | open_tables).get(game_id)
    if rules is None:
        context = {"game_id": game_id}
        return _templates.TemplateResponse(request, "missing.html", context, HTTPStatus.NOT_FOUND)
    summary = summarise(rules)
    setup = {
        "game": summary.model_dump(mode="json"),
        "felt": rules.game.felt,
        "currency": {"code": FUN.code, "decimals": FUN.decimals},
        "deposit": {"usual": OPENING_BALANCE_MINOR, "max": MAX_DEPOSIT_MINOR},
    }
    page = {"game": rules.game, "summary": summary, "setup": setup}
    response = _templates.TemplateResponse(request, "table.html", page)
    remember(request, response, None if player else house.welcome_guest().token)
    return response
