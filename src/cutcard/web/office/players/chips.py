"""Golden Chips: grant, list and revoke."""

import re
from collections.abc import Set
from datetime import UTC, date, datetime, time
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import Response
from pydantic import AwareDatetime, Field

from cutcard.house.mistakes import Mistakes
from cutcard.house.office.games import production
from cutcard.house.office.players import grants, player_admin
from cutcard.house.office.players.grants import MOST_PLAYERS, Grant, Grants, Terms
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.storage.schema import now
from cutcard.rules.errors import Refusal, quoted
from cutcard.web.api.bodies import Body, Key, Line, Number, Word, as_json
from cutcard.web.office.access.guards import StampedOffice
from cutcard.web.office.forms import day, player_number, whole_number
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section

section = Section("/chips", api_prefix="/golden-chips")


@section.page("")
def chips_page(page: PageRequest, before: Number | None = None) -> Response:
    return page.render(
        "chips.html",
        grants=grants.search(page.tx, before=before),
        games=production.every_game(page.tx),
        currencies=page.tx.catalogue.currencies_for(page.tx.db, None),
        usual_expiry=(now() + grants.USUAL_LIFE).date(),
    )


@section.form("", again=chips_page)
def grant_form(page: PageRequest) -> Done:
    typed, currency = page.typed, page.tx.currency(page.typed.text("currency"))
    if site := typed.optional("site", whole_number):
        read_players = partial(_site_players, page.tx, site)
    else:
        read_players = partial(_player_numbers, player_admin.not_in_production(page.tx))
    players = typed.read("players", read_players, list[int]())
    terms = Terms(
        currency.code,
        typed.amount("value", currency),
        typed.read("count", whole_number, 0),
        typed.all("games"),
        datetime.combine(typed.read("expires_at", day, date.min), time.max, UTC),
    )
    typed.check()
    made = grants.grant(page.tx, players, terms)
    whom = f"player {made[0].player}" if len(made) == 1 else f"each of {len(made)} players"
    news = f"Granted {terms.count} × {currency.write(terms.value_minor)} to {whom}."
    return Done(news, "/office/chips")


@section.form("/{grant_id}/revoke", again=chips_page)
def revoke_form(page: PageRequest, grant_id: Number) -> Done:
    already = " already" * (grants.find(page.tx, grant_id).state == "revoked")
    player = grants.revoke(page.tx, grant_id).player
    return Done(f"Grant {grant_id} to player {player} is{already} revoked.", "/office/chips")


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


def _site_players(tx: Transaction, site_id: int, typed: str) -> list[int]:
    """One a line. An id can hold a comma, so commas part only a line that is not itself one."""
    ids: list[str] = []
    for line in dict.fromkeys(map(str.strip, typed.splitlines())):
        is_whole = "," not in line or site_store.player_named(tx.db, site_id, line)
        ids += filter(None, [line] if is_whole else map(str.strip, line.split(",")))
    return grants.players_of_site(tx, site_id, ids)


class GrantBody(Body):
    players: list[Number] = []
    site: Number | None = None
    site_players: Annotated[
        list[Line], Field(description="In place of `players`: the ids that `site` gives them.")
    ] = []
    currency: Word
    value: int
    count: int = 1
    games: Annotated[list[Word], Field(max_length=200)]
    expires_at: Annotated[AwareDatetime, Field(strict=False)]


@section.json("GET", "")
def list_grants(
    tx: Transaction, player: Number | None = None, before: Number | None = None
) -> Grants:
    """Grants, the latest first."""
    return grants.search(tx, player, before)


@section.api.post("", response_model=list[Grant])
def grant(office: StampedOffice, body: GrantBody, key: Key = None) -> Response:
    """Gives each player `count` chips of `value`."""
    terms = Terms(body.currency, body.value, body.count, body.games, body.expires_at)
    if body.players if body.site else body.site_players:
        raise Mistakes("bad-grant", {"players": "send either players, or site and site_players"})

    def work(tx: Transaction) -> list[Grant]:
        theirs = grants.players_of_site(tx, body.site, body.site_players) if body.site else []
        return grants.grant(tx, body.players or theirs, terms)

    return as_json(office.once(office.attempt_at(body.as_request("golden-chips"), key), work))


@section.json("POST", "/{grant_id}/revoke")
def revoke(tx: Transaction, grant_id: Number) -> Grant:
    """Takes back the chips that are left. One that is on the table plays on."""
    return grants.revoke(tx, grant_id)
