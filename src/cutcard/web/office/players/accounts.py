"""Players: search, ledgers, blocking, adjustments and recovery codes."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import Response
from pydantic import Field

from cutcard.house.auth.tokens import new_token
from cutcard.house.office import audit_log
from cutcard.house.office.players import grants, player_admin
from cutcard.house.office.players.player_admin import LedgerLine, PlayerDetails
from cutcard.house.office.transaction import Transaction
from cutcard.house.players import player_store, recovery
from cutcard.house.storage.paging import Page
from cutcard.house.tables.idempotency import Attempt
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.rules.money import FUN
from cutcard.web.api.bodies import Body, Key, Line, Number, Word, as_json
from cutcard.web.office.access.guards import Office, StampedOffice, Token
from cutcard.web.office.forms import ChosenSite
from cutcard.web.office.page_request import Done, PageRequest, ThePage
from cutcard.web.office.section import Section

section = Section("/players")


@section.page("")
def players_page(
    page: PageRequest,
    q: Line = "",
    site: ChosenSite = None,
    holding: Word = "",
    before: Number | None = None,
) -> Response:
    return page.render("players.html", players=search_players(page.tx, q, site, holding, before))


@section.page("/{id}")
def player_page(
    page: PageRequest, id: Number, chips: bool = False, before: Number | None = None
) -> Response:
    tx, player = page.tx, player_admin.find(page.tx, id)
    currency = page.typed.text("currency") or player_admin.last_currency(tx, id)
    login = player_store.login_of(tx.db, id)
    return page.render(
        "player.html",
        player=player,
        currencies=tx.catalogue.currencies_for(tx.db, player),
        currency=tx.currency(currency.upper()),
        of_chips=chips,
        code_made_at=login and login.recovery_made_at,
        ledger=player_admin.ledger_of(tx, id, currency, chips, before),
        grants=grants.search(tx, id),
        history=audit_log.read(tx.db, subject=f"players/{id}"),
    )


@section.form("/{id}/name", again=player_page)
def name_form(page: PageRequest, id: Number) -> Done:
    player_admin.rename(page.tx, id, page.typed.text("name"))
    return _done(page, id, "Name saved.")


@section.form("/{id}/block", again=player_page)
def block_form(page: PageRequest, id: Number) -> Done:
    blocked = page.typed.text("blocked") != "false"
    news = "Blocked. They can still finish an open round." if blocked else "Unblocked."
    if not player_admin.set_blocked(page.tx, id, blocked, page.typed.text("reason")):
        news = f"They were already {'blocked' if blocked else 'unblocked'}, so nothing changed."
    return _done(page, id, news)


@section.form("/{id}/adjustments", again=player_page)
def adjust_form(page: PageRequest, id: Number) -> Done:
    typed, currency = page.typed, page.tx.currency(page.typed.text("currency"))
    amount, taking = typed.amount("amount", currency), typed.text("direction") == "take"
    typed.check()
    change = -amount if taking else amount
    player_admin.adjust(page.tx, id, currency.code, change, typed.text("reason"))
    return _done(page, id, f"{'Took' if taking else 'Added'} {currency.write(amount)}.")


def _done(page: PageRequest, id: int, news: str) -> Done:
    currency = page.typed.text("currency")  # Each form has it, so that the page stays in it.
    return Done(news, f"/office/players/{id}?currency={quote(currency)}")


@section.pages.post("/{id}/recovery-code")
def recovery_code_form(page: ThePage, token: Token, id: Number) -> Response:
    try:
        new = _new_code(page, token, page.attempt, id, page.typed.text("reason"))
    except CutcardError as error:
        return page.fail(error).show(player_page, id=id)
    return page.render("recovery_code.html", new=new)


@dataclass(frozen=True, slots=True)
class NewCode:
    player: int
    account_name: str | None
    recovery_code: str


def _new_code(office: Office, token: str, attempt: Attempt, id: int, reason: str) -> NewCode:
    """It is kept out of the answer that is stored for a repeat, which works it out again."""
    code = recovery.code_for(token, f"{id} {attempt.key or new_token()}")
    office.once(attempt, lambda tx: player_admin.reset_recovery_code(tx, id, code, reason))
    with office.reading() as tx:
        login = player_store.login_of(tx.db, id)
    if not recovery.matches(login, code):
        sentence = "this was done already, and its code cannot be shown again; make a new one"
        raise Refusal("answer-expired", sentence)
    return NewCode(id, login.name, code)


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


class ResetBody(Body):
    reason: Line


@section.json("GET", "")
def search_players(
    tx: Transaction,
    q: Line = "",
    site: Number | None = None,
    holding: Word = "",
    before: Number | None = None,
) -> Page[PlayerDetails]:
    """The latest first. `q` is a number, part of a name, a site's id for them, or a round's id.

    `holding` is a currency in which they have money.
    """
    return player_admin.search(tx, q, site, holding, before)


@section.json("GET", "/{id}")
def get_player(tx: Transaction, id: Number) -> PlayerDetails:
    """One player, with their balances."""
    return player_admin.find(tx, id)


@section.json("GET", "/{id}/ledger")
def get_ledger(
    tx: Transaction,
    id: Number,
    currency: str = FUN.code,
    chips: bool = False,
    before: Number | None = None,
) -> Page[LedgerLine]:
    """A wallet's transfers or, with `chips`, those of the player's Golden Chips."""
    return player_admin.ledger_of(tx, id, currency, chips, before)


@section.json("POST", "/{id}/name")
def name_player(tx: Transaction, id: Number, body: NameBody) -> PlayerDetails:
    """A name for the office's own use. An empty one removes it."""
    player_admin.rename(tx, id, body.name)
    return player_admin.find(tx, id)


@section.json("POST", "/{id}/block")
def block_player(tx: Transaction, id: Number, body: BlockBody) -> PlayerDetails:
    """A blocked player can finish an open round, but cannot start one or deposit."""
    player_admin.set_blocked(tx, id, body.blocked, body.reason)
    return player_admin.find(tx, id)


@section.api.post("/{id}/adjustments", response_model=PlayerDetails)
def adjust_balance(
    office: StampedOffice, id: Number, body: AdjustmentBody, key: Key = None
) -> Response:
    """Adds to a balance or takes from it."""

    def work(tx: Transaction) -> PlayerDetails:
        player_admin.adjust(tx, id, body.currency, body.amount, body.reason)
        return player_admin.find(tx, id)

    return as_json(
        office.once(office.attempt_at(body.as_request(f"players/{id}/adjustments"), key), work)
    )


@section.api.post("/{id}/recovery-code")
def reset_recovery_code(
    office: StampedOffice, token: Token, id: Number, body: ResetBody, key: Key = None
) -> NewCode:
    """Replaces the player's recovery code. The new one cannot be looked up later."""
    attempt = office.attempt_at(body.as_request(f"players/{id}/recovery-code"), key)
    return _new_code(office, token, attempt, id, body.reason)
