"""What players' and operators' accounts share. No lock is held while a hash is made."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from sqlalchemy import Column, Connection, select

from cutcard.house.auth import throttle
from cutcard.house.auth.passwords import Passwords
from cutcard.house.storage.database import Database

Proof = Callable[[Any], bool]  # Of an account's row, or of None for a name that has no account.


class Accounts:
    # Guesses are counted apart in each, so that players cannot lock an operator out.
    _realm: ClassVar[str]
    _name_column: ClassVar[Column[str]]

    def __init__(self, database: Database) -> None:
        self._database = database
        self._passwords = Passwords()

    def _writing(self) -> AbstractContextManager[Connection]:
        """Attempts, names, passwords and sessions all change in this one queue."""
        return self._database.writing(queue="sign-ins")

    def _has(self, password: str) -> Proof:
        return lambda row: self._passwords.matches(row and row.password_hash, password)

    def _proven(self, name: str, address: str, proof: Proof, kind: str = "") -> Any | None:
        """The account's row, if it passes. Each `kind` of proof has its own count of guesses."""
        counted_as = f"{kind} {name}" if kind else name
        with self._writing() as db:
            attempt = throttle.count_attempt(db, counted_as, address, self._realm)
            row = self._named(db, name)
        if not proof(row):
            return None
        with self._writing() as db:
            throttle.forgive(db, attempt)
        return row

    def _named(self, db: Connection, name: str) -> Any | None:
        named = select(self._name_column.table).where(self._name_column == name)
        return db.execute(named).one_or_none() if name.isprintable() else None
