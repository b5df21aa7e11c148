"""Secrets that stand for a player, an operator or a set-up link. Only their hashes are kept."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
