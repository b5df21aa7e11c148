"""The people who run the house."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from cutcard.house.auth.tokens import hashed
from cutcard.house.mistakes import Mistakes
from cutcard.house.money.ledger import Mode
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.players import player_store
from cutcard.house.storage.schema import operator_sessions, operators, setup_links, sign_in_attempts
from cutcard.rules.errors import Refusal, quoted


class Role(StrEnum):
    ADMIN = "admin"
    READ_ONLY = "read-only"


@dataclass(frozen=True, slots=True)
class Operator:
    id: int
    name: str
    role: Role
    player_id: int  # Who they are at a table in preview.

    @property
    def is_admin(self) -> bool:
        return self.role is Role.ADMIN


def plain_name(typed: str) -> str:
    """Phones capitalise a name and add a space to it."""
    return unicodedata.normalize("NFKC", typed).strip().lower()


def operator_of(row: Any) -> Operator:
    return Operator(row.id, row.name, Role(row.role), row.player_id)


def everyone(db: Connection) -> list[Operator]:
    return [operator_of(row) for row in db.execute(select(operators).order_by(operators.c.name))]


def find(db: Connection, name: str) -> Operator:
    for operator in everyone(db):
        if operator.name == plain_name(name):
            return operator
    raise Refusal("no-such-operator", f"there is no operator called {quoted(name)}")


def free_name(db: Connection, typed: str) -> str:
    name = plain_name(typed)
    if not re.fullmatch(r"\w[\w.@+-]{0,63}", name):
        sentence = "a name is up to 64 letters and digits, with no spaces; an email address will do"
        raise Mistakes("bad-name", {"name": sentence})
    if db.scalar(select(operators.c.id).filter_by(name=name)):
        raise Mistakes("name-taken", {"name": f"there is already an operator called {name}"})
    return name


def add(db: Connection, who: str, name: str, role: Role, password_hash: str) -> Operator:
    name = free_name(db, name)
    player_id = player_store.create(db, Mode.PREVIEW, name)
    new = insert(operators).values(
        name=name, role=role, password_hash=password_hash, player_id=player_id
    )
    operator = operator_of(db.execute(new.returning(operators)).one())
    db.execute(delete(setup_links))
    audit_log.record(db, who, "add-operator", _subject(operator), Change("Role", None, role))
    return operator


def reset_password(db: Connection, who: str, operator: Operator, password_hash: str) -> None:
    """Signs them out everywhere, and forgives their failed sign-ins."""
    db.execute(update(operators).filter_by(id=operator.id).values(password_hash=password_hash))
    db.execute(delete(operator_sessions).filter_by(operator_id=operator.id))
    db.execute(delete(sign_in_attempts).filter_by(name_sha256=hashed(operator.name)))
    audit_log.record(db, who, "reset-password", _subject(operator))


def remove(db: Connection, who: str, operator: Operator) -> None:
    db.execute(delete(operator_sessions).filter_by(operator_id=operator.id))
    db.execute(delete(operators).filter_by(id=operator.id))
    change = Change("Role", operator.role, None)
    audit_log.record(db, who, "remove-operator", _subject(operator), change)


def _subject(operator: Operator) -> str:
    return f"operators/{operator.name}"
