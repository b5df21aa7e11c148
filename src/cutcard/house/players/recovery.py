"""Recovery codes. An account has one at a time, and only its hash is kept.

A code has 120 bits, so a fast hash is as safe as a slow one, and can be made under a lock.
"""

import hmac
import secrets
from base64 import b32encode
from datetime import datetime
from textwrap import wrap

from sqlalchemy import Connection, select, update

from cutcard.house.auth.tokens import hashed
from cutcard.house.storage.schema import logins, now
from cutcard.rules.errors import Refusal

_BYTES = 15
_MISREAD = str.maketrans("018", "OIB")  # A code has none of these digits.


def entropy_of(secret: str, request: str) -> bytes:
    """For a code that a repeat can be shown again, though neither it nor `secret` is stored."""
    return hmac.digest(secret.encode(errors="replace"), hashed(request), "sha256")


def code_of(entropy: bytes) -> str:
    return "-".join(wrap(b32encode(entropy[:_BYTES]).decode(), 4))


def issue(db: Connection, player_id: int, entropy: bytes | None = None) -> str:
    """In place of the last. With the same `entropy`, a repeated request can show it again."""
    code = code_of(entropy or secrets.token_bytes(_BYTES))
    stored = {"recovery_sha256": hashed(plain(code)), "recovery_made_at": now()}
    if not db.execute(update(logins).filter_by(player_id=player_id).values(stored)).rowcount:
        raise Refusal("still-a-guest", f"player {player_id} is a guest, with no account to recover")
    return code


def is_current(db: Connection, player_id: int, typed: str) -> bool:
    stored = db.scalar(select(logins.c.recovery_sha256).filter_by(player_id=player_id))
    return matches(stored, typed)


def matches(stored: bytes | None, typed: str) -> bool:
    return secrets.compare_digest(stored or b"", hashed(plain(typed)))


def made_at(db: Connection, player_id: int) -> datetime | None:
    """None for a player who has no code."""
    at: datetime | None = db.scalar(
        select(logins.c.recovery_made_at).filter_by(player_id=player_id)
    )
    return at


def plain(typed: str) -> str:
    """The same however a code was copied down."""
    return "".join(filter(str.isalnum, typed.upper())).translate(_MISREAD)
