"""Rounds: search, replay and void."""

from datetime import date
from http import HTTPStatus
from typing import get_args

from fastapi import Response
from fastapi.responses import RedirectResponse

from cutcard.house.money.ledger import Mode
from cutcard.house.office.games import production
from cutcard.house.office.players import round_admin
from cutcard.house.office.players.round_admin import RoundDetails, RoundLine, RoundSearch, State
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.paging import Page
from cutcard.rules.errors import CutcardError
from cutcard.web.api.bodies import Body, Line, Number, Word
from cutcard.web.middleware.headers import framed_by
from cutcard.web.office import forms
from cutcard.web.office.forms import FormValues
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section
from cutcard.web.pages.table import recording, table_page

section = Section("/rounds")

_STATES: dict[str, State] = {state: state for state in get_args(State)}


@section.page("")
def rounds_page(page: PageRequest, before: Word | None = None) -> Response:
    try:
        if id := page.typed.text("id").strip():
            found = f"/office/rounds/{round_admin.whole_id(page.tx, id)}"
            return RedirectResponse(found, HTTPStatus.SEE_OTHER)
        rounds = round_admin.search(page.tx, _wanted(page.typed), before)
    except CutcardError as error:
        page, rounds = page.fail(error), Page([], None)
    games = production.every_game(page.tx)
    codes = dict.fromkeys(each.currency for game in games for each in game.currencies)
    names = {game.id: game.name for game in games}
    return page.render("rounds.html", rounds=rounds, games=names, codes=codes, states=_STATES)


def _wanted(typed: FormValues) -> RoundSearch:
    wanted = RoundSearch(
        player=typed.optional("player", forms.player_number),
        game=typed.text("game") or None,
        currency=typed.text("currency") or None,
        state=_STATES.get(typed.text("state")),
        day=typed.optional("day", forms.day),
        mode=Mode.PREVIEW if typed.text("mode") == Mode.PREVIEW else Mode.PRODUCTION,
        site=typed.optional("site", forms.whole_number),
    )
    typed.check()
    return wanted


@section.page("/{id}")
def round_page(page: PageRequest, id: str) -> Response:
    round, rules = round_admin.find(page.tx, id), round_admin.rules_of(page.tx, id)
    currency = page.tx.currency(round.currency)
    return page.render("round.html", round=round, game=rules.game, currency=currency)


@section.page("/{id}/replay")
def replay_page(page: PageRequest, id: str) -> Response:
    round, rules = round_admin.find(page.tx, id), round_admin.rules_of(page.tx, id)
    replay = recording(round.view.events, round.view.finished, round.state == "void")
    table = table_page(rules, page.tx.currency(round.currency), replay=replay)
    response = page.render("replay.html", **table, round=round)
    response.headers.update(framed_by("'self'"))  # The round's own page does.
    return response


@section.form("/{id}/void", again=round_page)
def void_form(page: PageRequest, id: str) -> Done:
    round_admin.void(page.tx, id, page.typed.text("reason"))
    return Done("The round is void, and its open stakes are returned.", f"/office/rounds/{id}")


class VoidBody(Body):
    reason: Line
    step: int | None = None


@section.json("GET", "")
def search_rounds(
    tx: Transaction,
    player: Number | None = None,
    game: Word | None = None,
    currency: Word | None = None,
    state: State | None = None,
    day: date | None = None,
    mode: Mode = Mode.PRODUCTION,
    site: Number | None = None,
    before: Word | None = None,
) -> Page[RoundLine]:
    """Rounds, the latest first. A `day` is in UTC."""
    wanted = RoundSearch(player, game, currency, state, day, mode, site)
    return round_admin.search(tx, wanted, before)


@section.json("GET", "/{id}")
def get_round_details(tx: Transaction, id: str) -> RoundDetails:
    """Any player's round. Its `view` is what that player has seen, and no more."""
    return round_admin.find(tx, id)


@section.json("POST", "/{id}/void")
def void_round(tx: Transaction, id: str, body: VoidBody) -> RoundDetails:
    """Ends an open round and returns its unsettled stakes; with `step`, only at that step."""
    round_admin.void(tx, id, body.reason, body.step)
    return round_admin.find(tx, id)
