"""A request sent twice under one key is carried out once, and answered the same both times."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, and_, bindparam, insert, select, text, tuple_, update

from cutcard.house.auth.tokens import hashed
from cutcard.house.players.player_store import PUBLIC, Player, player_of
from cutcard.house.storage.prepared import LookUp, Prepared, given
from cutcard.house.storage.schema import ANSWER_IS_KEPT, answers, now, players, tokens
from cutcard.rules.errors import Refusal

_FORGOTTEN_AT_A_TIME = 200
_ITS_ANSWER = and_(
    answers.c.player_id == players.c.id, answers.c.idempotency_key == bindparam("key")
)
_LOOK_UP = Prepared(
    PUBLIC.add_columns(
        answers.c.request_sha256,
        answers.c.answer_zlib,
        select(tokens.c.player_id).filter_by(**given("sha256")).label("token_holder"),
    )
    .outerjoin(answers, _ITS_ANSWER)
    .where(players.c.id == bindparam("player_id"))
)
_ADD = Prepared(insert(answers))


@dataclass(frozen=True, slots=True)
class Attempt:
    key: str | None
    request: str  # What was asked, in a form that is the same whenever the meaning is.
    token: str | None = field(default=None, repr=False)  # If it has yet to be checked.
    expires_at: datetime | None = None

    def check_in_time(self) -> None:
        if self.expires_at and now() >= self.expires_at:
            raise Refusal("request-expired", "this request came too late, and was not carried out")

    def made_before(self, player_id: int) -> LookUp:
        """With the player, and whose the token is."""
        token_sha256 = hashed(self.token) if self.token else None
        return _LOOK_UP.look_up(player_id=player_id, key=self.key, sha256=token_sha256)


class SignedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("not-signed-in", "this token has been signed out; sign in again")


def once(
    db: Connection, player_id: int, attempt: Attempt, work: Callable[[Player], bytes]
) -> bytes:
    """The answer is stored in the transaction of the work, so a refusal leaves no trace."""
    known = attempt.made_before(player_id).row(db)
    if attempt.token and known.token_holder != player_id:
        raise SignedOut
    request_sha256 = hashlib.sha256(attempt.request.encode()).digest()
    if known.request_sha256:
        if known.request_sha256 != request_sha256:
            raise Refusal("key-reused", "this Idempotency-Key was used for a different request")
        if not known.answer_zlib:
            raise Refusal("answer-expired", "this was carried out long ago; its answer is not kept")
        return zlib.decompress(known.answer_zlib)
    # Here, with the player's other writes held off: once one copy is told that it is too late,
    # no other can still be carried out.
    attempt.check_in_time()
    answer = work(player_of(known))
    if attempt.key is not None:
        stored = {"request_sha256": request_sha256, "answer_zlib": _compressed(answer)}
        _ADD.run(db, player_id=player_id, idempotency_key=attempt.key, **stored, created_at=now())
    return answer


def _compressed(answer: bytes) -> bytes:
    # An answer is a few kilobytes, and clearing zlib's usual tables takes longer than packing it.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(answer) + packer.flush()


def forget_some(db: Connection, moment: datetime) -> bool:
    """Of the answers from before it. Their keys stay, so that no repeat ever counts twice.

    Returns whether there may be more.
    """
    key, made_at = answers.c["player_id", "idempotency_key"], answers.c.created_at
    old = select(*key).where(text(ANSWER_IS_KEPT), made_at < moment).order_by(made_at)
    these = tuple_(*key).in_(old.limit(_FORGOTTEN_AT_A_TIME))
    forgotten = db.execute(update(answers).where(these).values(answer_zlib=b""))
    return forgotten.rowcount == _FORGOTTEN_AT_A_TIME
