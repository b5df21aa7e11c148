"""Players, the tokens that identify them, and the server seed that waits for their next shoe."""

import hashlib
import secrets

from sqlalchemy import Connection, insert, select, update

from cutcard.fairness.seeds import commitment, new_server_seed
from cutcard.house.schema import players, tokens


def create(db: Connection) -> tuple[int, str]:
    """The new player's id and token. Only a hash of the token is kept."""
    player_id: int = db.execute(
        insert(players).values(next_server_seed=new_server_seed()).returning(players.c.id)
    ).scalar_one()
    token = secrets.token_urlsafe(32)
    db.execute(insert(tokens), {"sha256": _hashed(token), "player_id": player_id})
    return player_id, token


def identify(db: Connection, token: str) -> int | None:
    player_id: int | None = db.scalar(
        select(tokens.c.player_id).where(tokens.c.sha256 == _hashed(token))
    )
    return player_id


def next_commitment(db: Connection, player_id: int) -> str:
    return commitment(_next_server_seed(db, player_id))


def take_server_seed(db: Connection, player_id: int) -> bytes:
    """The seed whose commitment the player has been shown. A new one takes its place."""
    seed = _next_server_seed(db, player_id)
    db.execute(update(players).filter_by(id=player_id).values(next_server_seed=new_server_seed()))
    return seed


def _next_server_seed(db: Connection, player_id: int) -> bytes:
    query = select(players.c.next_server_seed).filter_by(id=player_id)
    seed: bytes = db.execute(query).scalar_one()
    return seed


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
