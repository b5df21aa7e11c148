"""What each bet of a finished round adds to the reports. Money is cash, in minor units."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any, Self

from cutcard.engine.events import CardDealt, HoleCardDealt, Reason, Settled, Staked
from cutcard.engine.view import View
from cutcard.engine.void import was_played_out
from cutcard.rules.cards import Card, showing
from cutcard.rules.game import INSURANCE, MAIN


@dataclass(frozen=True)
class Money:
    rounds: int = 0
    staked: int = 0  # Doubles and splits included.
    returned: int = 0  # Stakes included.
    voided: int = 0  # Rounds.
    refunded: int = 0  # By a void, and so neither staked nor returned.
    chips_played: int = 0  # The face value of Golden Chips used up.
    chip_cost: int = 0  # The cash that they won, which is not in `returned`.


@dataclass(frozen=True)
class Compared:
    """The part of a bet's play that theory speaks for, and how unevenly it was staked."""

    compared_rounds: int = 0
    compared_staked: int = 0
    compared_returned: int = 0
    opening: int = 0  # Before doubles and splits.
    opening_squares: float = 0  # Each round's, all seats together, squared.
    largest: int = 0  # Of a round's opening stakes. The one figure that is not a sum.

    @classmethod
    def total(cls, parts: Iterable[Sequence[Any]]) -> Self:
        """Of these figures, given in their order."""
        *summed, largest = zip(*parts, strict=True)
        return cls(*[*map(sum, summed), max(largest)])


def bets_of(view: View) -> Iterator[tuple[int, dict[str, object]]]:
    """For each player's bet: its id, what the dealer showed if it came after the deal, its figures.

    All face one dealer, so the first to make a bet carries the whole table's `Compared` for it.
    """
    by_bet: defaultdict[str, list[Settled]] = defaultdict(list)
    for event in view.events:
        if isinstance(event, Settled):
            by_bet[event.bet].append(event)
    is_void = not was_played_out(view)  # At the last call a void may have nothing to refund.
    after_deal = dropwhile(lambda event: not isinstance(event, CardDealt), view.events)
    late = {event.bet for event in after_deal if isinstance(event, Staked)} - {MAIN, INSURANCE}
    for bet, settled in by_bet.items():
        upcard = showing(_face_up(view)) if bet in late else ""
        compared = Compared() if is_void else _compared(view, bet, settled)
        for player in dict.fromkeys(each.player for each in settled):
            money = _money([each for each in settled if each.player == player], is_void)
            yield player, {"bet": bet, "upcard": upcard, **vars(money), **vars(compared)}
            compared = Compared()


def _face_up(view: View) -> Sequence[Card]:
    return view.dealer.cards[: 1 if HoleCardDealt() in view.events else 2]


def _money(settled: Sequence[Settled], is_void: bool) -> Money:
    staked = returned = refunded = chips_played = chip_cost = 0
    for each in settled:
        if each.reason is Reason.VOID:
            refunded += each.stake
            continue
        staked, returned = staked + each.stake, returned + each.returned
        if chip := each.golden_chip:
            chip_cost += chip.won
            chips_played += 0 if chip.kept else chip.value
    return Money(
        rounds=int(not is_void),
        staked=staked,
        returned=returned - chip_cost,
        voided=int(is_void),
        refunded=refunded,
        chips_played=chips_played,
        chip_cost=chip_cost,
    )


def _compared(view: View, bet: str, settled: Sequence[Settled]) -> Compared:
    """A Golden Chip's seat is played for other stakes, and theory leaves out a seat-bust push."""
    left_out = {e.seat for e in settled if e.golden_chip or e.reason is Reason.SEAT_BUST_PUSH}
    opening = sum(e.amount for e in view.bets if e.bet == bet and e.seat not in left_out)
    kept = [each for each in settled if each.seat not in left_out]
    return Compared(
        compared_rounds=int(bool(kept)),
        compared_staked=sum(each.stake for each in kept),
        compared_returned=sum(each.returned for each in kept),
        opening=opening,
        opening_squares=float(opening**2),
        largest=opening,
    )
