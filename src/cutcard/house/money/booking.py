"""Turns a round's events into transfers."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from cutcard.engine.events import Event, Reason, Settled, Staked
from cutcard.house.money import golden_chips, ledger, loss_limits, sittings, takings_store
from cutcard.house.money.ledger import Kind, Transfer, Wallet
from cutcard.house.tables.round_store import StoredRound


def book_events(
    db: Connection, wallet: Wallet, stored: StoredRound, booked: int, may_have_limit: bool = True
) -> Wallet:
    """Those past the first `booked`. Returns the wallet after them."""
    if batch := list(transfers_of(stored.id, stored.view.events, booked)):
        wallet = ledger.post(db, wallet, batch)
    if stored.chip_grant_id and any(transfer.kind is Kind.CHIP_RETURN for transfer in batch):
        golden_chips.give_back(db, stored.chip_grant_id)
    if stored.finished:
        net_minor = stored.view.returned - stored.view.staked
        takings_store.record(db, stored)
        sittings.record(db, wallet, stored.created_at, net_minor)
        if may_have_limit:
            loss_limits.record(db, wallet, net_minor)
    return wallet


def transfers_of(round_id: str, events: Sequence[Event], start: int = 0) -> Iterator[Transfer]:
    for index, event in enumerate(events[start:], start):
        if isinstance(event, Staked):
            if event.amount:
                yield Transfer(Kind.STAKE, event.amount, round_id, index, event.bet)
            if event.golden_chip:
                yield Transfer(Kind.CHIP_STAKE, event.golden_chip, round_id, bet=event.bet)
        elif isinstance(event, Settled):
            kind = Kind.REFUND if event.reason is Reason.VOID else Kind.RETURN
            chip = event.golden_chip
            if for_cash := event.returned - (chip.won if chip else 0):
                yield Transfer(kind, for_cash, round_id, index, event.bet)
            if chip and chip.won:
                yield Transfer(Kind.CHIP_WIN, chip.won, round_id, bet=event.bet)
            if chip and chip.kept:
                yield Transfer(Kind.CHIP_RETURN, chip.value, round_id, bet=event.bet)
