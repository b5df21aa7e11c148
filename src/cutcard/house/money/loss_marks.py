"""The most that a player has lost over any period that ends now and began within 24 hours.

Their loss is a running total, so that is the total less its lowest point in those hours. A losing
round leaves a mark of where the total stood before it, and a win removes the marks that it gets
back to. The marks that remain rise with time, and the oldest one within the 24 hours is the lowest.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select

from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import loss_marks, now

WINDOW = timedelta(hours=24)
_SWEPT_AT_A_TIME = 4  # More than a round adds, so they cannot pile up.

_total, _at = loss_marks.c.total_minor, loss_marks.c.made_at
_OWN = given("player_id", "currency")
_BY_AGE = select(_total).filter_by(**_OWN).order_by(_at, _total)
_LOWEST = Prepared(_BY_AGE.where(_at > bindparam("start")).limit(1))
_LAST_BELOW = Prepared(
    select(_at)
    .filter_by(**_OWN)
    .where(_total < bindparam("total"))
    .order_by(_total.desc())
    .limit(1)
)
_ADD = Prepared(insert(loss_marks))
_REMOVE = delete(loss_marks).filter_by(**_OWN)
_WON_BACK = Prepared(_REMOVE.where(_total >= bindparam("total")))
_SWEEP = Prepared(
    _REMOVE.where(
        _total.in_(_BY_AGE.where(_at <= bindparam("start")).limit(_SWEPT_AT_A_TIME).correlate(None))
    )
)

Key = dict[str, object]  # A player's id and a currency.


def move(db: Connection, key: Key, before: int, after: int) -> None:
    """A round has taken the running total from one to the other."""
    if after < before:
        _WON_BACK.run(db, **key, total=after)
        return
    present, last = now(), _LAST_BELOW.first(db, **key, total=before)
    # The order must hold even if the clock is put back, or another server's is ahead.
    made_at = max(present, last.made_at) if last else present
    _ADD.run(db, **key, total_minor=before, made_at=made_at)
    _SWEEP.run(db, **key, start=present - WINDOW)


def most_lost(db: Connection, key: Key, total: int) -> int:
    lowest = _LOWEST.first(db, **key, start=now() - WINDOW)
    return total - int(lowest.total_minor) if lowest else 0


def falls_to(db: Connection, key: Key, total: int, lost: int) -> datetime:
    """When `most_lost` will be no more than that, if nothing more is played."""
    last = _LAST_BELOW.first(db, **key, total=total - lost)
    return max(last.made_at + WINDOW, now()) if last else now()


def forget(db: Connection, key: Key) -> None:
    db.execute(delete(loss_marks).filter_by(**key))
