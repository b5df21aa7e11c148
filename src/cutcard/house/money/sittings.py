"""What a player's present sitting has come to, kept as a running total, and their reminder."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, select, text, update

from cutcard.house.money.ledger import Wallet
from cutcard.house.stamps import check_stamp, stamp_of
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, players, sittings
from cutcard.house.tables.round_store import played

BREAK = timedelta(minutes=30)  # So long without finishing a round ends a sitting.

_ADD = Prepared(
    text("""
        INSERT INTO sittings AS so_far (player_id, currency, began_at, last_at, rounds, net_minor)
        VALUES (:player_id, :currency, :began, :last, 1, :net)
        ON CONFLICT (player_id, currency) DO UPDATE SET
            began_at = CASE WHEN so_far.last_at > :since
                THEN so_far.began_at ELSE excluded.began_at END,
            rounds = 1 + CASE WHEN so_far.last_at > :since THEN so_far.rounds ELSE 0 END,
            net_minor = :net + CASE WHEN so_far.last_at > :since THEN so_far.net_minor ELSE 0 END,
            last_at = excluded.last_at
    """).bindparams(
        *(bindparam(name, type_=sittings.c.last_at.type) for name in ("since", "began", "last")),
        bindparam("net", type_=sittings.c.net_minor.type),
    )
)


@dataclass(frozen=True)
class Reminder:
    minutes: int | None
    stamp: str


@dataclass(frozen=True)
class Sitting:
    currency: str
    seconds: int | None  # Since its first deal; None until then.
    rounds: int
    net: int
    ends_in_s: int | None  # Unless another round is finished by then.
    reminder_minutes: int | None
    stamp: str  # The reminder's.


def record(db: Connection, wallet: Wallet, dealt_at: datetime, net_minor: int) -> None:
    """Once for a round, in the transaction that ends it. It reads nothing, so waits for nothing."""
    present = now()
    since = present - BREAK
    # A round left open for longer than a break does not date the sitting back to its deal.
    times = {"began": dealt_at if dealt_at > since else present, "last": present}
    key = {"player_id": wallet.player_id, "currency": wallet.currency}
    _ADD.run(db, **key, **times, net=net_minor, since=since)


def find(db: Connection, player_id: int, currency: str) -> Sitting:
    """Of finished rounds only, so that a stake on the table is not yet a loss."""
    present, key = now(), {"player_id": player_id, "currency": currency}
    totals = select(*sittings.c["began_at", "last_at", "rounds", "net_minor"]).filter_by(**key)
    if row := db.execute(totals.where(sittings.c.last_at > present - BREAK)).one_or_none():
        began, last, count, net = row
    else:
        deals = select(played.c.created_at).filter_by(**key, finished_at=None)
        began = last = min((at for at in db.scalars(deals) if at > present - BREAK), default=None)
        count = net = 0
    reminder = _reminder(db, player_id)
    return Sitting(
        currency=currency,
        seconds=_seconds(present - began) if began else None,
        rounds=count,
        net=net,
        ends_in_s=_seconds(last + BREAK - present) if last else None,
        reminder_minutes=reminder.minutes,
        stamp=reminder.stamp,
    )


def set_reminder(db: Connection, player_id: int, minutes: int | None, seen: str | None) -> Reminder:
    if (before := _reminder(db, player_id)).minutes != minutes:
        check_stamp(seen, before.stamp, "your reminder")
        db.execute(update(players).filter_by(id=player_id).values(reminder_minutes=minutes))
    return _reminder(db, player_id)


def _reminder(db: Connection, player_id: int) -> Reminder:
    minutes = db.scalar(select(players.c.reminder_minutes).filter_by(id=player_id))
    return Reminder(minutes, stamp_of(minutes))


def _seconds(span: timedelta) -> int:
    return max(int(span.total_seconds()), 0)
