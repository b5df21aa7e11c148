"""Players: search, ledgers, blocking and adjustments."""

from collections.abc import Callable
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import Field, TypeAdapter

from cutcard.house.office import audit_log
from cutcard.house.office.players import grants, player_admin
from cutcard.house.office.players.player_admin import LedgerLine, PlayerDetails
from cutcard.house.office.transaction import Transaction
from cutcard.house.players import recovery
from cutcard.house.storage.paging import Page
from cutcard.rules.money import FUN
from cutcard.web.api.bodies import Body, Key, Line, Number, Seen, Word, as_json
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.page_request import Done, TheVisit, Visit

pages, api = APIRouter(prefix="/players"), APIRouter(prefix="/players")

_FILE = TypeAdapter(PlayerDetails)


@pages.get("")
def players_page(visit: TheVisit, q: Line = "", before: Number | None = None) -> Response:
    with visit.reading() as tx:
        return visit.page("players.html", players=player_admin.search(tx, q, before))


@pages.get("/{id}")
def player_page(
    visit: TheVisit,
    id: Number,
    currency: str = "",
    chips: bool = False,
    before: Number | None = None,
) -> Response:
    with visit.reading() as tx:
        player = player_admin.find(tx, id)
        currency = currency or player_admin.last_currency(tx, id)
        return visit.page(
            "player.html",
            player=player,
            currencies=tx.catalogue.currencies_for(tx.db, player),
            currency=tx.catalogue.currency(tx.db, currency.upper()),
            of_chips=chips,
            code_made_at=recovery.made_at(tx.db, id),
            ledger=player_admin.ledger_of(tx, id, currency, chips, before),
            grants=grants.search(tx, id),
            history=audit_log.read(tx.db, subject=f"players/{id}"),
        )


@pages.post("/{id}/name")
def name_form(visit: TheVisit, id: Number) -> Response:
    def work(tx: Transaction) -> str:
        player_admin.rename(tx, id, visit.typed.text("name"), visit.seen)
        return "Name saved."

    return _submit(visit, id, work)


@pages.post("/{id}/block")
def block_form(visit: TheVisit, id: Number) -> Response:
    def work(tx: Transaction) -> str:
        blocked = visit.typed.text("blocked") != "false"
        if not player_admin.set_blocked(tx, id, blocked, visit.typed.text("reason"), visit.seen):
            return f"They were already {'blocked' if blocked else 'unblocked'}, so nothing changed."
        return "Blocked. They can still finish an open round." if blocked else "Unblocked."

    return _submit(visit, id, work)


@pages.post("/{id}/adjustments")
def adjust_form(visit: TheVisit, id: Number) -> Response:
    typed = visit.typed

    def work(tx: Transaction) -> str:
        currency = tx.catalogue.currency(tx.db, typed.text("currency"))
        amount, taking = typed.amount("amount", currency), typed.text("direction") == "take"
        typed.check()
        change = -amount if taking else amount
        player_admin.adjust(tx, id, currency.code, change, typed.text("reason"), visit.seen)
        return f"{'Took' if taking else 'Added'} {currency.write(amount)}."

    return _submit(visit, id, work)


def _submit(visit: Visit, id: int, work: Callable[[Transaction], str]) -> Response:
    currency = visit.typed.text("currency")  # Each form has it, so that the page stays in it.
    return visit.submit(
        lambda tx: Done(work(tx), f"/office/players/{id}?currency={quote(currency)}"),
        partial(player_page, id=id, currency=currency),
    )


class NameBody(Body):
    name: Line


class BlockBody(Body):
    blocked: bool
    reason: Line


class AdjustmentBody(Body):
    currency: Word
    amount: Annotated[
        int, Field(gt=-(2**63), lt=2**63, description="Less than 0 takes money away.")
    ]
    reason: Line


@api.get("")
def search_players(
    office: TheOffice, q: Line = "", before: Number | None = None
) -> Page[PlayerDetails]:
    """By number, part of a name, or the id of one of their rounds. The latest come first."""
    with office.reading() as tx:
        return player_admin.search(tx, q, before)


@api.get("/{id}")
def get_player(office: TheOffice, id: Number) -> PlayerDetails:
    """One player, with their balances."""
    with office.reading() as tx:
        return player_admin.find(tx, id)


@api.get("/{id}/ledger")
def get_ledger(
    office: TheOffice,
    id: Number,
    currency: str = FUN.code,
    chips: bool = False,
    before: Number | None = None,
) -> Page[LedgerLine]:
    """A wallet's transfers or, with `chips`, those of the player's Golden Chips."""
    with office.reading() as tx:
        return player_admin.ledger_of(tx, id, currency, chips, before)


@api.post("/{id}/name")
def name_player(office: TheOffice, id: Number, body: NameBody, seen: Seen = None) -> PlayerDetails:
    """A name for the office's own use. An empty one removes it."""
    with office.writing() as tx:
        player_admin.rename(tx, id, body.name, seen)
        return player_admin.find(tx, id)


@api.post("/{id}/block")
def block_player(
    office: TheOffice, id: Number, body: BlockBody, seen: Seen = None
) -> PlayerDetails:
    """A blocked player can finish an open round, but cannot start one or deposit."""
    with office.writing() as tx:
        player_admin.set_blocked(tx, id, body.blocked, body.reason, seen)
        return player_admin.find(tx, id)


@api.post("/{id}/adjustments", response_model=PlayerDetails)
def adjust_balance(
    office: TheOffice, id: Number, body: AdjustmentBody, key: Key = None, seen: Seen = None
) -> Response:
    """Adds to a balance or takes from it."""

    def work(tx: Transaction) -> bytes:
        player_admin.adjust(tx, id, body.currency, body.amount, body.reason, seen)
        return _FILE.dump_json(player_admin.find(tx, id))

    return as_json(office.once(body.attempt(key, f"players/{id}/adjustments"), work))
