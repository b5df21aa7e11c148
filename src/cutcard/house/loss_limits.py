"""The most that a player will let themselves lose in a day, in one currency."""

from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select

from cutcard.house.history import cash_net
from cutcard.house.ledger import Wallet
from cutcard.house.prepared import Prepared, given
from cutcard.house.schema import loss_limits, now, rounds
from cutcard.rules.errors import Refusal

WINDOW = timedelta(hours=24)
COOLING_OFF = timedelta(hours=24)
MAX_LOSS_LIMIT_MINOR = 10**15  # A browser still counts this exactly.


@dataclass(frozen=True)
class LossLimit:
    currency: str
    amount: int | None = None
    lost: int = 0  # Stakes on the table included; less than 0 for a player who is ahead.
    left: int | None = None
    changes_at: datetime | None = None  # When a raise or a removal has cooled off.
    changes_to: int | None = None


@dataclass(frozen=True, slots=True)
class _Terms:
    amount_minor: int
    since: datetime
    changes_at: datetime | None = None
    next_amount_minor: int | None = None


_TERMS = select(*(loss_limits.c[field.name] for field in fields(_Terms)))
_FIND = Prepared(_TERMS.filter_by(**given("player_id", "currency")))


def find(db: Connection, player_id: int, currency: str) -> LossLimit:
    terms = _in_force(db, player_id, currency)
    if terms is None:
        return LossLimit(currency)
    counted = (
        rounds.c.finished_at >= max(terms.since, now() - WINDOW),
        rounds.c.finished_at.is_(None),
    )
    lost = -sum(cash_net(db, player_id, currency, which) for which in counted)
    left = max(terms.amount_minor - lost, 0)
    return LossLimit(
        currency, terms.amount_minor, lost, left, terms.changes_at, terms.next_amount_minor
    )


def change(db: Connection, player_id: int, currency: str, amount_minor: int | None) -> None:
    """Tighter at once; looser after cooling off, unless no round has been played under it yet."""
    key = {"player_id": player_id, "currency": currency}
    terms = _in_force(db, player_id, currency)
    if terms is None or not _played_since(db, key, terms.since):
        terms = _Terms(amount_minor, now()) if amount_minor else None
    elif amount_minor and amount_minor <= terms.amount_minor:
        terms = _Terms(amount_minor, terms.since)
    elif not (terms.changes_at and terms.next_amount_minor == amount_minor):
        terms = replace(terms, changes_at=now() + COOLING_OFF, next_amount_minor=amount_minor)
    db.execute(delete(loss_limits).filter_by(**key))
    if terms:
        db.execute(insert(loss_limits), key | asdict(terms))


def check_stake(db: Connection, wallet: Wallet, stake_minor: int) -> None:
    """Only a stake is ever refused, so an open round can always be played out."""
    if not stake_minor:
        return
    limit = find(db, wallet.player_id, wallet.currency)
    if limit.amount is None or limit.left is None or stake_minor <= limit.left:
        return
    sentence = "you have reached your loss limit of {limit}"
    if limit.left:
        sentence = "your loss limit of {limit} leaves {left} to stake, and this bet is {needed}"
    raise Refusal("loss-limit", sentence, limit=limit.amount, left=limit.left, needed=stake_minor)


def _in_force(db: Connection, player_id: int, currency: str) -> _Terms | None:
    row = _FIND.first(db, player_id=player_id, currency=currency)
    if row is None:
        return None
    terms = _Terms(*row)
    if terms.changes_at is None or terms.changes_at > now():
        return terms
    return _Terms(terms.next_amount_minor, terms.since) if terms.next_amount_minor else None


def _played_since(db: Connection, key: dict[str, object], since: datetime) -> bool:
    finished_at = rounds.c.finished_at
    counted = (
        select(rounds.c.id).filter_by(**key).where(finished_at.is_(None) | (finished_at >= since))
    )
    return db.scalar(counted.limit(1)) is not None
