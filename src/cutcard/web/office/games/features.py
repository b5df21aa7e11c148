"""Switches the coach and turbo on and off for a game."""

from typing import Literal

from fastapi import APIRouter, Response

from cutcard.house.office.games import features
from cutcard.house.office.games.features import Switches
from cutcard.house.office.transaction import Transaction
from cutcard.web.api.bodies import Body, Seen
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.games.overview import game_page_again
from cutcard.web.office.page_request import Done, TheVisit

pages, api = (APIRouter(prefix="/games/{game_id}/features") for _ in range(2))


@pages.post("/{name}")
def switch_form(visit: TheVisit, game_id: str, name: Literal["coach", "turbo"]) -> Response:
    def work(tx: Transaction) -> Done:
        on = visit.typed.text("on") == "true"
        features.switch(tx, game_id, visit.seen, **{name: on})
        news = f"{name.capitalize()} is switched {'on' if on else 'off'}."
        return Done(news, f"/office/games/{game_id}")

    return visit.submit(work, game_page_again(game_id))


class FeaturesBody(Body):
    coach: bool | None = None
    turbo: bool | None = None


@api.get("")
def get_features(office: TheOffice, game_id: str) -> Switches:
    """Whether players may use the coach and turbo at this game."""
    with office.reading() as tx:
        return features.find(tx, game_id)


@api.post("")
def switch_features(
    office: TheOffice, game_id: str, body: FeaturesBody, seen: Seen = None
) -> Switches:
    """Switches the coach or turbo, in every currency. One that is left out stays as it is."""
    with office.writing() as tx:
        return features.switch(tx, game_id, seen, **body.model_dump(exclude_none=True))
