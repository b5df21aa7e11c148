"""One transaction in the back office, and who it is for."""

from dataclasses import dataclass

from sqlalchemy import Connection

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.mistakes import Mistakes, line_of_text
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change

LONGEST_REASON = 200


@dataclass(frozen=True, slots=True)
class Transaction:
    db: Connection
    catalogue: Catalogue
    who: str

    def record(
        self, action: str, subject: str, *changes: Change, reason: str | None = None
    ) -> None:
        audit_log.record(self.db, self.who, action, subject, *changes, reason=reason)


def required_reason(typed: str) -> str:
    if not (reason := line_of_text("reason", typed, LONGEST_REASON)):
        raise Mistakes("no-reason", {"reason": "give a reason, for the audit log"})
    return reason


def short(version: str) -> str:
    """Enough of a version's hash for a person to tell it from the others."""
    return version[:8]
