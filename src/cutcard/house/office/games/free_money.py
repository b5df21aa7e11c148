"""A currency's switches for the money that players get for nothing: the gift, and deposits."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, update

from cutcard.house.office.audit_log import switched
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import currencies
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN


@dataclass(frozen=True, slots=True)
class FreeMoney:
    currency: str
    gift: bool  # A new wallet has money in it.
    deposits: bool  # A player can add more.
    stamp: str


def in_every_currency(tx: Transaction) -> list[FreeMoney]:
    in_order = select(currencies).order_by(currencies.c.code != FUN.code, currencies.c.code)
    return [_free_money(row) for row in tx.db.execute(in_order)]


def find(tx: Transaction, code: str) -> FreeMoney:
    its_row = select(currencies).filter_by(code=tx.currency(code.upper()).code)
    return _free_money(tx.db.execute(its_row).one())


def switch(tx: Transaction, code: str, **wanted: bool) -> FreeMoney:
    """Any that is not named stays as it is. So does every wallet that has been used."""
    before = find(tx, code)
    if changes := switched(before, wanted):
        tx.check_stamp(before.stamp, f"the switches of {before.currency}")
        if before.currency == FUN.code:
            sentence = "FUN keeps its gift and deposits, since every guest is promised a balance"
            raise Refusal("bad-currency", sentence)
        tx.db.execute(update(currencies).filter_by(code=before.currency).values(wanted))
        tx.record("switch", f"currencies/{before.currency}", *changes)
    return find(tx, code)


def _free_money(row: Any) -> FreeMoney:
    state = row.code, row.gift, row.deposits
    return FreeMoney(*state, stamp_of(*state))
