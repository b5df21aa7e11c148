"""Notes each thing that changes the balance of a site's player, in the transaction that does it."""

from enum import StrEnum

from sqlalchemy import Connection, insert

from cutcard.house.money.ledger import Wallet
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, site_feed

_APPEND = Prepared(insert(site_feed))


class EntryKind(StrEnum):
    ROUND = "round"
    TRANSFER = "transfer"
    ADJUSTMENT = "adjustment"  # By an admin, in the office.


def append(
    db: Connection,
    site_id: int,
    wallet: Wallet,
    kind: EntryKind,
    amount_minor: int,
    reference: str | None = None,
) -> None:
    whose = {"site_id": site_id, "player_id": wallet.player_id, "currency": wallet.currency}
    what = {"kind": kind.value, "amount_minor": amount_minor, "reference": reference}
    _APPEND.run(db, **whose, **what, created_at=now())
