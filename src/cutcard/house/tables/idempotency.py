"""A request sent twice under one key is carried out once, and answered the same both times.

The answer itself is not kept. A receipt holds what the stored round does not, such as the balance
at the time, and `play` builds the answer again from the two.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, insert, select

from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, players, receipts, tokens
from cutcard.house.tables.round_store import ID_BYTES
from cutcard.rules.errors import Refusal

_KEY_BYTES, _REQUEST_BYTES = 16, 8  # Of their hashes. Only one player's are ever compared.

LOOK_UP = Prepared(
    select(
        receipts,
        select(tokens.c.player_id).filter_by(sha256=bindparam("token_hash")).label("token_holder"),
    )
    .select_from(players)
    .outerjoin(
        receipts,
        and_(receipts.c.player_id == players.c.id, receipts.c.key_hash == bindparam("key")),
    )
    .where(players.c.id == bindparam("player"))
)
_ADD = Prepared(insert(receipts))


@dataclass(frozen=True, slots=True)
class Attempt:
    """One copy of a player's request."""

    player_id: int
    key: str | None = None
    request: str = ""  # What was asked, in a form that is the same whenever the meaning is.
    token_hash: bytes | None = field(default=None, repr=False)  # If it has yet to be checked.
    expires_at: datetime | None = None


class Receipt(NamedTuple):
    balance_minor: int
    next_commitment: str
    round_ids: list[str]  # The round or, for a deposit, those that were open.
    step: int = 0
    shoe_retired: bool = False


class UnknownToken(Exception):
    """The attempt's token is not its player's any more."""


def earlier_receipt(db: Connection, attempt: Attempt) -> Receipt | None:
    """None if the request is new, and may be carried out."""
    if not (row := _earlier(db, attempt)):
        return None
    ids = row.round_ids.hex(" ", ID_BYTES).split()
    return Receipt(row.balance_minor, row.next_commitment.hex(), ids, row.step, row.shoe_retired)


def keep(db: Connection, attempt: Attempt, receipt: Receipt) -> None:
    """In the transaction of the work, so a refusal leaves no trace."""
    _keep(
        db,
        attempt,
        balance_minor=receipt.balance_minor,
        next_commitment=bytes.fromhex(receipt.next_commitment),
        round_ids=bytes.fromhex("".join(receipt.round_ids)),
        step=receipt.step,
        shoe_retired=receipt.shoe_retired,
    )


def once(db: Connection, attempt: Attempt, work: Callable[[], bytes]) -> bytes:
    """For a change whose answer no round holds. That is kept whole."""
    if row := _earlier(db, attempt):
        return bytes(row.answer)
    _keep(db, attempt, answer=(answer := work()))
    return answer


def forget(db: Connection, player_id: int, round_ids: Iterable[str]) -> None:
    """The receipts that name these rounds, as they are cleared from the lab."""
    named = receipts.c.round_ids.in_([bytes.fromhex(id) for id in round_ids])
    db.execute(delete(receipts).filter_by(player_id=player_id).where(named))


def check_in_time(expires_at: datetime | None) -> None:
    """With the player's other writes held off: once one copy is too late, so are all the rest."""
    if expires_at and now() >= expires_at:
        raise Refusal("request-expired", "this request came too late, and was not carried out")


def key_reused() -> Refusal:
    return Refusal("key-reused", "this Idempotency-Key was used for a different request")


def answer_lost() -> Refusal:
    sentence = "an older cutcard carried this out, and its answer cannot be given again"
    return Refusal("answer-expired", sentence)


def terms_of(attempt: Attempt) -> dict[str, object]:
    """The values of `LOOK_UP`."""
    key = _hash(attempt.key or "", _KEY_BYTES)
    return {"player": attempt.player_id, "key": key, "token_hash": attempt.token_hash}


def _earlier(db: Connection, attempt: Attempt) -> Any:
    row = LOOK_UP.first(db, **terms_of(attempt))
    if attempt.token_hash and row.token_holder != attempt.player_id:
        raise UnknownToken
    if row.request_hash is None:
        check_in_time(attempt.expires_at)
        return None
    if row.request_hash != _hash(attempt.request, _REQUEST_BYTES):
        raise key_reused()
    if row.balance_minor is None and row.answer is None:
        raise answer_lost()
    return row


def _keep(db: Connection, attempt: Attempt, **kept: object) -> None:
    if attempt.key:
        key, request = _hash(attempt.key, _KEY_BYTES), _hash(attempt.request, _REQUEST_BYTES)
        _ADD.run(db, player_id=attempt.player_id, key_hash=key, request_hash=request, **kept)


def _hash(text: str, size: int) -> bytes:
    return sha256(text.encode()).digest()[:size]
