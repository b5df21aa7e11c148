"""The append-only double-entry ledger. All money moves through `post`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from sqlalchemy import Connection, insert, select, update

from cutcard.house.schema import accounts, transfers
from cutcard.rules.errors import Refusal

_WALLET = "wallet"
_CASHIER = "cashier"  # Where play money comes from.
_TABLES = "tables"  # Takes the stakes and pays the returns; its balance is the house's win.


class Mode(StrEnum):
    """Money of one mode never meets money of another."""

    PRODUCTION = "production"
    PREVIEW = "preview"
    LAB = "lab"


class Kind(StrEnum):
    DEPOSIT = "deposit"
    STAKE = "stake"
    RETURN = "return"


@dataclass(frozen=True, slots=True)
class Wallet:
    account_id: int
    player_id: int
    currency: str
    mode: str
    balance_minor: int


@dataclass(frozen=True, slots=True)
class Transfer:
    """Between a wallet and the house. The kind says which way, and to or from which account."""

    kind: Kind
    amount_minor: int
    round_id: str | None = None
    event_index: int | None = None
    bet: str | None = None


def open_wallet(db: Connection, player_id: int, currency: str, mode: Mode) -> Wallet:
    for kind in (_CASHIER, _TABLES):
        if kind not in _house_accounts(db, currency, mode):
            db.execute(insert(accounts), {"kind": kind, "currency": currency, "mode": mode})
    wallet = {"player_id": player_id, "currency": currency, "mode": mode, "balance_minor": 0}
    db.execute(insert(accounts), {"kind": _WALLET, **wallet})
    return find_wallet(db, player_id, currency, mode)


def find_wallet(db: Connection, player_id: int, currency: str, mode: str) -> Wallet:
    row = db.execute(
        select(accounts).filter_by(player_id=player_id, kind=_WALLET, currency=currency, mode=mode)
    ).one()
    return Wallet(row.id, player_id, currency, mode, row.balance_minor)


def post(db: Connection, wallet: Wallet, batch: Sequence[Transfer]) -> Wallet:
    """Books the transfers and returns the wallet after them."""
    if not batch:
        return wallet
    # A stake is covered by what the player had, never by what it goes on to win.
    staked = sum(transfer.amount_minor for transfer in batch if transfer.kind is Kind.STAKE)
    if staked > wallet.balance_minor:
        raise Refusal(
            "not-enough-money",
            "that takes {needed} and the balance is {balance}, so {missing} is missing",
            needed=staked,
            balance=wallet.balance_minor,
            missing=staked - wallet.balance_minor,
        )
    house = _house_accounts(db, wallet.currency, wallet.mode)
    db.execute(insert(transfers), [_row(transfer, wallet, house) for transfer in batch])
    change = sum(t.amount_minor for t in batch if t.kind is not Kind.STAKE) - staked
    db.execute(
        update(accounts)
        .filter_by(id=wallet.account_id)
        .values(balance_minor=accounts.c.balance_minor + change)
    )
    return replace(wallet, balance_minor=wallet.balance_minor + change)


def _row(transfer: Transfer, wallet: Wallet, house: dict[str, int]) -> dict[str, object]:
    debit, credit = {
        Kind.DEPOSIT: (house[_CASHIER], wallet.account_id),
        Kind.STAKE: (wallet.account_id, house[_TABLES]),
        Kind.RETURN: (house[_TABLES], wallet.account_id),
    }[transfer.kind]
    return {"debit_account_id": debit, "credit_account_id": credit, **asdict(transfer)}


def _house_accounts(db: Connection, currency: str, mode: str) -> dict[str, int]:
    query = select(accounts).filter_by(player_id=None, currency=currency, mode=mode)
    return {row.kind: row.id for row in db.execute(query)}
