"""The page that replays a player's round under the rules that it was dealt with."""

import json

from fastapi import APIRouter, Request, Response

from cutcard.house.players import history
from cutcard.web.identity import TheHouse, Visitor
from cutcard.web.pages.table import lobby_of, table_page
from cutcard.web.pages.templating import error_page, templates

router = APIRouter(include_in_schema=False)

_NOT_THEIRS = (
    "Your history does not have this round. If it was played on your account, sign in first."
)


@router.get("/history/{id}")
def past_round(request: Request, house: TheHouse, player: Visitor, id: str) -> Response:
    with house.database.reading() as db:
        past = history.pinned(db, house.catalogue, player, id) if player else None
    if player is None or past is None:
        return error_page(request, "No such round", _NOT_THEIRS)
    round = json.loads(house.round(player, id))
    currency = house.currency(player, round["currency"])
    page = table_page(
        past.rules,
        currency,
        replay=round,
        finished_at=past.finished_at.isoformat(),
        lobby=lobby_of(currency),
    )
    page |= {"home": lobby_of(currency), "features": house.features(round["game"])}
    return templates.TemplateResponse(request, "replay/past_round.html", page)
