"""One transaction in the back office: who it is for, and what they had seen."""

from dataclasses import dataclass

from sqlalchemy import Connection

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.mistakes import Mistakes, line_of_text
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.stamps import check_stamp
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import Currency

LONGEST_REASON = 200


@dataclass(frozen=True, slots=True)
class Transaction:
    db: Connection
    catalogue: Catalogue
    who: str
    seen: str | None = None  # The stamp that came with the request.

    def rules(self, version: str) -> RuleFile:
        return self.catalogue.pinned(self.db, version)

    def currency(self, code: str) -> Currency:
        return self.catalogue.currency(self.db, code)

    def check_stamp(self, current: str, what: str) -> None:
        check_stamp(self.seen, current, what)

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
