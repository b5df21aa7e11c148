"""Calls off an open round. Bets that are settled stand, and the other stakes go back.

It works on the view alone, so it needs no hidden card, and ends a round that cannot be replayed.
"""

from dataclasses import replace

from cutcard.engine.events import DealerEnded, Reason, Settled
from cutcard.engine.golden_chip import chip_events, chip_seats
from cutcard.engine.state import Phase
from cutcard.engine.view import View, retold
from cutcard.rules.game import MAIN


def was_played_out(view: View) -> bool:
    """As every finished round is, unless it was called off."""
    return any(isinstance(event, DealerEnded) for event in reversed(view.events))


def voided(view: View) -> View:
    done = {(e.player, e.seat, e.bet, e.hand) for e in view.events if isinstance(e, Settled)}
    owners = {bet.seat: bet.player for bet in view.bets}
    stakes: dict[tuple[int, int | None, str, int | None], int] = {
        **{(b.player, b.seat, b.bet, None): b.amount for b in view.bets if b.bet != MAIN},
        **{(owners[h.seat], h.seat, MAIN, h.hand): h.stake for h in view.hands},
    }
    refunds = (
        Settled(*place[1:], stake, stake, Reason.VOID, "Round void", player=place[0])
        for place, stake in stakes.items()
        if place not in done
    )
    hands = tuple(replace(hand, in_play=False) for hand in view.hands)
    over = replace(view, phase=Phase.FINISHED, finished=True, hands=hands)
    over = replace(over, legal=(), free=(), offers=(), turns=())
    return retold(over, (*view.events, *chip_events(view, chip_seats(view), refunds)))
