"""The append-only double-entry ledger. All money moves through `post`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, select, update

from cutcard.house.storage.backends import insert_into
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import accounts, now, transfers
from cutcard.rules.errors import Refusal


class Mode(StrEnum):
    """Money of one mode never meets money of another."""

    PRODUCTION = "production"
    PREVIEW = "preview"
    LAB = "lab"


class Account(StrEnum):
    """There is one of each for a currency and a mode; of the first two, one for each player."""

    WALLET = "wallet"
    GOLDEN_CHIPS = "golden-chips"  # The face value of those that the player holds.
    CASHIER = "cashier"  # Where play money comes from.
    SITES = "sites"  # Where the money of the sites' players comes from, and goes back to.
    TABLES = "tables"  # Takes the stakes and pays the returns; its balance is the house's win.
    ADJUSTMENTS = "adjustments"
    CHIPS_ISSUED = "chips-issued"
    CHIPS_PLAYED = "chips-played"
    CHIP_WINNINGS = "chip-winnings"  # Pays the cash that Golden Chips win, which is their cost.


class Kind(StrEnum):
    DEPOSIT = "deposit"
    TRANSFER_IN = "transfer-in"
    TRANSFER_OUT = "transfer-out"
    STAKE = "stake"
    RETURN = "return"
    REFUND = "refund"  # A stake of a void round.
    ADJUST_UP = "adjust-up"
    ADJUST_DOWN = "adjust-down"
    CHIP_GRANT = "chip-grant"
    CHIP_LAPSE = "chip-lapse"
    CHIP_STAKE = "chip-stake"
    CHIP_RETURN = "chip-return"
    CHIP_WIN = "chip-win"


# From which account, and to which.
ROUTES = {
    Kind.DEPOSIT: (Account.CASHIER, Account.WALLET),
    Kind.TRANSFER_IN: (Account.SITES, Account.WALLET),
    Kind.TRANSFER_OUT: (Account.WALLET, Account.SITES),
    Kind.STAKE: (Account.WALLET, Account.TABLES),
    Kind.RETURN: (Account.TABLES, Account.WALLET),
    Kind.REFUND: (Account.TABLES, Account.WALLET),
    Kind.ADJUST_UP: (Account.ADJUSTMENTS, Account.WALLET),
    Kind.ADJUST_DOWN: (Account.WALLET, Account.ADJUSTMENTS),
    Kind.CHIP_GRANT: (Account.CHIPS_ISSUED, Account.GOLDEN_CHIPS),
    Kind.CHIP_LAPSE: (Account.GOLDEN_CHIPS, Account.CHIPS_ISSUED),
    Kind.CHIP_STAKE: (Account.GOLDEN_CHIPS, Account.CHIPS_PLAYED),
    Kind.CHIP_RETURN: (Account.CHIPS_PLAYED, Account.GOLDEN_CHIPS),
    Kind.CHIP_WIN: (Account.CHIP_WINNINGS, Account.WALLET),
}
PLAYERS_OWN = (Account.WALLET, Account.GOLDEN_CHIPS)

_WALLETS = Prepared(select(accounts).filter_by(**given("player_id"), kind=Account.WALLET.value))
_ACCOUNTS = select(accounts.c.id).filter_by(**given("kind", "currency", "mode"))
_PLAYERS_ACCOUNT = Prepared(_ACCOUNTS.filter_by(**given("player_id")))
_HOUSES_ACCOUNT = Prepared(_ACCOUNTS.filter_by(player_id=None))
_BOOK = Prepared(insert(transfers))
_ADD_TO_BALANCE = Prepared(
    update(accounts)
    .filter_by(id=bindparam("account_id"))
    .values(balance_minor=accounts.c.balance_minor + bindparam("change_minor"))
)


@dataclass(frozen=True, slots=True)
class Wallet:
    account_id: int
    player_id: int
    currency: str
    mode: str
    balance_minor: int
    tables_account_id: int | None = None  # Where its stakes go, if that was read along with it.


@dataclass(frozen=True)
class Transfer:
    """Between a player and the house. The kind says which way, and between which accounts."""

    kind: Kind
    amount_minor: int
    round_id: str | None = None
    event_index: int | None = None
    bet: str | None = None


def open_wallet(db: Connection, player_id: int, currency: str, mode: Mode) -> Wallet:
    account_id = _account(db, Account.WALLET, player_id, currency, mode)
    return Wallet(account_id, player_id, currency, mode, balance_minor=0)


def wallets_of(db: Connection, player_id: int) -> dict[str, Wallet]:
    """By currency. All of a player's money is of one mode."""
    rows = _WALLETS.run(db, player_id=player_id)
    return {
        row.currency: Wallet(row.id, player_id, row.currency, row.mode, row.balance_minor)
        for row in rows
    }


def is_of(player_id: ColumnElement[Any]) -> ColumnElement[bool]:
    """Whether a transfer is to or from that player. A shared round has several players'."""
    own = accounts.alias()
    sides = transfers.c["debit_account_id", "credit_account_id"]
    has_side = exists().where(own.c.player_id == player_id, own.c.id.in_(list(sides)))
    return has_side.correlate_except(own)


def check_covers(wallet: Wallet, needed: int) -> None:
    if needed > wallet.balance_minor:
        raise Refusal(
            "not-enough-money",
            "that takes {needed} and the balance is {balance}, so {missing} is missing",
            needed=needed,
            balance=wallet.balance_minor,
            missing=needed - wallet.balance_minor,
        )


def post(db: Connection, wallet: Wallet, batch: Sequence[Transfer]) -> Wallet:
    """Books the transfers and returns the wallet after them."""
    # A stake is covered by what the player had, never by what it goes on to win.
    check_covers(wallet, sum(t.amount_minor for t in batch if ROUTES[t.kind][0] is Account.WALLET))
    changes: Counter[Account] = Counter()
    for transfer in batch:
        debit, credit = ROUTES[transfer.kind]
        changes[debit] -= transfer.amount_minor
        changes[credit] += transfer.amount_minor
    ids = {Account.WALLET: wallet.account_id}
    if wallet.tables_account_id:
        ids[Account.TABLES] = wallet.tables_account_id
    for kind in sorted(changes.keys() - ids.keys()):
        ids[kind] = _account(db, kind, wallet.player_id, wallet.currency, wallet.mode)
    for transfer in batch:
        _book(db, transfer, ids)
    for kind in filter(changes.get, PLAYERS_OWN):
        _ADD_TO_BALANCE.run(db, account_id=ids[kind], change_minor=changes[kind])
    return replace(wallet, balance_minor=wallet.balance_minor + changes[Account.WALLET])


def carry_forward(db: Connection, wallet: Wallet, which: ColumnElement[bool]) -> None:
    """Puts one adjustment in place of these transfers of a lab wallet, and of any before it."""
    debit, credit = transfers.c.debit_account_id, transfers.c.credit_account_id
    is_own = (debit == wallet.account_id) | (credit == wallet.account_id)
    earlier = is_own & transfers.c.kind.in_([Kind.ADJUST_UP.value, Kind.ADJUST_DOWN.value])
    net_minor = sum(
        amount_minor if credited == wallet.account_id else -amount_minor
        for gone in (which, earlier)
        for credited, amount_minor in db.execute(
            delete(transfers).where(gone).returning(credit, transfers.c.amount_minor)
        )
    )
    if net_minor:
        kind = Kind.ADJUST_UP if net_minor > 0 else Kind.ADJUST_DOWN
        house = _account(db, Account.ADJUSTMENTS, wallet.player_id, wallet.currency, wallet.mode)
        ids = {Account.WALLET: wallet.account_id, Account.ADJUSTMENTS: house}
        _book(db, Transfer(kind, abs(net_minor)), ids)


def _book(db: Connection, transfer: Transfer, ids: dict[Account, int]) -> None:
    debit, credit = ROUTES[transfer.kind]
    sides = {"debit_account_id": ids[debit], "credit_account_id": ids[credit]}
    _BOOK.run(db, **sides, **vars(transfer), created_at=now())


def _account(db: Connection, kind: Account, player_id: int, currency: str, mode: str) -> int:
    """Opens it if this is its first use."""
    owner, balance = (player_id, 0) if kind in PLAYERS_OWN else (None, None)
    key = {"kind": kind, "player_id": owner, "currency": currency, "mode": mode}
    find = _HOUSES_ACCOUNT if owner is None else _PLAYERS_ACCOUNT
    if (found := find.first(db, **key)) is None:
        # Another player may be opening the same account of the house's.
        new = insert_into(db, accounts)
        db.execute(new.on_conflict_do_nothing(), {**key, "balance_minor": balance})
        found = find.first(db, **key)
    return int(found.id)
