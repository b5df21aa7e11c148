"""The games, where each stands in each currency, and the pause."""

import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from cutcard.house.office import audit_log
from cutcard.house.office.games import features, game_limits, production, removal
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.rules.errors import Refusal
from cutcard.rules.money import known_currencies
from cutcard.web.api.bodies import Body, Seen, Word
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.page_request import Done, TheVisit, Visit

pages, api = APIRouter(), APIRouter()


@pages.get("")
def home() -> Response:
    return RedirectResponse("/office/games", HTTPStatus.SEE_OTHER)


@pages.get("/games")
def games_page(visit: TheVisit) -> Response:
    with visit.reading() as tx:
        every = production.every_game(tx)
        games = [(each, tx.catalogue.pinned(tx.db, each.newest_version).game) for each in every]
    return visit.page("games.html", games=games, stamp=list_stamp(every))


def list_stamp(games: list[GameStatus]) -> str:
    """A file uploaded on the list of games may be a version of any of them."""
    return stamp_of([each.stamp for each in games])


@pages.get("/games/{game_id}")
def game_page(visit: TheVisit, game_id: str) -> Response:
    with visit.reading() as tx:
        status = production.status(tx, game_id)
        game = tx.catalogue.pinned(tx.db, status.newest_version).game
        history = audit_log.read(tx.db, subject=f"games/{game_id}")
        switches = features.find(tx, game_id)
    opened = {each.currency for each in status.currencies}
    unopened = [each for code, each in known_currencies().items() if code not in opened]
    shown = {"status": status, "history": history, "unopened": unopened, "features": switches}
    return visit.page("game.html", game=game, is_on_file=game_id in tx.catalogue.files, **shown)


def game_page_again(game_id: str) -> Callable[[Visit], Response]:
    return partial(game_page, game_id=game_id)


@pages.post("/games/{game_id}/currencies")
def open_currency_form(visit: TheVisit, game_id: str) -> Response:
    def work(tx: Transaction) -> Done:
        scale = visit.typed.read("scale", _scale, 1)
        visit.typed.check()
        was_open = {each.currency for each in production.status(tx, game_id).currencies}
        typed = visit.typed.text("currency")
        opened = production.open_currency(tx, game_id, typed, scale, visit.seen)
        code = opened.currency
        if opened.production:
            news = f"{code} is already in production. Its limits are as they were."
        elif code in was_open:
            news = f"{code} was open already. Its limits are as they were."
        else:
            news = f"{code} is open in preview. Players will see it once you review and release it."
        # The rules that players already have come before any on trial.
        first = next(filter(None, [opened.production, *opened.live_elsewhere, opened.preview]))
        return Done(news, limits_path(first))

    return visit.submit(work, game_page_again(game_id))


def limits_path(limits: GameLimits) -> str:
    return f"/office/games/{limits.game}/limits/{limits.currency}?version={limits.version}"


def _scale(typed: str) -> int:
    if not re.fullmatch(r"\d{1,12}|\d{1,3}([, ]\d{3}){1,3}", typed.strip()):
        raise Refusal("bad-request", "a scale is a whole number, such as 1 or 10,000")
    return int(re.sub(r"\D", "", typed))


@pages.post("/games/{game_id}/pause")
def pause_form(visit: TheVisit, game_id: str) -> Response:
    def work(tx: Transaction) -> Done:
        paused = visit.typed.text("paused") != "false"
        production.set_paused(tx, game_id, paused, visit.seen)
        news = "Paused. Open rounds can still finish." if paused else "The game is running again."
        return Done(news, f"/office/games/{game_id}")

    return visit.submit(work, game_page_again(game_id))


@pages.post("/games/{game_id}/remove")
def remove_form(visit: TheVisit, game_id: str) -> Response:
    def work(tx: Transaction) -> Done:
        removal.remove(tx, game_id, visit.seen)
        return Done("The game is removed. Its rounds are kept.", "/office/games")

    return visit.submit(work, game_page_again(game_id))


class CurrencyBody(Body):
    currency: Word
    scale: Annotated[int, Field(description="The rule file's limits are multiplied by this.")] = 1


class PauseBody(Body):
    paused: bool


@api.get("/games")
def list_standings(office: TheOffice) -> list[GameStatus]:
    """Every game, with what is in production and in preview in each currency."""
    with office.reading() as tx:
        return production.every_game(tx)


@api.get("/games/{game_id}")
def get_standing(office: TheOffice, game_id: str) -> GameStatus:
    """One game."""
    with office.reading() as tx:
        return production.status(tx, game_id)


@api.post("/games/{game_id}/currencies")
def open_currency(
    office: TheOffice, game_id: str, body: CurrencyBody, seen: Seen = None
) -> GameLimits:
    """Opens the game in a currency, in preview and with its rule file's limits times `scale`."""
    with office.writing() as tx:
        opened = production.open_currency(tx, game_id, body.currency, body.scale, seen)
        return game_limits.find(tx, game_id, opened.currency)


@api.post("/games/{game_id}/pause")
def pause(office: TheOffice, game_id: str, body: PauseBody, seen: Seen = None) -> GameStatus:
    """Stops or resumes new rounds, in every currency. Open rounds still finish."""
    with office.writing() as tx:
        production.set_paused(tx, game_id, body.paused, seen)
        return production.status(tx, game_id)


@api.delete("/games/{game_id}")
def remove(office: TheOffice, game_id: str, seen: Seen = None) -> dict[str, bool]:
    """Removes an uploaded game that is in production nowhere. Its rounds are kept."""
    with office.writing() as tx:
        removal.remove(tx, game_id, seen)
    return {"ok": True}
