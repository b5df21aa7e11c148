"""Keeps what is slow to work out about a version, and lets one worker at a time work on it.

A result is kept with the code that gave it, and after an upgrade is worked out again.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, delete, insert, select

from cutcard.code_version import CODE_VERSION
from cutcard.house.storage.schema import now, version_returns, version_surveys
from cutcard.studies.exposure.survey.results import Survey

# A worker renews its claim while it works. If it dies, another takes over after this long.
_CLAIM_LIFE = timedelta(seconds=30)

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class BetReturn:
    rtp: float
    rtp_error: float = 0.0  # One standard error, and 0 for an exact figure.


@dataclass(frozen=True, slots=True)
class Returns:
    bets: dict[str, BetReturn]
    warnings: list[str]


class ResultCache(Generic[_Result]):
    def __init__(self, column: Column[Any], kind: type[_Result]) -> None:
        """The column is JSON: a result, or the progress of whoever has claimed the work."""
        self._column, self._table = column, column.table
        self._adapter = TypeAdapter(kind)

    def find(self, db: Connection, version: str) -> _Result | None:
        stored = db.scalar(select(self._column).filter_by(rule_version=version)) or {}
        is_ours = stored.get("code") == CODE_VERSION
        return self._adapter.validate_python(stored["result"]) if is_ours else None

    def store(self, db: Connection, version: str, result: _Result) -> None:
        kept = {"code": CODE_VERSION, "result": self._adapter.dump_python(result, mode="json")}
        self._put(db, version, kept, timedelta(0))

    def claims(self, db: Connection) -> dict[str, Any]:
        """The progress of each version that is being worked on."""
        columns = self._table.c
        rows = db.execute(
            select(columns.rule_version, self._column).where(columns.claimed_until > now())
        )
        return {version: kept["progress"] for version, kept in rows if "progress" in (kept or {})}

    def claim(self, db: Connection, version: str, progress: object) -> bool:
        """Whether the caller should work it out: nobody has, and nobody is."""
        if is_free := not (version in self.claims(db) or self.find(db, version)):
            self.renew_claim(db, version, progress)
        return is_free

    def renew_claim(self, db: Connection, version: str, progress: object) -> None:
        self._put(db, version, {"progress": progress}, _CLAIM_LIFE)

    def give_up(self, db: Connection, version: str) -> None:
        if version in self.claims(db):
            db.execute(delete(self._table).filter_by(rule_version=version))

    def _put(self, db: Connection, version: str, kept: object, claimed_for: timedelta) -> None:
        row = {"rule_version": version, "claimed_until": now() + claimed_for}
        db.execute(delete(self._table).filter_by(rule_version=version))
        db.execute(insert(self._table).values(row | {self._column.name: kept}))


RETURNS = ResultCache(version_returns.c.returns, Returns)
SURVEYS = ResultCache(version_surveys.c.survey, Survey)
