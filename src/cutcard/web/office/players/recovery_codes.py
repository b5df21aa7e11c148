"""A new recovery code for a player who has lost their password. It is in the answer alone."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from cutcard.house.auth.tokens import new_token
from cutcard.house.office.players import player_admin
from cutcard.house.office.transaction import Transaction
from cutcard.house.players import recovery
from cutcard.house.tables.idempotency import Attempt
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.web.api.bodies import Body, Key, Line, Number, Seen
from cutcard.web.office.access.guards import Office, TheOffice, Token
from cutcard.web.office.page_request import TheVisit
from cutcard.web.office.players.accounts import player_page

pages, api = (APIRouter(prefix="/players/{id}/recovery-code") for _ in range(2))


class ResetBody(Body):
    reason: Line


@dataclass(frozen=True, slots=True)
class NewCode:
    player: int
    account_name: str | None
    recovery_code: str


@pages.post("")
def reset_form(visit: TheVisit, token: Token, id: Number) -> Response:
    try:
        new = _reset(visit, token, visit.attempt, id, visit.typed.text("reason"), visit.seen)
    except CutcardError as error:
        return player_page(visit.failed(error), id, visit.typed.text("currency"))
    return visit.page("recovery_code.html", new=new)


@api.post("")
def reset_recovery_code(
    office: TheOffice, token: Token, id: Number, body: ResetBody, key: Key = None, seen: Seen = None
) -> NewCode:
    """Replaces the player's recovery code. The new one cannot be looked up later."""
    attempt = body.attempt(key, f"players/{id}/recovery-code")
    return _reset(office, token, attempt, id, body.reason, seen)


def _reset(
    office: Office, token: str, attempt: Attempt, id: int, reason: str, seen: str | None
) -> NewCode:
    entropy = recovery.entropy_of(token, f"{id} {attempt.key or new_token()}")

    def work(tx: Transaction) -> bytes:
        player_admin.reset_recovery_code(tx, id, entropy, reason, seen)
        return b""

    office.once(attempt, work)
    with office.reading() as tx:
        if not recovery.is_current(tx.db, id, code := recovery.code_of(entropy)):
            sentence = "this was done already, and its code cannot be shown again; make a new one"
            raise Refusal("answer-expired", sentence)
        return NewCode(id, player_admin.find(tx, id).account_name, code)
