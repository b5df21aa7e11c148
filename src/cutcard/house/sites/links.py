"""The addresses that a site hands to a browser: a launch, and the replay of a round.

A launch's link is spent on a token, which only that browser gets. After that the link's code is no
secret: it says which table to draw, and who may frame it.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, insert, select, update

from cutcard.house.auth.tokens import hashed, new_token
from cutcard.house.money import wallets
from cutcard.house.money.ledger import Mode
from cutcard.house.players import player_store
from cutcard.house.sites import site_store
from cutcard.house.sites.site_store import Site
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import launches, now, players, replay_links, tokens

LAUNCH_LIFE = timedelta(minutes=2)
SESSION_LIFE = timedelta(hours=24)
REPLAY_LIFE = timedelta(minutes=15)
DEMOS = "demos"  # The queue of launches that have no player to hold.
_KEPT = timedelta(days=7)  # Until then a dead link can still say so inside its site's frame.


@dataclass(frozen=True, slots=True)
class Link:
    code: str
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class Launch:
    code: str
    site: Site
    player_id: int | None  # None for a demo that nobody has opened.
    game_id: str
    currency: str
    lobby_url: str
    cashier_url: str
    is_fresh: bool  # Its link can still be spent.
    is_playing: bool  # It has been, and the session goes on.


@dataclass(frozen=True, slots=True)
class Replay:
    site: Site
    player_id: int
    round_id: str
    is_over: bool


def add_launch(db: Connection, **terms: object) -> Link:
    return _add(db, launches, LAUNCH_LIFE, terms)


def add_replay(db: Connection, player_id: int, round_id: str) -> Link:
    return _add(db, replay_links, REPLAY_LIFE, {"player_id": player_id, "round_id": round_id})


def find_launch(db: Connection, code: str) -> Launch | None:
    if not (row := _row(db, launches, code)):
        return None
    site, is_spent = site_store.find(db, row.site_id), row.token_sha256 is not None
    is_live = _is_live(row, site)
    terms = row.player_id, row.game_id, row.currency, row.lobby_url, row.cashier_url
    return Launch(code, site, *terms, is_live and not is_spent, is_live and is_spent)


def find_replay(db: Connection, code: str) -> Replay | None:
    if not (row := _row(db, replay_links, code)):
        return None
    its_site = select(players.c.site_id).filter_by(id=row.player_id)
    site = site_store.find(db, db.execute(its_site).scalar_one())
    return Replay(site, row.player_id, row.round_id, is_over=not _is_live(row, site))


def spend(database: Database, code: str, player_id: int | None) -> tuple[int, str] | None:
    """The player and their token, unless the link has gone meanwhile. A demo gets a new guest."""
    with database.writing(player_id, queue=None if player_id else DEMOS) as db:
        launch = find_launch(db, code)
        if not (launch and launch.is_fresh):
            return None
        player_id = player_id or player_store.create(db, Mode.PRODUCTION)
        wallets.opened(db, player_store.find(db, player_id), launch.currency)
        token = player_store.issue_token(db, player_id)
        session = {"token_sha256": hashed(token), "expires_at": now() + SESSION_LIFE}
        spent = update(launches).filter_by(sha256=hashed(code))
        db.execute(spent.values(player_id=player_id, **session))
        return player_id, token


def end_all_of_site(db: Connection, site_id: int) -> None:
    """The caller holds the whole house."""
    _end(db, launches.c.site_id == site_id)
    theirs = select(players.c.id).filter_by(site_id=site_id)
    live = update(replay_links).where(replay_links.c.expires_at > now())
    db.execute(live.where(replay_links.c.player_id.in_(theirs)).values(expires_at=now()))


def end_sessions_of(db: Connection, player_id: int) -> None:
    _end(db, launches.c.player_id == player_id)


def sweep(database: Database) -> None:
    """Ends the sessions whose time is up, and forgets links that are long dead."""
    due = launches.c.token_sha256.is_not(None) & (launches.c.expires_at <= now())
    dead = {table: table.c.expires_at < now() - _KEPT for table in (launches, replay_links)}
    with database.reading() as db:  # Most houses have nothing to write.
        if not any(db.scalar(select(exists().where(which))) for which in (due, *dead.values())):
            return
    with database.writing(queue="links") as db:
        _end(db, due)
        for table, which in dead.items():
            db.execute(delete(table).where(which))


def _add(db: Connection, table: Table, life: timedelta, terms: dict[str, object]) -> Link:
    link = Link(new_token(), now() + life)
    db.execute(insert(table).values(sha256=hashed(link.code), expires_at=link.expires_at, **terms))
    return link


def _row(db: Connection, table: Table, code: str) -> Any:
    return db.execute(select(table).filter_by(sha256=hashed(code))).one_or_none()


def _is_live(row: Any, site: Site) -> bool:
    return bool(row.expires_at > now()) and not site.revoked


def _end(db: Connection, which: ColumnElement[bool]) -> None:
    # A token outlasts its time until the next sweep.
    which &= (launches.c.expires_at > now()) | launches.c.token_sha256.is_not(None)
    its_token = select(launches.c.token_sha256).where(which)
    db.execute(delete(tokens).where(tokens.c.sha256.in_(its_token)))
    db.execute(update(launches).where(which).values(token_sha256=None, expires_at=now()))
