"""A site, and the players that it has named. Its id for a player means nothing to another site."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from cutcard.house.auth.tokens import hashed
from cutcard.house.money.ledger import Mode
from cutcard.house.players import player_store
from cutcard.house.players.player_store import Player
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import players, sites
from cutcard.rules.errors import Refusal, quoted

LONGEST_PLAYER_ID = 128


@dataclass(frozen=True)
class Site:
    id: int
    name: str
    origins: list[str]  # Of the pages that may frame its games.
    revoked: bool  # It has no key.
    key_changed_at: datetime


def site_of(row: Any) -> Site:
    return Site(row.id, row.name, row.origins, row.key_sha256 is None, row.key_changed_at)


def find(db: Connection, site_id: int) -> Site:
    row = db.execute(select(sites).filter_by(id=site_id)).one_or_none()
    if row is None:
        raise Refusal("no-such-site", f"there is no site {site_id}")
    return site_of(row)


def identify(db: Connection, key: str) -> Site | None:
    row = db.execute(select(sites).filter_by(key_sha256=hashed(key))).one_or_none()
    return site_of(row) if row else None


def player_named(db: Connection, site_id: int, name: str) -> Player | None:
    named = player_store.PUBLIC.where(players.c.site_id == site_id, players.c.site_player == name)
    row = db.execute(named).one_or_none()
    return player_store.player_of(row) if row else None


def known_player(db: Connection, site_id: int, name: str) -> Player:
    if player := player_named(db, site_id, name):
        return player
    raise Refusal("no-such-player", f"this site has not named a player {quoted(name)}")


def name_player(db: Connection, site_id: int, name: str) -> Player:
    """Makes them if they are new. The caller holds the site's queue, or the whole house."""
    return player_named(db, site_id, name) or player_store.find(
        db, player_store.create(db, Mode.PRODUCTION, site_id=site_id, site_player=name)
    )


@contextmanager
def holding(database: Database, site_id: int, name: str) -> Iterator[tuple[Connection, Player]]:
    """A transaction that has this player to itself. A new one exists only if it commits."""
    with database.reading() as db:
        player = player_named(db, site_id, name)
    if player is None:
        with database.writing(queue=f"players of site {site_id}") as db:
            if (player := player_named(db, site_id, name)) is None:
                yield db, name_player(db, site_id, name)
                return
    with database.writing(player.id) as db:
        yield db, player_store.find(db, player.id)
