"""Rounds: search, replay and void."""

from datetime import date
from functools import partial
from http import HTTPStatus
from typing import get_args

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from pydantic import TypeAdapter

from cutcard.engine.events import Event
from cutcard.house.money.ledger import Mode
from cutcard.house.office.games import production
from cutcard.house.office.players import round_admin
from cutcard.house.office.players.round_admin import RoundDetails, RoundLine, RoundSearch, State
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.paging import Page
from cutcard.rules.errors import CutcardError
from cutcard.web.api.bodies import Body, Line, Number, Seen, Word
from cutcard.web.office import forms
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.forms import Typed
from cutcard.web.office.page_request import Done, TheVisit
from cutcard.web.pages.table import table_page

pages, api = APIRouter(prefix="/rounds"), APIRouter(prefix="/rounds")

_EVENTS = TypeAdapter(tuple[Event, ...])
_STATES: dict[str, State] = {state: state for state in get_args(State)}


@pages.get("")
def rounds_page(visit: TheVisit, before: Word | None = None) -> Response:
    with visit.reading() as tx:
        try:
            if id := visit.typed.text("id").strip():
                found = f"/office/rounds/{round_admin.whole_id(tx, id)}"
                return RedirectResponse(found, HTTPStatus.SEE_OTHER)
            rounds = round_admin.search(tx, _wanted(visit.typed), before)
        except CutcardError as error:
            visit, rounds = visit.failed(error), Page([], None)
        games = production.every_game(tx)
    codes = dict.fromkeys(each.currency for game in games for each in game.currencies)
    names = {game.id: game.name for game in games}
    return visit.page("rounds.html", rounds=rounds, games=names, codes=codes, states=_STATES)


def _wanted(typed: Typed) -> RoundSearch:
    wanted = RoundSearch(
        player=typed.optional("player", forms.player_number),
        game=typed.text("game") or None,
        currency=typed.text("currency") or None,
        state=_STATES.get(typed.text("state")),
        day=typed.optional("day", forms.day),
        mode=Mode.PREVIEW if typed.text("mode") == Mode.PREVIEW else Mode.PRODUCTION,
    )
    typed.check()
    return wanted


@pages.get("/{id}")
def round_page(visit: TheVisit, id: str) -> Response:
    with visit.reading() as tx:
        round, rules = round_admin.find(tx, id), round_admin.rules_of(tx, id)
    currency = visit.currency(round.currency)
    return visit.page("round.html", round=round, game=rules.game, currency=currency)


@pages.get("/{id}/replay")
def replay_page(visit: TheVisit, id: str) -> Response:
    with visit.reading() as tx:
        round, rules = round_admin.find(tx, id), round_admin.rules_of(tx, id)
    events = _EVENTS.dump_python(round.view.events, mode="json")
    replay = {"events": events, "finished": round.view.finished, "voided": round.state == "void"}
    page = table_page(rules, visit.currency(round.currency), replay=replay)
    return visit.page("replay.html", **page, round=round)


@pages.post("/{id}/void")
def void_form(visit: TheVisit, id: str) -> Response:
    def work(tx: Transaction) -> Done:
        round_admin.void(tx, id, visit.typed.text("reason"), seen=visit.seen)
        return Done("The round is void, and its open stakes are returned.", f"/office/rounds/{id}")

    return visit.submit(work, partial(round_page, id=id))


class VoidBody(Body):
    reason: Line
    step: int | None = None


@api.get("")
def search_rounds(
    office: TheOffice,
    player: Number | None = None,
    game: Word | None = None,
    currency: Word | None = None,
    state: State | None = None,
    day: date | None = None,
    mode: Mode = Mode.PRODUCTION,
    before: Word | None = None,
) -> Page[RoundLine]:
    """Rounds, the latest first. A `day` is in UTC."""
    wanted = RoundSearch(player, game, currency, state, day, mode)
    with office.reading() as tx:
        return round_admin.search(tx, wanted, before)


@api.get("/{id}")
def get_round_file(office: TheOffice, id: str) -> RoundDetails:
    """Any player's round. Its `view` is what that player has seen, and no more."""
    with office.reading() as tx:
        return round_admin.find(tx, id)


@api.post("/{id}/void")
def void_round(office: TheOffice, id: str, body: VoidBody, seen: Seen = None) -> RoundDetails:
    """Ends an open round and returns its unsettled stakes; with `step`, only at that step."""
    with office.writing() as tx:
        round_admin.void(tx, id, body.reason, body.step, seen)
        return round_admin.find(tx, id)
