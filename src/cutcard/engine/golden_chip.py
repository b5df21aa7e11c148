"""A Golden Chip as a seat's main bet. It changes no card and no choice, only what is cash."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from cutcard.engine.events import ChipResult, Event, Settled, Staked
from cutcard.engine.view import View, retold
from cutcard.rules.game import MAIN


def with_golden_chips(view: View, seats: Collection[int]) -> View:
    """A round played for cash, as it is when these seats' main bets are chips."""
    return retold(view, chip_events(view, seats, view.events)) if seats else view


def chip_seats(view: View) -> list[int]:
    return [e.seat for e in view.events if isinstance(e, Staked) and e.golden_chip and e.seat]


def chip_events(view: View, seats: Collection[int], events: Iterable[Event]) -> Iterator[Event]:
    values = {bet.seat: bet.amount for bet in view.bets if bet.bet == MAIN and bet.seat in seats}
    for event in events:
        if not (isinstance(event, Staked | Settled) and event.bet == MAIN and event.seat in values):
            yield event
        elif isinstance(event, Staked):
            is_opening = event.hand is None
            yield replace(event, amount=0, golden_chip=event.amount) if is_opening else event
        elif event.hand == 0:  # After a split the chip stays with the first hand.
            first = next(hand for hand in view.hands if hand.seat == event.seat)
            yield _settled(event, values[event.seat], first.free_stakes)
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
