"""The real table and its routes, for a draft from the lab."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from cutcard.house.house import House
from cutcard.house.tables import lab_tables, round_store
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN
from cutcard.web.api.play import PREFIX, at_table
from cutcard.web.identity import TheHouse, seat_in_preview, set_cookie
from cutcard.web.lab.access import PAGE
from cutcard.web.pages.table import table_page
from cutcard.web.pages.templating import templates

COOKIE = "cutcard_lab_player"
_COOKIE_LIFE_S = 90 * 24 * 60 * 60
_PAGES = f"{PAGE}/tables"
_API = f"{PREFIX}/lab-table"


def open_table(request: Request, response: Response, source: str, file_name: str) -> str:
    """Gives this browser a private table for a rule file's text, and returns its address."""
    return f"{_PAGES}/{keep_draft(request, response, source, file_name)}"


def keep_draft(request: Request, response: Response, source: str, file_name: str) -> str:
    """Stores it for this browser alone, and returns the id that it has as a game."""
    house, rate_limits = request.app.state.house, request.app.state.rate_limits
    token = request.cookies.get(COOKIE)

    def admit() -> None:
        rate_limits.lab_tables.take(request.scope)
        if lab_visitor(request, house) is None:
            rate_limits.guests.take(request.scope)

    game_id, token = lab_tables.open_table(house.database, token, source, file_name, admit)
    set_cookie(request, response, COOKIE, token, _COOKIE_LIFE_S)
    return game_id


def kept_draft(house: House, visitor: int | None, game_id: str) -> RuleFile | None:
    try:
        return house.rules_at_table(visitor, game_id, FUN.code, None) if visitor else None
    except Refusal:
        return None


def open_rounds(request: Request, house: TheHouse) -> list[dict[str, str]]:
    """At this browser's tables. A changed draft gets a new table, so nothing else leads to them."""
    if (visitor := lab_visitor(request, house)) is None:
        return []
    with house.database.reading() as db:
        ids = sorted(round_store.open_rounds(db, visitor, FUN.code).values())
        return [
            {
                "address": f"{_PAGES}/{each.game_id}",
                "game": house.catalogue.pinned(db, each.rule_version).game.name,
                "staked": FUN.write(each.view.staked),
            }
            for each in (round_store.find(db, visitor, id) for id in ids)
        ]


def lab_visitor(request: Request, house: TheHouse) -> int | None:
    with house.database.reading() as db:
        return lab_tables.visitor(db, request.cookies.get(COOKIE))


_Visitor = Annotated[int | None, Depends(lab_visitor)]


async def _take_a_seat(request: Request, visitor: _Visitor) -> None:
    if visitor is None:
        raise Refusal("not-signed-in", "this browser has no lab table; open one from the lab")
    seat_in_preview(request, visitor)


router = APIRouter(include_in_schema=False)
router.include_router(at_table, prefix=_API, dependencies=[Depends(_take_a_seat)])


@router.get(f"{_PAGES}/{{game_id}}")
def lab_table(request: Request, house: TheHouse, visitor: _Visitor, game_id: str) -> Response:
    rules = kept_draft(house, visitor, game_id)
    if not (visitor and rules):
        return templates.TemplateResponse(request, "lab/no_table.html", {}, HTTPStatus.NOT_FOUND)
    page = table_page(rules, FUN, house.cards_dealt(visitor, FUN, rules), api=_API)
    page |= {"home": PAGE, "features": house.features(game_id), "is_draft": True}
    page["seats_shown"] = rules.game.seats  # A designer wants to see the seats that they chose.
    return templates.TemplateResponse(request, "lab/table.html", page)
