"""The real table and its routes, for an admin with money that no report counts."""

from fastapi import Depends, Request, Response

from cutcard.web.api.play import at_table
from cutcard.web.identity import seat_in_preview
from cutcard.web.office.access.guards import API, TheOffice, check_is_admin, csrf_token
from cutcard.web.office.page_request import PageRequest
from cutcard.web.office.section import Section
from cutcard.web.pages.table import table_page


async def _take_a_seat(request: Request, office: TheOffice) -> None:
    check_is_admin(office)
    seat_in_preview(request, office.operator.player_id)


section = Section(dependencies=[Depends(_take_a_seat)])
section.api.include_router(at_table, prefix="/preview")


@section.page("/games/{game_id}/preview/{code}")
def preview_page(
    page: PageRequest, game_id: str, code: str, version: str | None = None
) -> Response:
    house, currency = page.house, page.tx.currency(code.upper())
    wanted = page.tx.catalogue.in_preview(page.tx.db, game_id, currency.code, version).rules
    rules = house.open_tables(page.operator.player_id, currency).get(game_id, wanted)
    money, csrf = house.play_money(page.operator.player_id, currency), csrf_token(page.request)
    table = table_page(rules, currency, money=money, api=f"{API}/preview", csrf=csrf)
    table["features"] = house.features(game_id)
    table["home"] = f"/office/games/{game_id}/limits/{currency.code}?version={wanted.version}"
    return page.render("preview.html", **table, is_left_over=rules.version != wanted.version)
