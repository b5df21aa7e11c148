"""Players, the tokens that identify them, and the server seed that waits for their next shoe."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from cutcard.fairness.seeds import commitment, new_server_seed
from cutcard.house.auth.tokens import hashed, new_token
from cutcard.house.money.ledger import Mode
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import logins, players, tokens
from cutcard.rules.errors import Refusal, quoted

# Named one by one, so that a list of players never so much as reads a seed.
PUBLIC = select(
    *players.c["id", "name", "mode", "created_at", "blocked_at", "site_id", "site_player"]
)

FIND = Prepared(PUBLIC.filter_by(**given("id")))
_HOLDER = Prepared(select(tokens.c.player_id).filter_by(**given("sha256")))
_NEXT_SEED = Prepared(select(players.c.next_server_seed).filter_by(**given("id")))
_CHANGE = Prepared(update(players).filter_by(id=bindparam("player_id")))


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str | None
    mode: Mode
    joined_at: datetime
    blocked: bool
    site: int | None
    site_player: str | None  # That site's own id for them.


def create(db: Connection, mode: Mode, name: str | None = None, **more: object) -> int:
    new = insert(players).values(next_server_seed=new_server_seed(), mode=mode, name=name, **more)
    player_id: int = db.execute(new.returning(players.c.id)).scalar_one()
    return player_id


def issue_token(db: Connection, player_id: int) -> str:
    token = new_token()
    db.execute(insert(tokens), {"sha256": hashed(token), "player_id": player_id})
    return token


def find(db: Connection, player_id: int) -> Player:
    row = FIND.first(db, id=player_id)
    if row is None:
        raise Refusal("no-such-player", f"there is no player {player_id}")
    return player_of(row)


def unblocked(db: Connection, player_id: int) -> Player:
    """For a deal or a deposit. A blocked player may finish a round, or a stake would be stuck."""
    player = find(db, player_id)
    if player.blocked:
        known_as = quoted(player.site_player) if player.site else player_id
        raise Refusal("player-blocked", f"the house has blocked player {known_as}")
    return player


def check_not_of_a_site(player: Player, what: str) -> None:
    """Their site alone decides when they play, and where."""
    if player.site:
        raise Refusal("site-player", f"a site's player cannot {what}")


def player_of(row: Any) -> Player:
    mode, blocked = Mode(row.mode), row.blocked_at is not None
    return Player(row.id, row.name, mode, row.created_at, blocked, row.site_id, row.site_player)


def identify(db: Connection, token: str) -> int | None:
    row = _HOLDER.first(db, sha256=hashed(token))
    return row.player_id if row else None


def login_of(db: Connection, player_id: int) -> Any:
    """The row that holds a player's name, password and recovery code. A guest has none."""
    return db.execute(select(logins).filter_by(player_id=player_id)).one_or_none()


def next_commitment(db: Connection, player_id: int) -> str:
    return commitment(_NEXT_SEED.first(db, id=player_id).next_server_seed)


def renew_server_seed(db: Connection, player_id: int) -> bytes:
    """Returns the seed that now waits for the player's next shoe."""
    seed = new_server_seed()
    _CHANGE.run(db, player_id=player_id, next_server_seed=seed)
    return seed
