"""Golden Chips: grant, list and revoke."""

import re
from collections.abc import Set
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import AwareDatetime, Field, TypeAdapter

from cutcard.house.office.games import production
from cutcard.house.office.players import grants, player_admin
from cutcard.house.office.players.grants import MOST_PLAYERS, Grant, Grants, Terms
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.schema import now
from cutcard.rules.errors import Refusal, quoted
from cutcard.web.api.bodies import Body, Key, Number, Seen, Word, as_json
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.forms import day, player_number, whole_number
from cutcard.web.office.page_request import Done, TheVisit

pages, api = APIRouter(prefix="/chips"), APIRouter(prefix="/golden-chips")

_USUAL_LIFE = timedelta(days=30)
_GRANTS = TypeAdapter(list[Grant])


@pages.get("")
def chips_page(visit: TheVisit, before: Number | None = None) -> Response:
    with visit.reading() as tx:
        return visit.page(
            "chips.html",
            grants=grants.search(tx, before=before),
            games=production.every_game(tx),
            currencies=tx.catalogue.currencies_for(tx.db, None),
            players=", ".join(visit.typed.all("players")),
            currency=visit.typed.text("currency"),
            usual_expiry=(now() + _USUAL_LIFE).date(),
        )


@pages.post("")
def grant_form(visit: TheVisit) -> Response:
    def work(tx: Transaction) -> Done:
        typed = visit.typed
        currency = tx.catalogue.currency(tx.db, typed.text("currency"))
        passed_over = player_admin.not_in_production(tx)
        players = typed.read("players", partial(_player_numbers, passed_over), list[int]())
        terms = Terms(
            currency.code,
            typed.amount("value", currency),
            typed.read("count", whole_number, 0),
            typed.all("games"),
            datetime.combine(typed.read("expires_at", day, date.min), time.max, UTC),
        )
        typed.check()
        made = grants.grant(tx, players, terms, visit.seen)
        whom = f"player {made[0].player}" if len(made) == 1 else f"each of {len(made)} players"
        news = f"Granted {terms.count} × {currency.write(terms.value_minor)} to {whom}."
        return Done(news, "/office/chips")

    return visit.submit(work, chips_page)


@pages.post("/{grant_id}/revoke")
def revoke_form(visit: TheVisit, grant_id: Number) -> Response:
    def work(tx: Transaction) -> Done:
        already = " already" * (grants.find(tx, grant_id).state == "revoked")
        player = grants.revoke(tx, grant_id, visit.seen).player
        return Done(f"Grant {grant_id} to player {player} is{already} revoked.", "/office/chips")

    return visit.submit(work, chips_page)


def _player_numbers(passed_over: Set[int], typed: str) -> list[int]:
    """From `3, 7 10-20`, or a column pasted from a spreadsheet. A range leaves some out."""
    numbers: list[int] = []
    for item in re.findall(r"(?i)(?:player )?[^\s,;]+", re.sub(r" ?[-–] ?", "-", typed)):
        first, dash, last = item.partition("-")
        span = range(player_number(first), player_number(last if dash else first) + 1)
        if not span:
            raise Refusal("bad-request", f"{quoted(item)} runs backwards")
        named = (number for number in span if not (dash and number in passed_over))
        numbers += islice(named, MOST_PLAYERS + 1)  # Enough to be refused, however long it is.
    return numbers


class GrantBody(Body):
    players: list[Number]
    currency: Word
    value: int
    count: int = 1
    games: Annotated[list[Word], Field(max_length=200)]
    expires_at: Annotated[AwareDatetime, Field(strict=False)]


@api.get("")
def list_grants(
    office: TheOffice, player: Number | None = None, before: Number | None = None
) -> Grants:
    """Grants, the latest first."""
    with office.reading() as tx:
        return grants.search(tx, player, before)


@api.post("", response_model=list[Grant])
def grant(office: TheOffice, body: GrantBody, key: Key = None, seen: Seen = None) -> Response:
    """Gives each player `count` chips of `value`."""
    terms = Terms(body.currency, body.value, body.count, body.games, body.expires_at)

    def work(tx: Transaction) -> bytes:
        return _GRANTS.dump_json(grants.grant(tx, body.players, terms, seen))

    return as_json(office.once(body.attempt(key, "golden-chips"), work))


@api.post("/{grant_id}/revoke")
def revoke(office: TheOffice, grant_id: Number, seen: Seen = None) -> Grant:
    """Takes back the chips that are left. One that is on the table plays on."""
    with office.writing() as tx:
        return grants.revoke(tx, grant_id, seen)
