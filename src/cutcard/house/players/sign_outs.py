"""Ends tokens, and remembers why, so that a device can be told that it was signed out."""

from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, literal, select

from cutcard.house.auth.tokens import hashed
from cutcard.house.storage.schema import ended_tokens, tokens
from cutcard.rules.errors import Refusal


class Ending(StrEnum):
    SIGN_OUT = "sign-out"
    NEW_PASSWORD = "new-password"
    RECOVERY = "recovery"

    def refusal(self) -> Refusal:
        return Refusal("not-signed-in", _WHY[self])


_WHY = {
    Ending.SIGN_OUT: "you signed out on this device",
    Ending.NEW_PASSWORD: "your password was changed on another device, which signed this one out",
    Ending.RECOVERY: "your recovery code was used to set a new password, "
    "which signed this device out",
}


def end_one(db: Connection, token: str) -> None:
    _end(db, tokens.c.sha256 == hashed(token), Ending.SIGN_OUT)


def end_others(db: Connection, player_id: int, token: str, ending: Ending) -> None:
    _end(db, (tokens.c.player_id == player_id) & (tokens.c.sha256 != hashed(token)), ending)


def ending_of(db: Connection, token: str) -> Ending | None:
    ending = db.scalar(select(ended_tokens.c.ending).filter_by(sha256=hashed(token)))
    return Ending(ending) if ending else None


def _end(db: Connection, which: ColumnElement[bool], ending: Ending) -> None:
    ended = select(tokens.c.sha256, literal(ending.value)).where(which)
    db.execute(insert(ended_tokens).from_select(["sha256", "ending"], ended))
    db.execute(delete(tokens).where(which))
