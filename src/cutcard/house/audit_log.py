"""Who changed what, when, from what to what. The database refuses to alter a line of it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, insert, or_, select

from cutcard.house.paging import Page, one_page, page_of
from cutcard.house.schema import audit_log
from cutcard.house.searching import holds

# No operator's name has a space in it, so nobody can pass for these.
AT_START = "the server"
COMMAND_LINE = "the command line"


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


def record(
    db: Connection, who: str, action: str, subject: str, *changes: Change, reason: str | None = None
) -> None:
    line = {"who": who, "action": action, "subject": subject, "reason": reason}
    db.execute(insert(audit_log).values(**line, changes=[asdict(change) for change in changes]))


def read(
    db: Connection, *, subject: str = "", words: str = "", before: int | None = None
) -> Page[AuditEntry]:
    query = select(audit_log).filter_by(subject=subject) if subject else select(audit_log)
    columns = audit_log.c.who, audit_log.c.action, audit_log.c.subject, audit_log.c.reason
    for word in words.split():
        query = query.where(or_(*(holds(column, word) for column in columns)))
    return page_of(db.execute(one_page(query, audit_log.c.id, before)).all(), _entry)


def latest(db: Connection, subject: str) -> dict[str, int]:
    """The number of the last line of each action."""
    lines = select(audit_log.c.action, func.max(audit_log.c.id)).filter_by(subject=subject)
    return dict(db.execute(lines.group_by(audit_log.c.action)).all())


def _entry(row: Any) -> AuditEntry:
    changes = [Change(**change) for change in row.changes]
    return AuditEntry(row.id, row.created_at, row.who, row.action, row.subject, changes, row.reason)
