"""A Golden Chip as one seat's main bet. It changes no card and no choice, only what is cash."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cutcard.engine.events import ChipResult, Event, Reason, Settled, Staked
from cutcard.engine.view import View, retold
from cutcard.rules.game import MAIN


def with_golden_chip(view: View, seat: int | None) -> View:
    """A round played for cash, as it is when this seat's main bet is a chip."""
    return view if seat is None else retold(view, chip_events(view, seat, view.events))


def chip_events(view: View, seat: int | None, events: Iterable[Event]) -> Iterator[Event]:
    values = {bet.seat: bet.amount for bet in view.bets if bet.bet == MAIN}
    for event in events:
        if isinstance(event, Staked) and (event.seat, event.bet, event.hand) == (seat, MAIN, None):
            yield replace(event, amount=0, golden_chip=event.amount)
        # After a split the chip stays with the first hand.
        elif isinstance(event, Settled) and (event.seat, event.bet, event.hand) == (seat, MAIN, 0):
            yield _settled(event, values[seat])
        else:
            yield event


def _settled(cash: Settled, value_minor: int) -> Settled:
    if cash.returned >= cash.stake:
        returned = cash.returned - value_minor
        # A double is a second bet of the same size, so the chip's share is all or exactly half.
        won = (cash.returned - cash.stake) * value_minor // cash.stake
    else:
        returned = cash.returned if cash.reason is Reason.DOUBLE_RETURNED else 0
        won = 0
    chip = ChipResult(value_minor, won, kept=cash.returned == cash.stake)
    return replace(cash, stake=cash.stake - value_minor, returned=returned, golden_chip=chip)
