"""Keeps what is slow to work out about a version, and lets one worker at a time work on it.

A result is kept with the code that gave it, and after an upgrade is worked out again.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, delete, insert, select, update

from cutcard.code_version import CODE_VERSION
from cutcard.house.storage.schema import now

# A worker renews its claim while it solves. If it dies, another takes over after this long.
CLAIM_LIFE = timedelta(seconds=30)

_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Shelf(Generic[_Result]):
    column: Column[Any]  # JSON, beside `rule_version` and `claimed_until`.
    adapter: TypeAdapter[_Result]

    def find(self, db: Connection, version: str) -> _Result | None:
        stored = db.scalar(select(self.column).filter_by(rule_version=version)) or {}
        is_ours = stored.get("code") == CODE_VERSION
        return self.adapter.validate_python(stored["result"]) if is_ours else None

    def claim(self, db: Connection, version: str) -> bool:
        """Whether the caller should solve it: nobody has, and nobody is."""
        table = self.column.table
        claimed = self.column.is_(None) & (table.c.claimed_until > now())
        if self.find(db, version) or db.scalar(
            select(claimed).where(table.c.rule_version == version)
        ):
            return False
        db.execute(delete(table).filter_by(rule_version=version))
        db.execute(insert(table).values(rule_version=version, claimed_until=now() + CLAIM_LIFE))
        return True

    def renew_claim(self, db: Connection, version: str) -> None:
        self._set(db, version, claimed_until=now() + CLAIM_LIFE)

    def give_up(self, db: Connection, version: str) -> None:
        unsolved = delete(self.column.table).where(self.column.is_(None))
        db.execute(unsolved.filter_by(rule_version=version))

    def store(self, db: Connection, version: str, result: _Result) -> None:
        kept = {"code": CODE_VERSION, "result": self.adapter.dump_python(result, mode="json")}
        self._set(db, version, **{self.column.name: kept})

    def _set(self, db: Connection, version: str, **values: object) -> None:
        db.execute(update(self.column.table).filter_by(rule_version=version).values(values))
