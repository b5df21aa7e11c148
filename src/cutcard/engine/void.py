"""Calls off an open round. Bets that are settled stand, and the other stakes go back.

It works on the view alone, so it needs no hidden card, and ends a round that cannot be replayed.
"""

from dataclasses import replace

from cutcard.engine.events import DealerEnded, Reason, Settled
from cutcard.engine.golden_chip import chip_events
from cutcard.engine.state import Phase
from cutcard.engine.view import View, retold
from cutcard.rules.game import MAIN


def was_played_out(view: View) -> bool:
    """As every finished round is, unless it was called off."""
    return any(isinstance(event, DealerEnded) for event in reversed(view.events))


def voided(view: View, chip_seat: int | None) -> View:
    done = {(e.seat, e.bet, e.hand) for e in view.events if isinstance(e, Settled)}
    stakes: dict[tuple[int | None, str, int | None], int] = {
        **{(bet.seat, bet.bet, None): bet.amount for bet in view.bets if bet.bet != MAIN},
        **{(hand.seat, MAIN, hand.hand): hand.stake for hand in view.hands},
    }
    refunds = (
        Settled(*place, stake, stake, Reason.VOID, "Round void")
        for place, stake in stakes.items()
        if place not in done
    )
    hands = tuple(replace(hand, in_play=False) for hand in view.hands)
    over = replace(
        view, phase=Phase.FINISHED, finished=True, legal=(), free=(), offers=(), hands=hands
    )
    return retold(over, (*view.events, *chip_events(view, chip_seat, refunds)))
