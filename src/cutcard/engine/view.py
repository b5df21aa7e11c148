"""The round as the player sees it. These types have no place for a hidden card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Discriminator

from cutcard.engine.bets import ALONE, IF_ANY, Bet
from cutcard.engine.events import Ending, Event, Settled, Staked
from cutcard.engine.legality import Offer, awaited, awaited_moves, offers
from cutcard.engine.state import Hand, Phase, Round, net_by_bet
from cutcard.rules.cards import Card, total
from cutcard.rules.game import MAIN, Move
from cutcard.rules.main_bet.moves import is_free
from cutcard.rules.multipliers import Reveal, hand_multiplier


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
    free_stakes: Annotated[int, IF_ANY] = 0  # How many, each the size of the opening bet.


@dataclass(frozen=True)
class Turn:
    """A player whom the dealer is waiting for."""

    player: int
    seat: int
    moves: tuple[str, ...]
    free: Annotated[tuple[str, ...], IF_ANY] = ()  # The doubles and splits that cost nothing.


@dataclass(frozen=True)
class View:
    """The whole table's. Of a shared round, `own_view` gives one player's."""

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
    # Of a shared round. A private one has only `legal` and `free`.
    turns: Annotated[tuple[Turn, ...], IF_ANY] = field(default=(), kw_only=True)
    free: Annotated[tuple[str, ...], IF_ANY] = field(default=(), kw_only=True)

    def seats_of(self, player: int) -> list[int | None]:
        return [bet.seat for bet in self.bets if (bet.player, bet.bet) == (player, MAIN)]


def player_view(round: Round) -> View:
    face_up = round.dealer if round.dealer_shows_all else (round.upcard,)
    moves, offered, in_play = awaited_moves(round), tuple(offers(round)), _in_play(round)
    free, is_shared = _free(round, moves), round.hands[0].player != ALONE
    return View(
        phase=round.phase,
        finished=round.finished,
        legal=() if is_shared else _legal(moves, offered),
        free=() if is_shared else free,
        turns=tuple(Turn(*at, moves, free) for at in awaited(round).items()) if is_shared else (),
        offers=offered,
        reveal=round.reveal,
        dealer=DealerView(face_up, *total(face_up)),
        hands=tuple(_hand_view(round, hand, hand in in_play) for hand in round.hands),
        bets=round.bets,
        staked=round.staked,
        returned=round.returned,
        net=round.net,
        events=round.events,
    )


def own_view(view: View, player: int) -> View:
    """With everyone's cards and bets, but only this player's choices and money."""
    if player == ALONE:
        return view
    seats = view.seats_of(player)
    offered = tuple(offer for offer in view.offers if offer.seat in seats)
    moves, free = next(((t.moves, t.free) for t in view.turns if t.player == player), ((), ()))
    money = [e for e in view.events if isinstance(e, Staked | Settled) and e.player == player]
    return replace(view, legal=_legal(moves, offered), free=free, offers=offered, **_totals(money))


def retold(view: View, events: Iterable[Event]) -> View:
    """The view with other events, and the totals that follow from them."""
    events = tuple(events)
    return replace(view, events=events, **_totals(events))


def _totals(events: Sequence[Event]) -> dict[str, Any]:
    settlements = [event for event in events if isinstance(event, Settled)]
    return {
        "staked": sum(event.amount for event in events if isinstance(event, Staked)),
        "returned": sum(settled.returned for settled in settlements),
        "net": net_by_bet(settlements),
    }


def _legal(moves: tuple[str, ...], offered: Iterable[Offer]) -> tuple[str, ...]:
    return (*moves, *dict.fromkeys(offer.bet for offer in offered))


def _free(round: Round, legal: tuple[str, ...]) -> tuple[str, ...]:
    if not (round.game.has_free_stakes and (hand := round.next_hand)):
        return ()
    moves = (move for move in Move if move in legal)
    return tuple(str(move) for move in moves if is_free(round.game, round.holding(hand), move))


def _in_play(round: Round) -> list[Hand]:
    if round.awaiting_surrender:
        return [round.hands_of(seat)[0] for seat in awaited(round).values()]
    return [hand] if round.phase is Phase.PLAYING and (hand := round.next_hand) else []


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
