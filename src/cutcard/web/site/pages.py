"""The pages behind a site's links. Only that site may frame them, and none uses a cookie."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from cutcard.house.house import House
from cutcard.house.players import player_store
from cutcard.house.sites import links
from cutcard.house.sites.links import Launch
from cutcard.house.sites.site_store import Site
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.tables import round_store
from cutcard.rules.errors import Refusal
from cutcard.web.identity import TheHouse
from cutcard.web.middleware.headers import framed_by
from cutcard.web.middleware.origins import LAUNCHES, REPLAYS
from cutcard.web.pages.table import live_page, recording, table_page
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused, unavailable

router = APIRouter(include_in_schema=False)

_AGAIN = "Open the game again. Your balance is safe, and so is any hand that you were playing."
_USED = Failure(HTTPStatus.GONE, "link-used", _AGAIN)
_OVER = Failure(HTTPStatus.GONE, "ended", _AGAIN)
_HEADINGS = {_USED.code: "This link has been used", _OVER.code: "This game has been closed"}
_UNKNOWN = "A part of it may be missing, or it is long out of date."


@router.get(LAUNCHES + "{code}")
def open_link(request: Request, house: TheHouse, code: str) -> Response:
    """Spends the link. The page keeps its token, and takes the address of the route below."""
    return _launched(request, house, code, is_opening=True)


@router.get(LAUNCHES + "{code}/table")
def reload_table(request: Request, house: TheHouse, code: str) -> Response:
    return _launched(request, house, code, is_opening=False)


@router.get(REPLAYS + "{code}")
def replay_round(request: Request, house: TheHouse, code: str) -> Response:
    with house.database.reading() as db:
        if not (replay := links.find_replay(db, code)):
            return _unknown(request)
        if replay.is_over:
            context = {"heading": "This link has expired", "reason": "Ask for a new one."}
            return _page(request, replay.site, "ended.html", context, HTTPStatus.GONE)
        stored = round_store.find(db, replay.player_id, replay.round_id)
        rules, currency = (
            house.play.rules_of(db, stored),
            house.catalogue.currency(db, stored.currency),
        )
        player = player_store.find(db, replay.player_id)
    shown = recording(stored.view.events, stored.finished, stored.voided)
    page = table_page(rules, currency, replay=shown) | {
        "round": stored,
        "whose": player.site_player,
    }
    return _page(request, replay.site, "replay.html", page)


def _launched(request: Request, house: House, code: str, is_opening: bool) -> Response:
    """It shows its own failures, since the usual page for one cannot be framed."""
    with house.database.reading() as db:
        if not (launch := links.find_launch(db, code)):
            return _unknown(request)
    try:
        if is_opening and launch.is_fresh and (session := _spend(request, house, launch)):
            return _table(request, house, launch, *session)
        if not is_opening and launch.is_playing and launch.player_id:
            return _table(request, house, launch, launch.player_id)
        # One that was fresh has been spent by another browser meanwhile.
        failure = _USED if is_opening and (launch.is_playing or launch.is_fresh) else _OVER
    except Refusal as refusal:
        failure = refused(refusal)
    except DatabaseUnavailable as error:
        failure = replace(unavailable(error), detail=_AGAIN)
    context = {
        "heading": _HEADINGS.get(failure.code, "Not available"),
        "reason": failure.detail,
        "home": launch.lobby_url,
        "setup": {"site": _for_script(launch), "reason": failure.code},
    }
    return _page(request, launch.site, "ended.html", context, failure.status)


def _spend(request: Request, house: House, launch: Launch) -> tuple[int, str] | None:
    if launch.player_id is None:
        request.app.state.rate_limits.guests.take(request.scope)
    return links.spend(house.database, launch.code, launch.player_id)


def _table(
    request: Request, house: House, launch: Launch, player: int, token: str | None = None
) -> Response:
    rules = house.rules_at_table(player, launch.game_id, launch.currency, None)
    currency = house.currency(player, launch.currency)
    dealt = house.cards_dealt(player, currency, rules)
    page = live_page(house, player, rules, currency, dealt, site=_for_script(launch, token))
    page |= {"home": launch.lobby_url, "cashier": launch.cashier_url}
    return _page(request, launch.site, "table.html", page)


def _for_script(launch: Launch, token: str | None = None) -> object:
    site, link = launch.site, LAUNCHES + launch.code
    return {"name": site.name, "origins": site.origins, "link": link, "token": token}


def _unknown(request: Request) -> Response:
    context = {"heading": "No such link", "reason": _UNKNOWN}
    return templates.TemplateResponse(request, "site/ended.html", context, HTTPStatus.NOT_FOUND)


def _page(
    request: Request,
    site: Site,
    name: str,
    context: Mapping[str, object],
    status: int = HTTPStatus.OK,
) -> Response:
    context, headers = {**context, "site": site}, framed_by(*site.origins)
    return templates.TemplateResponse(request, f"site/{name}", context, status, headers)
