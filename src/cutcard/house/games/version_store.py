"""Which stored versions the office keeps. A version's own row never changes, so it is marked."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select

from cutcard.house.storage.schema import games, lab_tables, rule_versions, version_marks

_DISCARDED = select(version_marks.c.rule_version).where(version_marks.c.discarded)
# A game whose newest version is discarded has been removed.
_IS_REMOVED = games.c.newest_version.in_(_DISCARDED)
_NEWEST = select(games.c.newest_version).where(~_IS_REMOVED)


def newest_of_each(db: Connection) -> Sequence[str]:
    return db.scalars(_NEWEST).all()


def newest_of(db: Connection, game_id: str) -> str | None:
    version: str | None = db.scalar(_NEWEST.filter_by(id=game_id))
    return version


def has(db: Connection, game_id: str, version: str) -> bool:
    """Kept or discarded, but not a draft of the lab's."""
    of_a_game = rule_versions.c.game_id.in_(select(games.c.id))
    named = select(rule_versions.c.version).filter_by(game_id=game_id, version=version)
    return db.scalar(named.where(of_a_game)) is not None


def lab_version(db: Connection, player_id: int, game_id: str) -> str | None:
    """Of a table in the lab, if it is this visitor's."""
    table = select(lab_tables.c.rule_version).filter_by(game_id=game_id, player_id=player_id)
    version: str | None = db.scalar(table)
    return version


def kept(db: Connection, game_id: str) -> list[tuple[str, datetime]]:
    """With when each was last added, the latest first."""
    version = rule_versions.c.version
    added_at = func.coalesce(version_marks.c.created_at, rule_versions.c.created_at)
    query = select(version, added_at).outerjoin(version_marks).order_by(added_at.desc())
    own = query.where(rule_versions.c.game_id == game_id, version_marks.c.discarded.is_not(True))
    return [(version, at) for version, at in db.execute(own)]


def is_discarded(db: Connection, version: str) -> bool:
    return db.scalar(_DISCARDED.filter_by(rule_version=version)) is not None


def is_removed(db: Connection, game_id: str) -> bool:
    return bool(db.scalar(select(_IS_REMOVED).where(games.c.id == game_id)))


def mark(db: Connection, version: str, discarded: bool) -> None:
    db.execute(delete(version_marks).filter_by(rule_version=version))
    db.execute(insert(version_marks).values(rule_version=version, discarded=discarded))
