"""A site's finished rounds, transfers and adjustments, numbered from 1 with no gaps.

A row's id will not do for its number. On PostgreSQL a lower id can commit after a higher one has
been read, and a reader would never come back for it. So a row is numbered when a reader first finds
it committed, and players never queue on a counter.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from cutcard.engine.events import Staked
from cutcard.house.sites.feed_store import EntryKind
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import players, site_feed
from cutcard.house.tables.round_store import played, stored_round
from cutcard.rules.errors import Refusal


@dataclass(frozen=True)
class FinishedRound:
    id: str
    game: str
    staked: int  # In cash.
    returned: int
    golden_chip: int  # The value of one that was staked, or 0.
    voided: bool


@dataclass(frozen=True)
class Entry:
    number: int
    kind: EntryKind
    at: datetime
    player: str
    currency: str
    amount: int  # What the balance gained by it.
    key: str | None  # A transfer's Idempotency-Key.
    round: FinishedRound | None


@dataclass(frozen=True)
class Feed:
    entries: list[Entry]
    next: int  # Ask again with this as `after`, now or at any later time.
    more: bool  # Whether there is more already.


def page(database: Database, site_id: int, after: int, count: int) -> Feed:
    wanted = after + count + 1  # One too many tells that there are more.
    with database.reading() as db:
        if after > (last := _last_number(db, site_id)):
            sentence = f"this feed has given out no number above {last}, so none follows {after}"
            raise Refusal("no-such-entry", sentence)
        has_new = last < wanted and bool(_unnumbered(db, site_id, 1))
    if has_new:
        with database.writing(queue=f"feed of site {site_id}") as db:
            _number_up_to(db, site_id, wanted)
    with database.reading() as db:
        number = site_feed.c.number
        query = select(site_feed, players.c.site_player).join(players)
        query = query.where(site_feed.c.site_id == site_id, number > after, number <= wanted)
        rows = db.execute(query.order_by(number)).all()
        ids = [row.reference for row in rows if row.kind == EntryKind.ROUND]
        rounds = {row.id: row for row in db.execute(select(played).where(played.c.id.in_(ids)))}
    entries = [_entry(row, rounds) for row in rows[:count]]
    return Feed(entries, after + len(entries), more=len(rows) > count)


def _last_number(db: Connection, site_id: int) -> int:
    last = select(func.max(site_feed.c.number)).filter_by(site_id=site_id)
    return db.scalar(last.where(site_feed.c.number.is_not(None))) or 0


def _unnumbered(db: Connection, site_id: int, most: int) -> list[int]:
    """By id, which keeps each player's in the order that they happened."""
    site, id = site_feed.c["site_id", "id"]
    # Given an equality, PostgreSQL may walk every site's rows by id in place of this site's index.
    waiting = select(id).filter_by(number=None).where(site.between(site_id, site_id))
    return list(db.scalars(waiting.order_by(site, id).limit(most)))


def _number_up_to(db: Connection, site_id: int, wanted: int) -> None:
    last = _last_number(db, site_id)
    ids = _unnumbered(db, site_id, max(wanted - last, 0))
    if numbers := [{"row": id, "number": number} for number, id in enumerate(ids, last + 1)]:
        db.execute(update(site_feed).filter_by(id=bindparam("row")), numbers)


def _entry(row: Any, rounds: dict[str, Any]) -> Entry:
    kind = EntryKind(row.kind)
    return Entry(
        number=row.number,
        kind=kind,
        at=row.created_at,
        player=row.site_player,
        currency=row.currency,
        amount=row.amount_minor,
        key=row.reference if kind is EntryKind.TRANSFER else None,
        round=_round(rounds[row.reference]) if kind is EntryKind.ROUND else None,
    )


def _round(row: Any) -> FinishedRound:
    stored = stored_round(row)
    view = stored.view
    chip = sum(event.golden_chip or 0 for event in view.events if isinstance(event, Staked))
    return FinishedRound(stored.id, stored.game_id, view.staked, view.returned, chip, stored.voided)
