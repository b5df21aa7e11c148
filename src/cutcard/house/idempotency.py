"""A request sent twice under one key is carried out once, and answered the same both times."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, insert, select, text, tuple_, update

from cutcard.house.prepared import Prepared, given
from cutcard.house.schema import ANSWER_IS_KEPT, answers, now
from cutcard.rules.errors import Refusal

_FORGOTTEN_AT_A_TIME = 200
_FIND = Prepared(
    select(answers.c.request_sha256, answers.c.answer_zlib).filter_by(
        **given("player_id", "idempotency_key")
    )
)
_QUICKEST = 1
_ADD = Prepared(insert(answers))


@dataclass(frozen=True, slots=True)
class Attempt:
    key: str | None
    request: str  # What was asked, in a form that is the same whenever the meaning is.
    token: str | None = field(default=None, repr=False)  # If it has yet to be checked.


def once(db: Connection, player_id: int, attempt: Attempt, work: Callable[[], bytes]) -> bytes:
    """The answer is stored in the transaction of the work, so a refusal leaves no trace."""
    if attempt.key is None:
        return work()
    key = {"player_id": player_id, "idempotency_key": attempt.key}
    request_sha256 = hashlib.sha256(attempt.request.encode()).digest()
    if first := _FIND.first(db, **key):
        if first.request_sha256 != request_sha256:
            raise Refusal("key-reused", "this Idempotency-Key was used for a different request")
        if not first.answer_zlib:
            raise Refusal("answer-expired", "this was carried out long ago; its answer is not kept")
        return zlib.decompress(first.answer_zlib)
    answer = work()
    stored = {"request_sha256": request_sha256, "answer_zlib": zlib.compress(answer, _QUICKEST)}
    _ADD.run(db, **key, **stored, created_at=now())
    return answer


def forget_some(db: Connection, moment: datetime) -> bool:
    """Of the answers from before it. Their keys stay, so that no repeat ever counts twice.

    Returns whether there may be more.
    """
    key, made_at = answers.c["player_id", "idempotency_key"], answers.c.created_at
    old = select(*key).where(text(ANSWER_IS_KEPT), made_at < moment).order_by(made_at)
    these = tuple_(*key).in_(old.limit(_FORGOTTEN_AT_A_TIME))
    forgotten = db.execute(update(answers).where(these).values(answer_zlib=b""))
    return forgotten.rowcount == _FORGOTTEN_AT_A_TIME
