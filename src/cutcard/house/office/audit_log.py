"""Who changed what, when, from what to what. The database refuses to alter a line of it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Text, func, insert, literal, or_, select

from cutcard.house.office.audit_search import sought, words_of
from cutcard.house.sites import site_store
from cutcard.house.storage.paging import Page, one_page, page_of
from cutcard.house.storage.schema import audit_log, audit_words, currencies, players
from cutcard.rules.money import Currency

# No operator's name has a space in it, so nobody can pass for these.
AT_START = "the server"
COMMAND_LINE = "the command line"

_INDEXED_AT_A_TIME = 5000


@dataclass(frozen=True, slots=True)
class Change:
    what: str
    before: str | None
    after: str | None


@dataclass(frozen=True, slots=True)
class AuditEntry:
    id: int
    at: datetime
    who: str
    action: str
    subject: str  # Such as `games/quantum` or `players/17`.
    changes: list[Change]
    reason: str | None


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[Change]:
    changes = (Change(what, before.get(what), after.get(what)) for what in {**after, **before})
    return [change for change in changes if change.before != change.after]


def switched(before: object, wanted: Mapping[str, bool]) -> list[Change]:
    """Of the switches that are not yet as wanted."""
    return [
        Change(name.capitalize(), *(("off", "on") if on else ("on", "off")))
        for name, on in wanted.items()
        if on != getattr(before, name)
    ]


def record(
    db: Connection, who: str, action: str, subject: str, *changes: Change, reason: str | None = None
) -> None:
    line = {"who": who, "action": action, "subject": subject, "reason": reason}
    new = insert(audit_log).values(**line, changes=[asdict(change) for change in changes])
    _index(db, db.execute(new.returning(audit_log)).all())


def index_the_rest(db: Connection) -> None:
    """Makes every line searchable. The words are derived, so emptying their table renews them."""
    is_indexed = select(audit_words).filter_by(id=audit_log.c.id).exists()
    rest = select(audit_log).where(~is_indexed).order_by(audit_log.c.id).limit(_INDEXED_AT_A_TIME)
    done = 0
    while lines := db.execute(rest.where(audit_log.c.id > done)).all():
        _index(db, lines)
        done = lines[-1].id


def read(
    db: Connection,
    *,
    subject: str = "",
    words: str = "",
    site: int | None = None,
    before: int | None = None,
) -> Page[AuditEntry]:
    """A `site` has the lines about itself, and those about its players."""
    query = select(audit_log).filter_by(subject=subject) if subject else select(audit_log)
    key = audit_log.c.id
    if site is not None:
        itself = select(literal(f"sites/{site_store.find(db, site).id}"))
        theirs = select("players/" + players.c.id.cast(Text)).filter_by(site_id=site)
        query = query.where(audit_log.c.subject.in_(itself.union_all(theirs)))
    if words.strip():
        key, text = audit_words.c["id", "words"]
        query = query.join(audit_words, key == audit_log.c.id)
        opened = [
            Currency(row.code, row.decimals, row.name) for row in db.execute(select(currencies))
        ]
        for ways in sought(words, opened):
            query = query.where(or_(*(text.contains(way, autoescape=True) for way in ways)))
    return page_of(db.execute(one_page(query, key, before)).all(), _entry)


def latest(db: Connection, subject: str) -> dict[str, int]:
    """The number of the last line of each action."""
    lines = select(audit_log.c.action, func.max(audit_log.c.id)).filter_by(subject=subject)
    return dict(db.execute(lines.group_by(audit_log.c.action)).all())


def _index(db: Connection, lines: Sequence[Any]) -> None:
    db.execute(insert(audit_words), [{"id": line.id, "words": words_of(line)} for line in lines])


def _entry(row: Any) -> AuditEntry:
    changes = [Change(**change) for change in row.changes]
    return AuditEntry(row.id, row.created_at, row.who, row.action, row.subject, changes, row.reason)
