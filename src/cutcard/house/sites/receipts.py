"""A site's request that is sent twice under one key is carried out once."""

from collections.abc import Callable
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, select, update

from cutcard.house.sites.site_store import Site
from cutcard.house.storage.backends import insert_into
from cutcard.house.storage.schema import site_receipts
from cutcard.house.tables.idempotency import check_in_time, key_reused


class SiteAttempt(NamedTuple):
    site: Site
    key: str
    request: str  # What was asked, however its JSON was laid out.
    expires_at: datetime | None = None


def once(db: Connection, attempt: SiteAttempt, work: Callable[[], object]) -> bytes:
    """What `work` returns, as JSON. A refusal takes the receipt back with the transaction."""
    place = {"site_id": attempt.site.id, "key_hash": _hash(attempt.key)}
    # The key is claimed first: a copy that names another player holds none of our locks.
    claim = insert_into(db, site_receipts).values(**place, request_hash=_hash(attempt.request))
    if db.scalar(claim.on_conflict_do_nothing().returning(site_receipts.c.site_id)):
        check_in_time(attempt.expires_at)
        answer = to_json(work())
        db.execute(update(site_receipts).filter_by(**place).values(answer=answer))
        return answer
    earlier = db.execute(select(site_receipts).filter_by(**place)).one()
    if earlier.request_hash != _hash(attempt.request):
        raise key_reused()
    return bytes(earlier.answer)


def _hash(text: str) -> bytes:
    return sha256(text.encode()).digest()[:16]
