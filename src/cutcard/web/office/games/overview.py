"""The games, where each stands in each currency, and their switches."""

import re
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from cutcard.house.office import audit_log
from cutcard.house.office.games import currencies, features, free_money, production, versions
from cutcard.house.office.games.features import Switches
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.rules.errors import Refusal
from cutcard.rules.money import known_currencies
from cutcard.web.api.bodies import Body, Word
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section

section = Section()


@section.pages.get("")
def home() -> Response:
    return RedirectResponse("/office/games", HTTPStatus.SEE_OTHER)


@section.page("/games")
def games_page(page: PageRequest) -> Response:
    every = production.every_game(page.tx)
    games = [(each, page.tx.rules(each.newest_version).game) for each in every]
    money = free_money.in_every_currency(page.tx)
    return page.render("games.html", games=games, money=money, stamp=list_stamp(every))


def list_stamp(games: list[GameStatus]) -> str:
    """A file uploaded on the list of games may be a version of any of them."""
    return stamp_of([each.stamp for each in games])


@section.page("/games/{game_id}")
def game_page(page: PageRequest, game_id: str) -> Response:
    status = production.status(page.tx, game_id)
    opened = {each.currency for each in status.currencies}
    return page.render(
        "game.html",
        status=status,
        game=page.tx.rules(status.newest_version).game,
        is_on_file=game_id in page.tx.catalogue.files,
        unopened=[each for code, each in known_currencies().items() if code not in opened],
        features=features.find(page.tx, game_id),
        history=audit_log.read(page.tx.db, subject=f"games/{game_id}"),
    )


@section.form("/games/{game_id}/currencies", again=game_page)
def open_currency_form(page: PageRequest, game_id: str) -> Done:
    scale = page.typed.read("scale", _scale, 1)
    page.typed.check()
    was_open = {each.currency for each in production.status(page.tx, game_id).currencies}
    code = currencies.open_currency(page.tx, game_id, page.typed.text("currency"), scale).currency
    [opened] = (c for c in production.status(page.tx, game_id).currencies if c.currency == code)
    if opened.production:
        news = f"{code} is already in production. Its limits are as they were."
    elif code in was_open:
        news = f"{code} was open already. Its limits are as they were."
    else:
        news = f"{code} is open in preview. Players will see it once you review and release it."
    # The rules that players already have come before any on trial.
    first = next(filter(None, [opened.production, *opened.live_elsewhere, opened.preview]))
    return Done(news, limits_path(first))


def limits_path(limits: GameLimits) -> str:
    return f"/office/games/{limits.game}/limits/{limits.currency}?version={limits.version}"


def _scale(typed: str) -> int:
    if not re.fullmatch(r"\d{1,12}|\d{1,3}([, ]\d{3}){1,3}", typed.strip()):
        raise Refusal("bad-request", "a scale is a whole number, such as 1 or 10,000")
    return int(re.sub(r"\D", "", typed))


@section.form("/games/{game_id}/pause", again=game_page)
def pause_form(page: PageRequest, game_id: str) -> Done:
    paused = page.typed.text("paused") != "false"
    production.set_paused(page.tx, game_id, paused)
    news = "Paused. Open rounds can still finish." if paused else "The game is running again."
    return Done(news, f"/office/games/{game_id}")


@section.form("/games/{game_id}/features/{name}", again=game_page)
def switch_form(page: PageRequest, game_id: str, name: Literal["coach", "turbo"]) -> Done:
    on = page.typed.text("on") == "true"
    features.switch(page.tx, game_id, **{name: on})
    news = f"{name.capitalize()} is switched {'on' if on else 'off'}."
    return Done(news, f"/office/games/{game_id}")


@section.form("/games/{game_id}/remove", again=game_page)
def remove_form(page: PageRequest, game_id: str) -> Done:
    versions.remove(page.tx, game_id)
    return Done("The game is removed. Its rounds are kept.", "/office/games")


class CurrencyBody(Body):
    currency: Word
    scale: Annotated[int, Field(description="The rule file's limits are multiplied by this.")] = 1


class PauseBody(Body):
    paused: bool


class FeaturesBody(Body):
    coach: bool | None = None
    turbo: bool | None = None


@section.json("GET", "/games")
def list_statuses(tx: Transaction) -> list[GameStatus]:
    """Every game, with what is in production and in preview in each currency."""
    return production.every_game(tx)


@section.json("GET", "/games/{game_id}")
def get_status(tx: Transaction, game_id: str) -> GameStatus:
    """One game."""
    return production.status(tx, game_id)


@section.json("POST", "/games/{game_id}/currencies")
def open_currency(tx: Transaction, game_id: str, body: CurrencyBody) -> GameLimits:
    """Opens the game in a currency, in preview and with its rule file's limits times `scale`."""
    return currencies.open_currency(tx, game_id, body.currency, body.scale)


@section.json("POST", "/games/{game_id}/pause")
def pause(tx: Transaction, game_id: str, body: PauseBody) -> GameStatus:
    """Stops or resumes new rounds, in every currency. Open rounds still finish."""
    production.set_paused(tx, game_id, body.paused)
    return production.status(tx, game_id)


@section.json("GET", "/games/{game_id}/features")
def get_features(tx: Transaction, game_id: str) -> Switches:
    """Whether players may use the coach and turbo at this game."""
    return features.find(tx, game_id)


@section.json("POST", "/games/{game_id}/features")
def switch_features(tx: Transaction, game_id: str, body: FeaturesBody) -> Switches:
    """Switches the coach or turbo, in every currency. One that is left out stays as it is."""
    return features.switch(tx, game_id, **body.model_dump(exclude_none=True))


@section.json("DELETE", "/games/{game_id}")
def remove(tx: Transaction, game_id: str) -> dict[str, bool]:
    """Removes an uploaded game that is in production nowhere. Its rounds are kept."""
    versions.remove(tx, game_id)
    return {"ok": True}
