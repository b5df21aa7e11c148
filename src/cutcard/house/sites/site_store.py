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


def wrong_key() -> Refusal:
    sentence = "send Authorization: Bearer with the key that an admin last made for your site"
    return Refusal("not-signed-in", sentence)


def player_named(db: Connection, site_id: int, name: str) -> Player | None:
    named = player_store.PUBLIC.where(players.c.site_id == site_id, players.c.site_player == name)
    row = db.execute(named).one_or_none()
    return player_store.player_of(row) if row else None


def known_player(db: Connection, site_id: int, name: str) -> Player:
    if player := player_named(db, site_id, name):
        return player
    raise Refusal("no-such-player", f"this site has not named a player {quoted(name)}")


@contextmanager
def writing(
    database: Database, site: Site, player_id: int | None = None, queue: str | None = None
) -> Iterator[Connection]:
    """For a site's request, whose key may have been taken away while it waited for its turn."""
    with database.writing(player_id, queue=queue) as db:
        present = find(db, site.id)
        if present.revoked or present.key_changed_at != site.key_changed_at:
            raise wrong_key()
        yield db


@contextmanager
def writing_for(database: Database, site: Site, name: str) -> Iterator[tuple[Connection, Player]]:
    """With this player to itself. A new one exists only if it commits."""
    with database.reading() as db:
        player = player_named(db, site.id, name)
    if player is None:
        with writing(database, site, queue=f"players of site {site.id}") as db:
            if (player := player_named(db, site.id, name)) is None:
                id = player_store.create(db, Mode.PRODUCTION, site_id=site.id, site_player=name)
                yield db, player_store.find(db, id)
                return
    with writing(database, site, player.id) as db:
        yield db, player_store.find(db, player.id)
