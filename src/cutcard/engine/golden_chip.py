"""A Golden Chip as one seat's main bet. It changes no card and no choice, only what is cash."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cutcard.engine.events import ChipResult, Event, Settled, Staked
from cutcard.engine.view import View, retold
from cutcard.rules.game import MAIN


def with_golden_chip(view: View, seat: int | None) -> View:
    """A round played for cash, as it is when this seat's main bet is a chip."""
    return view if seat is None else retold(view, chip_events(view, seat, view.events))


def chip_events(view: View, seat: int | None, events: Iterable[Event]) -> Iterator[Event]:
    values = {bet.seat: bet.amount for bet in view.bets if bet.bet == MAIN}
    free = sum(hand.free_stakes for hand in view.hands if (hand.seat, hand.hand) == (seat, 0))
    for event in events:
        if isinstance(event, Staked) and (event.seat, event.bet, event.hand) == (seat, MAIN, None):
            yield replace(event, amount=0, golden_chip=event.amount)
        # After a split the chip stays with the first hand.
        elif isinstance(event, Settled) and (event.seat, event.bet, event.hand) == (seat, MAIN, 0):
            yield _settled(event, values[seat], free)
        else:
            yield event


def _settled(cash: Settled, value_minor: int, free_stakes: int) -> Settled:
    stake, profit = cash.stake - value_minor, cash.returned - cash.stake
    if profit >= 0:
        # Every part of a hand's stake wins alike.
        won = profit // (cash.stake // value_minor + free_stakes)
        returned = cash.returned - value_minor
    else:
        # The chip is the first part of a stake to be lost, and none of it comes back as cash.
        won, returned = 0, min(cash.returned, stake)
    chip = ChipResult(value_minor, won, kept=profit == 0)
    return replace(cash, stake=stake, returned=returned, golden_chip=chip)
