"""Players' accounts: taking a name, signing in and out, recovery."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, insert, select, update

from cutcard.house.auth.accounts import Accounts, Proof
from cutcard.house.auth.tokens import new_token
from cutcard.house.mistakes import Mistakes
from cutcard.house.money import ledger
from cutcard.house.money.wallets import OPENING_BALANCE_MINOR
from cutcard.house.players import names, player_store, recovery, sign_outs
from cutcard.house.players.player_store import login_of
from cutcard.house.players.sign_outs import Ending
from cutcard.house.stamps import check_stamp, stamp_of
from cutcard.house.storage.schema import chip_grants, logins, round_players
from cutcard.rules.errors import Refusal


@dataclass(frozen=True)
class Account:
    player: int
    name: str | None  # None for a guest.
    fresh: bool  # It holds nothing that a new guest would not.
    recovery_made_at: datetime | None  # None until it has a recovery code.
    stamp: str


@dataclass(frozen=True)
class WithCode(Account):
    recovery_code: str | None  # None if a repeat comes after the code was replaced.


@dataclass(frozen=True)
class SignedIn(Account):
    token: str


@dataclass(frozen=True)
class Recovered(SignedIn):
    recovery_code: str


@dataclass(frozen=True, slots=True)
class Caller:
    player_id: int
    token: str
    address: str
    seen: str | None


class PlayerAccounts(Accounts):
    """A request that is sent again after a lost reply finds its work done, and succeeds."""

    _realm, _name_column = "players", logins.c.name_key

    def account(self, player_id: int) -> Account:
        with self._database.reading() as db:
            return _account(db, player_id)

    def register(self, caller: Caller, typed: str, password: str) -> WithCode:
        """The guest stays the same player, so all that they hold comes with them."""
        name, player_id = names.tidied(typed), caller.player_id
        with self._database.reading() as db:
            is_guest = _may_take(db, name, caller)
        if is_guest:
            password_hash = self._passwords.hash(password)
            with self._writing() as db:
                if _may_take(db, name, caller):
                    row = {"name": name, "name_key": names.key_of(name), "player_id": player_id}
                    db.execute(insert(logins), row | {"password_hash": password_hash})
                    code = recovery.code_for(caller.token, password_hash)
                    recovery.issue(db, player_id, code)
                    return _with_code(db, player_id, code)
        login = self._proven(names.key_of(name), caller.address, self._has(password), "password")
        with self._database.reading() as db:
            if login is None:
                raise _already_named(db, caller)
            return _with_code(db, player_id, recovery.code_for(caller.token, login.password_hash))

    def sign_in(self, typed: str, password: str, address: str) -> SignedIn:
        if login := self._proven(names.key_of(typed), address, self._has(password), "password"):
            with self._writing() as db:
                if _still_opens(db, login):
                    token = player_store.issue_token(db, login.player_id)
                    return SignedIn(**vars(_account(db, login.player_id)), token=token)
        raise Refusal("wrong-password", "the name or the password is wrong")

    def change_password(self, caller: Caller, current: str, new: str) -> Account:
        """Signs out every device but the caller's."""
        has_current, has_new = cache(self._has(current)), self._has(new)

        def was_changed_so(login: Any) -> bool:
            # A caller who has seen the account as it is now is not repeating anything.
            return (
                caller.seen != _stamp(login)
                and self._passwords.matches(login.previous_password_hash, current)
                and has_new(login)
            )

        login = self._proven_own(caller, lambda login: has_current(login) or was_changed_so(login))
        if not has_current(login):
            return self.account(caller.player_id)
        if has_new(login):
            raise Mistakes("bad-password", {"new_password": "that is your password already"})
        password_hash = self._passwords.hash(new, "new_password")
        with self._writing() as db:
            if _still_opens(db, login):
                _check_seen(db, caller)
                _set_password(db, login, password_hash, previous=login.password_hash)
                sign_outs.end_others(db, caller.player_id, caller.token, Ending.NEW_PASSWORD)
                return _account(db, caller.player_id)
        return self.change_password(caller, current, new)  # A copy of it may have got in first.

    def renew_code(self, caller: Caller, password: str, key: str | None) -> WithCode:
        """The last one stops working."""
        login = self._proven_own(caller, self._has(password))
        request = key or caller.seen or new_token()
        code = recovery.code_for(caller.token, login.password_hash + request)
        with self._writing() as db:
            if not _still_opens(db, login):
                raise _not_your_password()
            if not recovery.matches(login_of(db, caller.player_id), code):
                _check_seen(db, caller)
                recovery.issue(db, caller.player_id, code)
            return _with_code(db, caller.player_id, code)

    def recover(self, typed: str, code: str, new: str, address: str, key: str | None) -> Recovered:
        """Spends the code on a new password and the next code, and signs out everywhere else."""
        request = key or new_token()

        def code_after(password_hash: str) -> str:
            return recovery.code_for(recovery.plain(code), password_hash + request)

        def was_spent_on_this(login: Any) -> bool:
            next_code = code_after(login.password_hash)
            return recovery.matches(login, next_code) and self._has(new)(login)

        def proof(login: Any) -> bool:
            return login is not None and (recovery.matches(login, code) or was_spent_on_this(login))

        # Counted apart from passwords, which whoever comes here may have just run out of.
        while login := self._proven(names.key_of(typed), address, proof, "recovery"):
            player_id, spends = login.player_id, recovery.matches(login, code)
            stored = self._passwords.hash(new, "new_password") if spends else login.password_hash
            with self._writing() as db:
                if login_of(db, player_id) != login:
                    continue  # A copy of it may have got in first.
                token, next_code = player_store.issue_token(db, player_id), code_after(stored)
                if spends:
                    _set_password(db, login, stored, previous=None)
                    recovery.issue(db, player_id, next_code)
                    sign_outs.end_others(db, player_id, token, Ending.RECOVERY)
                account = _account(db, player_id)
                return Recovered(**vars(account), token=token, recovery_code=next_code)
        raise Refusal("wrong-password", "the name or the recovery code is wrong")

    def sign_out(self, player_id: int, token: str) -> None:
        self._name_key_of(player_id)  # A guest's token is the only way back to their balance.
        with self._writing() as db:
            sign_outs.end_one(db, token)

    def _name_key_of(self, player_id: int) -> str:
        with self._database.reading() as db:
            if login := login_of(db, player_id):
                return str(login.name_key)
        raise Refusal("still-a-guest", "you are a guest; take a name and a password first")

    def _proven_own(self, caller: Caller, proof: Proof) -> Any:
        name = self._name_key_of(caller.player_id)
        if login := self._proven(name, caller.address, proof, "password"):
            return login
        raise _not_your_password()


def _still_opens(db: Connection, login: Any) -> bool:
    """Whether the password that was proven is still the account's."""
    return bool(login_of(db, login.player_id).password_hash == login.password_hash)


def _set_password(db: Connection, login: Any, password_hash: str, previous: str | None) -> None:
    hashes = {"password_hash": password_hash, "previous_password_hash": previous}
    db.execute(update(logins).filter_by(player_id=login.player_id).values(hashes))


def _may_take(db: Connection, name: str, caller: Caller) -> bool:
    """False if it is the caller's already."""
    player_store.check_not_of_a_site(player_store.find(db, caller.player_id), "take a password")
    holder = db.scalar(select(logins.c.player_id).filter_by(name_key=names.key_of(name)))
    if holder == caller.player_id:
        return False
    if login_of(db, caller.player_id):
        raise _already_named(db, caller)
    _check_seen(db, caller)
    if holder:
        raise Mistakes("name-taken", {"name": "that name is taken; try another"})
    return True


def _already_named(db: Connection, caller: Caller) -> Refusal:
    _check_seen(db, caller)
    return Refusal("already-named", "you have an account already; sign out to make another")


def _not_your_password() -> Refusal:
    return Mistakes("not-your-password", {"password": "that is not your current password"})


def _check_seen(db: Connection, caller: Caller) -> None:
    check_stamp(caller.seen, _stamp(login_of(db, caller.player_id)), "your account")


def _stamp(login: Any) -> str:
    return stamp_of(login and (login.name, login.password_hash, login.recovery_made_at))


def _with_code(db: Connection, player_id: int, code: str) -> WithCode:
    is_current = recovery.matches(login_of(db, player_id), code)
    return WithCode(**vars(_account(db, player_id)), recovery_code=code if is_current else None)


def _account(db: Connection, player_id: int) -> Account:
    balances = {wallet.balance_minor for wallet in ledger.wallets_of(db, player_id).values()}
    fresh = balances <= {OPENING_BALANCE_MINOR} and not any(
        db.scalar(select(table.c.player_id).filter_by(player_id=player_id).limit(1))
        for table in (round_players, chip_grants)
    )
    login = login_of(db, player_id)
    name, made_at = (login.name, login.recovery_made_at) if login else (None, None)
    return Account(player_id, name, fresh, made_at, _stamp(login))
