"""Turns a round's events into transfers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from cutcard.engine.bets import ALONE
from cutcard.engine.events import Event, Reason, Settled, Staked
from cutcard.engine.view import own_view
from cutcard.house.money import golden_chips, ledger, loss_limits, sittings, takings_store
from cutcard.house.money.ledger import Kind, Transfer, Wallet
from cutcard.house.sites import feed_store
from cutcard.house.sites.feed_store import EntryKind
from cutcard.house.tables.round_store import StoredRound


class Bettor(NamedTuple):
    """One player's money in a round."""

    wallet: Wallet
    has_loss_limit: bool
    number: int = ALONE
    chip_grant_id: int | None = None
    chip_seat: int | None = None
    site_id: int | None = None


def book_events(
    db: Connection, stored: StoredRound, bettors: Sequence[Bettor], booked: int
) -> tuple[Bettor, ...]:
    """Those past the first `booked`. Returns the round's bettors after them."""
    if stored.finished:
        takings_store.record(db, stored, {each.number: each.wallet.player_id for each in bettors})
    return tuple(_book(db, stored, bettor, booked) for bettor in bettors)


def _book(db: Connection, stored: StoredRound, bettor: Bettor, booked: int) -> Bettor:
    if batch := list(transfers_of(stored.id, stored.view.events, bettor.number, booked)):
        bettor = bettor._replace(wallet=ledger.post(db, bettor.wallet, batch))
    if bettor.chip_grant_id and any(transfer.kind is Kind.CHIP_RETURN for transfer in batch):
        golden_chips.give_back(db, bettor.chip_grant_id)
    if stored.finished:
        own = own_view(stored.view, bettor.number)
        wallet, net = bettor.wallet, own.returned - own.staked
        sittings.record(db, wallet, stored.created_at, net)
        if bettor.has_loss_limit:
            loss_limits.record(db, wallet, net)
        if bettor.site_id:
            feed_store.append(db, bettor.site_id, wallet, EntryKind.ROUND, net, stored.id)
    return bettor


def transfers_of(
    round_id: str, events: Sequence[Event], player: int, start: int = 0
) -> Iterator[Transfer]:
    for index, event in enumerate(events[start:], start):
        if isinstance(event, Staked) and event.player == player:
            if event.amount:
                yield Transfer(Kind.STAKE, event.amount, round_id, index, event.bet)
            if event.golden_chip:
                yield Transfer(Kind.CHIP_STAKE, event.golden_chip, round_id, bet=event.bet)
        elif isinstance(event, Settled) and event.player == player:
            kind = Kind.REFUND if event.reason is Reason.VOID else Kind.RETURN
            chip = event.golden_chip
            if for_cash := event.returned - (chip.won if chip else 0):
                yield Transfer(kind, for_cash, round_id, index, event.bet)
            if chip and chip.won:
                yield Transfer(Kind.CHIP_WIN, chip.won, round_id, bet=event.bet)
            if chip and chip.kept:
                yield Transfer(Kind.CHIP_RETURN, chip.value, round_id, bet=event.bet)
