"""The most that a player will let themselves lose in any 24 hours, in one currency."""

from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from math import ceil

from sqlalchemy import Connection, bindparam, case, delete, func, insert, select, update

from cutcard.house.money import loss_marks
from cutcard.house.money.ledger import Kind, Wallet, is_of
from cutcard.house.money.loss_marks import Key
from cutcard.house.stamps import check_stamp, stamp_of
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import loss_limits, now, transfers
from cutcard.house.tables.round_store import played
from cutcard.rules.errors import Refusal

COOLING_OFF = timedelta(hours=24)
MAX_LOSS_LIMIT_MINOR = 10**15  # A browser still counts this exactly.


@dataclass(frozen=True)
class LossLimit:
    currency: str
    stamp: str
    amount: int | None = None
    lost: int = 0  # From the best point of the last 24 hours, with the stakes on the table.
    left: int | None = None
    resumes_at: datetime | None = None  # When a stake that does not fit now will.
    changes_at: datetime | None = None  # When a raise or a removal has cooled off.
    changes_to: int | None = None


@dataclass(frozen=True, slots=True)
class _Terms:
    amount_minor: int
    since: datetime
    total_minor: int = 0  # The running total that `loss_marks` measures from.
    changes_at: datetime | None = None
    next_amount_minor: int | None = None

    def holding(self, amount_minor: int) -> "_Terms":
        return _Terms(amount_minor, self.since, self.total_minor)


_OWN = given("player_id", "currency")
_FIND = Prepared(select(*(loss_limits.c[field.name] for field in fields(_Terms))).filter_by(**_OWN))
_CHANGE = Prepared(
    update(loss_limits).filter_by(player_id=bindparam("player"), currency=bindparam("code"))
)
_SIGNS = {Kind.STAKE.value: 1, Kind.RETURN.value: -1, Kind.CHIP_WIN.value: -1}
_OPEN_ROUNDS = Prepared(
    select(
        select(func.sum(case(_SIGNS, value=transfers.c.kind, else_=0) * transfers.c.amount_minor))
        .where(transfers.c.round_id == played.c.id, is_of(played.c.player_id))
        .label("out_minor")
    )
    .select_from(played)
    .filter_by(**_OWN, finished_at=None)
)


def find(db: Connection, player_id: int, currency: str, stake_minor: int = 1) -> LossLimit:
    key = _key(player_id, currency)
    terms = _in_force(db, key)
    if terms is None:
        return LossLimit(currency, _stamp(None))
    at_risk = _at_risk(db, key)
    lost = loss_marks.most_lost(db, key, terms.total_minor) + at_risk
    left = max(terms.amount_minor - lost, 0)
    return LossLimit(
        currency=currency,
        stamp=_stamp(terms),
        amount=terms.amount_minor,
        lost=lost,
        left=left,
        resumes_at=_fits_at(db, key, terms, at_risk + stake_minor) if stake_minor > left else None,
        changes_at=terms.changes_at,
        changes_to=terms.next_amount_minor,
    )


def change(
    db: Connection, player_id: int, currency: str, amount_minor: int | None, seen: str | None
) -> None:
    """Tighter at once; looser after cooling off, unless no round has been dealt under it yet."""
    key = _key(player_id, currency)
    before = after = _in_force(db, key)
    if before is None:
        after = _Terms(amount_minor, now()) if amount_minor else None
    elif (amount_minor and amount_minor <= before.amount_minor) or not _dealt_since(
        db, key, before.since
    ):
        after = before.holding(amount_minor) if amount_minor else None
    elif not (before.changes_at and before.next_amount_minor == amount_minor):
        after = replace(before, changes_at=now() + COOLING_OFF, next_amount_minor=amount_minor)
    if after == before:
        return  # So a repeat is no conflict.
    check_stamp(seen, _stamp(before), "your loss limit")
    db.execute(delete(loss_limits).filter_by(**key))
    if before is None or after is None:
        loss_marks.forget(db, key)
    if after:
        db.execute(insert(loss_limits), key | asdict(after))


def check_stake(db: Connection, wallet: Wallet, stake_minor: int) -> None:
    """Only a stake is ever refused, so an open round can always be played out."""
    if not stake_minor:
        return
    limit = find(db, wallet.player_id, wallet.currency, stake_minor)
    if limit.amount is None or limit.left is None or stake_minor <= limit.left:
        return
    sentence = "you have reached your loss limit of {limit}"
    if limit.left:
        sentence = "your loss limit of {limit} leaves {left} to stake, and this bet is {needed}"
    if limit.resumes_at:
        sentence += f". You can bet this much again in {_in_words(limit.resumes_at - now())}"
    elif stake_minor <= limit.amount:
        sentence += ". A stake on a table counts as lost until its round is over"
    raise Refusal("loss-limit", sentence, limit=limit.amount, left=limit.left, needed=stake_minor)


def record(db: Connection, wallet: Wallet, net_minor: int) -> None:
    """Once for a round, in the transaction that ends it."""
    key = _key(wallet.player_id, wallet.currency)
    if net_minor and (terms := _in_force(db, key)):
        total = terms.total_minor - net_minor
        loss_marks.move(db, key, terms.total_minor, total)
        _CHANGE.run(db, player=wallet.player_id, code=wallet.currency, total_minor=total)


def _key(player_id: int, currency: str) -> Key:
    return {"player_id": player_id, "currency": currency}


def _in_force(db: Connection, key: Key) -> _Terms | None:
    row = _FIND.first(db, **key)
    if row is None:
        return None
    terms = _Terms(*row)
    if terms.changes_at is None or terms.changes_at > now():
        return terms
    return terms.holding(terms.next_amount_minor) if terms.next_amount_minor else None


def _stamp(terms: _Terms | None) -> str:
    return stamp_of(terms and (terms.amount_minor, terms.changes_at, terms.next_amount_minor))


def _at_risk(db: Connection, key: Key) -> int:
    """The worst that the open rounds can come to. One's early win makes no room for another."""
    return sum(max(row.out_minor or 0, 0) for row in _OPEN_ROUNDS.run(db, **key))


def _fits_at(db: Connection, key: Key, terms: _Terms, needed: int) -> datetime | None:
    """None if waiting will not make that much room."""

    def under(amount: int) -> list[datetime]:
        room = amount - needed
        return [loss_marks.falls_to(db, key, terms.total_minor, room)] if room >= 0 else []

    moments = under(terms.amount_minor)
    if terms.changes_at:
        later = under(terms.next_amount_minor) if terms.next_amount_minor else [terms.changes_at]
        moments += [max(moment, terms.changes_at) for moment in later]
    return min(moments, default=None)


def _dealt_since(db: Connection, key: Key, since: datetime) -> bool:
    dealt = select(played.c.id).filter_by(**key).where(played.c.created_at >= since).limit(1)
    # Rounds are indexed by their end, which is no earlier than their deal.
    ends = played.c.finished_at.is_(None), played.c.finished_at >= since
    return any(db.scalar(dealt.where(end)) for end in ends)


def _in_words(wait: timedelta) -> str:
    hours, minutes = divmod(max(ceil(wait.total_seconds() / 60), 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
