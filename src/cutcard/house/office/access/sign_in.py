"""How an operator gets in: the set-up link, signing in, and sessions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select

from cutcard.house.auth.accounts import Accounts
from cutcard.house.auth.tokens import hashed, new_token
from cutcard.house.mistakes import Mistakes
from cutcard.house.office import audit_log
from cutcard.house.office.access import operators
from cutcard.house.office.access.operators import Operator, Role
from cutcard.house.storage.schema import now, operator_sessions, setup_links
from cutcard.house.storage.schema import operators as operator_rows
from cutcard.rules.errors import Refusal

SESSION_LIFE = timedelta(hours=8)
SETUP_LINK_LIFE = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class OperatorSession:
    token: str
    name: str
    role: Role
    expires_at: datetime


class OperatorAccounts(Accounts):
    _realm, _name_column = "office", operator_rows.c.name

    def has_operators(self) -> bool:
        with self._database.reading() as db:
            return bool(operators.everyone(db))

    def new_setup_token(self) -> str | None:
        """Only while there is no operator. It takes the place of any earlier one."""
        with self._database.writing() as db:
            if operators.everyone(db):
                return None
            token, expires_at = new_token(), now() + SETUP_LINK_LIFE
            db.execute(delete(setup_links))
            db.execute(insert(setup_links).values(sha256=hashed(token), expires_at=expires_at))
            return token

    def check_setup_token(self, token: str) -> None:
        with self._database.reading() as db:
            _check_setup_token(db, token)

    def set_up(self, token: str, name: str, password: str) -> OperatorSession:
        """Makes the first admin, and signs them in."""
        self.check_setup_token(token)
        password_hash = self._passwords.hash(password)
        with self._database.writing() as db:
            _check_setup_token(db, token)
            who = operators.plain_name(name)
            return _open_session(db, operators.add(db, who, name, Role.ADMIN, password_hash))

    def sign_in(self, name: str, password: str, address: str) -> OperatorSession:
        with self._as_operator(operators.plain_name(name), password, address) as (db, operator):
            change = audit_log.Change("Address", None, address)
            audit_log.record(db, operator.name, "sign-in", f"operators/{operator.name}", change)
            return _open_session(db, operator)

    def change_password(
        self, operator: Operator, current: str, new: str, address: str
    ) -> OperatorSession:
        """Ends their sessions, and opens a new one."""
        if new == current:
            raise Mistakes("bad-password", {"password": "the new password must be a different one"})
        password_hash = self._passwords.hash(new)
        wrong = Mistakes("bad-password", {"current": "that is not your password"})
        with self._as_operator(operator.name, current, address, wrong) as (db, operator):
            operators.reset_password(db, operator.name, operator, password_hash)
            return _open_session(db, operator)

    @contextmanager
    def _as_operator(
        self, name: str, password: str, address: str, wrong: Refusal | None = None
    ) -> Iterator[tuple[Connection, Operator]]:
        """A transaction in which that is the operator's password."""
        if row := self._proven(name, address, self._has(password)):
            with self._writing() as db:
                if self._named(db, name) == row:  # Not reset or removed meanwhile.
                    yield db, operators.operator_of(row)
                    return
        raise wrong or Refusal("wrong-password", "the name or the password is wrong")

    def identify(self, token: str) -> Operator | None:
        live = (
            select(operator_rows)
            .join(operator_sessions)
            .where(operator_sessions.c.sha256 == hashed(token))
            .where(operator_sessions.c.expires_at > now())
        )
        with self._database.reading() as db:
            row = db.execute(live).one_or_none()
        return operators.operator_of(row) if row else None

    def sign_out(self, token: str) -> None:
        with self._writing() as db:
            db.execute(delete(operator_sessions).filter_by(sha256=hashed(token)))


def _check_setup_token(db: Connection, token: str) -> None:
    expires_at = db.scalar(select(setup_links.c.expires_at).filter_by(sha256=hashed(token)))
    if expires_at is None or expires_at <= now():
        raise Refusal(
            "bad-setup-link",
            "this set-up link has been used, has expired, or is not that of the server started "
            "last; sign in, or restart the server for a new link",
        )


def _open_session(db: Connection, operator: Operator) -> OperatorSession:
    token, expires_at = new_token(), now() + SESSION_LIFE
    db.execute(delete(operator_sessions).where(operator_sessions.c.expires_at <= now()))
    session = {"sha256": hashed(token), "operator_id": operator.id, "expires_at": expires_at}
    db.execute(insert(operator_sessions), session)
    return OperatorSession(token, operator.name, operator.role, expires_at)
