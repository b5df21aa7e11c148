"""Players' accounts: taking a name, and signing in and out. No lock is held over a hash."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from cutcard.house import ledger, names, players, throttle
from cutcard.house.database import Database
from cutcard.house.mistakes import Mistakes
from cutcard.house.passwords import Passwords
from cutcard.house.schema import chip_grants, logins, rounds, tokens
from cutcard.house.tokens import hashed
from cutcard.house.wallets import OPENING_BALANCE_MINOR
from cutcard.rules.errors import Refusal


@dataclass(frozen=True)
class Account:
    player: int
    name: str | None  # None for a guest.
    fresh: bool  # It holds nothing that a new guest would not.


@dataclass(frozen=True)
class SignedIn(Account):
    token: str


class Reception:
    """A request that is sent again after a lost reply finds its work done, and succeeds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._passwords = Passwords()

    def account(self, player_id: int) -> Account:
        with self._database.reading() as db:
            return _account(db, player_id)

    def register(self, player_id: int, typed: str, password: str, address: str) -> Account:
        """The guest stays the same player, so all that they hold comes with them."""
        name = names.tidied(typed)
        with self._database.reading() as db:
            _check_is_free(db, name, player_id)
            is_guest = _login(db, player_id=player_id) is None
        if is_guest:
            row = {"name": name, "name_key": names.key_of(name), "player_id": player_id}
            row["password_hash"] = self._passwords.hash(password)
            with self._database.writing(queue=throttle.QUEUE) as db:
                _check_is_free(db, name, player_id)
                if _login(db, player_id=player_id) is None:
                    db.execute(insert(logins), row)
                    return _account(db, player_id)
        if self._proven(name, address, password) is None:
            raise _already_named()
        return self.account(player_id)

    def sign_in(self, typed: str, password: str, address: str) -> SignedIn:
        if login := self._proven(typed, address, password):
            with self._database.writing(queue=throttle.QUEUE) as db:
                if _login(db, player_id=login.player_id) == login:  # Not changed meanwhile.
                    token = players.issue_token(db, login.player_id)
                    return SignedIn(**vars(_account(db, login.player_id)), token=token)
        raise Refusal("wrong-password", "the name or the password is wrong")

    def change_password(
        self, player_id: int, token: str, current: str, new: str, address: str
    ) -> Account:
        """Signs out everywhere but where `token` is held."""
        account = self._named(player_id)
        if login := self._proven(account.name or "", address, current, new):
            try:
                password_hash = self._passwords.hash(new)
            except Mistakes as mistake:
                raise Mistakes(mistake.code, {"new_password": str(mistake)}) from None
            unchanged = update(logins).filter_by(**login._asdict())
            others = delete(tokens).filter_by(player_id=player_id)
            with self._database.writing(queue=throttle.QUEUE) as db:
                if db.execute(unchanged.values(password_hash=password_hash)).rowcount:
                    db.execute(others.where(tokens.c.sha256 != hashed(token)))
                    return account
        raise Mistakes("not-your-password", {"password": "that is not your current password"})

    def sign_out(self, player_id: int, token: str) -> None:
        self._named(player_id)  # A guest's token is the only way back to their balance.
        with self._database.writing(queue=throttle.QUEUE) as db:
            db.execute(delete(tokens).filter_by(sha256=hashed(token)))

    def _named(self, player_id: int) -> Account:
        account = self.account(player_id)
        if account.name is None:
            raise Refusal("still-a-guest", "you are a guest; take a name and a password first")
        return account

    def _proven(self, typed: str, address: str, *passwords: str) -> Any | None:
        """The login of that name, if one of the passwords is its own."""
        key = names.key_of(typed)
        # Counted apart from the office's, so that players cannot lock an operator out.
        attempt = f"player {key}", f"player at {address}"
        with self._database.writing(queue=throttle.QUEUE) as db:
            throttle.count_attempt(db, *attempt)
            login = _login(db, name_key=key) if key.isprintable() else None
        stored = login.password_hash if login else None
        if not any(self._passwords.matches(stored, password) for password in passwords):
            return None
        with self._database.writing(queue=throttle.QUEUE) as db:
            throttle.forgive(db, *attempt)
        return login


def _login(db: Connection, **key: object) -> Any | None:
    return db.execute(select(logins).filter_by(**key)).one_or_none()


def _check_is_free(db: Connection, name: str, player_id: int) -> None:
    holder = _login(db, name_key=names.key_of(name))
    if holder and holder.player_id != player_id:
        raise Mistakes("name-taken", {"name": "that name is taken; try another"})
    if not holder and _login(db, player_id=player_id):
        raise _already_named()


def _already_named() -> Refusal:
    return Refusal("already-named", "you have an account already; sign out to make another")


def _account(db: Connection, player_id: int) -> Account:
    balances = {wallet.balance_minor for wallet in ledger.wallets_of(db, player_id).values()}
    fresh = balances <= {OPENING_BALANCE_MINOR} and not any(
        db.scalar(select(table.c.id).filter_by(player_id=player_id).limit(1))
        for table in (rounds, chip_grants)
    )
    return Account(player_id, players.account_name(db, player_id), fresh)
