"""The real table and its routes, for an admin with money that no report counts."""

from fastapi import APIRouter, Depends, Request, Response

from cutcard.web.api.play import at_table
from cutcard.web.identity import seat_in_preview
from cutcard.web.office.access.guards import API, TheOffice, check_is_admin, csrf_token
from cutcard.web.office.page_request import TheVisit
from cutcard.web.pages.table import table_page


async def _take_a_seat(request: Request, office: TheOffice) -> None:
    check_is_admin(office)
    seat_in_preview(request, office.operator.player_id)


pages, api = (APIRouter(dependencies=[Depends(_take_a_seat)]) for _ in range(2))
api.include_router(at_table, prefix="/preview")


@pages.get("/games/{game_id}/preview/{code}")
def preview_page(visit: TheVisit, game_id: str, code: str, version: str | None = None) -> Response:
    currency = visit.currency(code.upper())
    with visit.reading() as tx:
        wanted = tx.catalogue.in_preview(tx.db, game_id, currency.code, version)
    rules = visit.house.open_tables(visit.operator.player_id, currency).get(game_id, wanted)
    money, csrf = visit.house.play_money(currency), csrf_token(visit.request)
    page = table_page(rules, currency, money=money, api=f"{API}/preview", csrf=csrf)
    page["features"] = visit.house.features(game_id)
    home = f"/office/games/{game_id}/limits/{currency.code}?version={wanted.version}"
    return visit.page(
        "preview.html", **page, home=home, is_left_over=rules.version != wanted.version
    )
