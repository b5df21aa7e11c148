"""What each bet of a version returns, kept because solving it can take minutes."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select, update

from cutcard.house.schema import now, version_returns

# A worker renews its claim while it solves. If it dies, another takes over after this long.
CLAIM_LIFE = timedelta(seconds=30)


@dataclass(frozen=True, slots=True)
class BetReturn:
    rtp: float
    rtp_error: float = 0.0  # One standard error, and 0 for an exact figure.


@dataclass(frozen=True, slots=True)
class Returns:
    bets: dict[str, BetReturn]
    warnings: list[str]


RETURNS = TypeAdapter(Returns)


def find(db: Connection, version: str) -> Returns | None:
    stored = db.scalar(select(version_returns.c.returns).filter_by(rule_version=version))
    return RETURNS.validate_python(stored) if stored else None


def claim(db: Connection, version: str) -> bool:
    """Whether the caller should solve it: nobody has, and nobody is."""
    row = db.execute(select(version_returns).filter_by(rule_version=version)).one_or_none()
    if row and (row.returns or row.claimed_until > now()):
        return False
    give_up(db, version)
    db.execute(insert(version_returns).values(rule_version=version, claimed_until=now()))
    renew_claim(db, version)
    return True


def renew_claim(db: Connection, version: str) -> None:
    claimed = update(version_returns).filter_by(rule_version=version)
    db.execute(claimed.values(claimed_until=now() + CLAIM_LIFE))


def give_up(db: Connection, version: str) -> None:
    unsolved = version_returns.c.returns.is_(None)
    db.execute(delete(version_returns).filter_by(rule_version=version).where(unsolved))


def store(db: Connection, version: str, returns: Returns) -> None:
    solved = RETURNS.dump_python(returns, mode="json")
    db.execute(update(version_returns).filter_by(rule_version=version).values(returns=solved))
