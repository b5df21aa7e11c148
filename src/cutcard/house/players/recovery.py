"""Recovery codes. An account has one at a time, and only its hash is kept.

A code has 120 bits, so a fast hash is as safe as a slow one, and can be made under a lock.
"""

import hmac
from base64 import b32encode
from textwrap import wrap
from typing import Any

from sqlalchemy import Connection, update

from cutcard.house.auth.tokens import hashed
from cutcard.house.storage.schema import logins, now
from cutcard.rules.errors import Refusal

_BYTES = 15
_MISREAD = str.maketrans("018", "OIB")  # A code has none of these digits.


def code_for(secret: str, request: str) -> str:
    """A repeat of the request can be shown it again, though neither it nor `secret` is stored."""
    entropy = hmac.digest(secret.encode(errors="replace"), hashed(request), "sha256")
    return "-".join(wrap(b32encode(entropy[:_BYTES]).decode(), 4))


def issue(db: Connection, player_id: int, code: str) -> None:
    """In place of the last."""
    stored = {"recovery_sha256": hashed(plain(code)), "recovery_made_at": now()}
    if not db.execute(update(logins).filter_by(player_id=player_id).values(stored)).rowcount:
        raise Refusal("still-a-guest", f"player {player_id} is a guest, with no account to recover")


def matches(login: Any, typed: str) -> bool:
    return hmac.compare_digest((login and login.recovery_sha256) or b"", hashed(plain(typed)))


def plain(typed: str) -> str:
    """The same however a code was copied down."""
    return "".join(filter(str.isalnum, typed.upper())).translate(_MISREAD)
