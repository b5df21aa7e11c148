"""The round as the player sees it. These types have no place for a hidden card."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from operator import not_
from typing import Annotated

from pydantic import Discriminator, Field

from cutcard.engine.bets import Bet
from cutcard.engine.events import Ending, Event, Settled, Staked
from cutcard.engine.legality import Offer, legal_actions, offers
from cutcard.engine.state import Hand, Phase, Round, net_by_bet
from cutcard.rules.cards import Card, total
from cutcard.rules.game import Move
from cutcard.rules.main_bet.moves import is_free
from cutcard.rules.multipliers import Reveal, hand_multiplier

# Most tables have nothing free, and their rounds are written without a word of it.
_IF_ANY = Field(exclude_if=not_)


@dataclass(frozen=True)
class DealerView:
    cards: tuple[Card, ...]  # Those face up.
    total: int
    soft: bool


@dataclass(frozen=True)
class HandView:
    seat: int
    hand: int
    cards: tuple[Card, ...]
    total: int
    soft: bool
    multiplier: Decimal | None
    stake: int  # In cash.
    ending: Ending | None
    in_play: bool
    free_stakes: Annotated[int, _IF_ANY] = 0  # How many, each the size of the opening bet.


@dataclass(frozen=True)
class View:
    phase: Phase
    finished: bool
    legal: tuple[str, ...]
    offers: tuple[Offer, ...]
    reveal: Reveal
    dealer: DealerView
    hands: tuple[HandView, ...]
    bets: tuple[Bet, ...]
    staked: int
    returned: int
    net: dict[str, int]
    # Without this, writing or reading an event tries every type in turn.
    events: tuple[Annotated[Event, Discriminator("type")], ...]
    # The doubles and splits in `legal` that cost nothing.
    free: Annotated[tuple[str, ...], _IF_ANY] = field(default=(), kw_only=True)


def player_view(round: Round) -> View:
    face_up = round.dealer if round.dealer_shows_all else (round.upcard,)
    phase, legal = round.phase, tuple(legal_actions(round))
    in_play = round.next_hand if phase in (Phase.SURRENDER, Phase.PLAYING) else None
    return View(
        phase=phase,
        finished=round.finished,
        legal=legal,
        free=_free(round, in_play, legal) if in_play and round.game.has_free_stakes else (),
        offers=tuple(offers(round)),
        reveal=round.reveal,
        dealer=DealerView(face_up, *total(face_up)),
        hands=tuple(_hand_view(round, hand, hand is in_play) for hand in round.hands),
        bets=round.bets,
        staked=round.staked,
        returned=round.returned,
        net=round.net,
        events=round.events,
    )


def retold(view: View, events: Iterable[Event]) -> View:
    """The view with other events, and the totals that follow from them."""
    events = tuple(events)
    settlements = [event for event in events if isinstance(event, Settled)]
    return replace(
        view,
        events=events,
        staked=sum(event.amount for event in events if isinstance(event, Staked)),
        returned=sum(settled.returned for settled in settlements),
        net=net_by_bet(settlements),
    )


def _free(round: Round, hand: Hand, legal: tuple[str, ...]) -> tuple[str, ...]:
    moves = (move for move in Move if move in legal)
    return tuple(str(move) for move in moves if is_free(round.game, round.holding(hand), move))


def _hand_view(round: Round, hand: Hand, in_play: bool) -> HandView:
    points, soft = total(hand.cards)
    return HandView(
        seat=hand.seat,
        hand=hand.index,
        cards=hand.cards,
        total=points,
        soft=soft,
        multiplier=hand_multiplier(hand.cards, round.reveal),
        stake=hand.stake_minor,
        ending=hand.ending,
        in_play=in_play,
        free_stakes=hand.stake.free,
    )
