"""A player's own finished rounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select, tuple_

from cutcard.engine.events import Reason, Settled
from cutcard.engine.view import DealerView, HandView, View, own_view
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.tables import round_store
from cutcard.house.tables.round_store import played
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.game import Game


@dataclass(frozen=True)
class PastBet:
    seat: int | None
    bet: str
    name: str
    staked: int  # In cash, doubles and splits included.
    returned: int
    golden_chip: bool
    voided: bool


@dataclass(frozen=True)
class PastRound:
    id: str
    game: str
    game_name: str
    game_version: str
    finished_at: datetime
    voided: bool
    staked: int
    returned: int
    bets: list[PastBet]
    hands: tuple[HandView, ...]
    dealer: DealerView


@dataclass(frozen=True)
class History:
    currency: str
    rounds: list[PastRound]
    next: str | None  # Ask again with this as `before`, for older ones.


def page(
    db: Connection,
    catalogue: Catalogue,
    player_id: int,
    currency: str,
    before: str | None,
    count: int,
) -> History:
    """The last to finish comes first."""
    finished_at, id = order = played.c.finished_at, played.c.id
    query = select(played).filter_by(player_id=player_id, currency=currency)
    query = query.where(finished_at.is_not(None))
    if before is not None:
        last = db.execute(query.with_only_columns(*order).where(id == before)).one_or_none()
        if last is None:
            raise Refusal("no-such-round", f"your history has no round {quoted(before)}")
        query = query.where(tuple_(*order) < tuple(last))
    rows = db.execute(query.order_by(finished_at.desc(), id.desc()).limit(count + 1)).all()
    past = [_past_round(db, catalogue, row) for row in rows[:count]]
    return History(currency, past, past[-1].id if len(rows) > count else None)


def finished_round(db: Connection, player_id: int, round_id: str) -> Any:
    """Its row of `played`, if it is in the player's history."""
    own = select(played).filter_by(id=round_id, player_id=player_id)
    return db.execute(own.where(played.c.finished_at.is_not(None))).one_or_none()


def _past_round(db: Connection, catalogue: Catalogue, row: Any) -> PastRound:
    view = own_view(round_store.stored_round(row).view, row.number)
    game, seats = catalogue.pinned(db, row.rule_version).game, view.seats_of(row.number)
    return PastRound(
        id=row.id,
        game=row.game_id,
        game_name=game.name,
        game_version=row.rule_version,
        finished_at=row.finished_at,
        voided=row.voided_at is not None,
        staked=view.staked,
        returned=view.returned,
        bets=list(_bets(view, game, row.number)),
        hands=tuple(hand for hand in view.hands if hand.seat in seats),
        dealer=view.dealer,
    )


def _bets(view: View, game: Game, player: int) -> Iterator[PastBet]:
    settlements = [e for e in view.events if isinstance(e, Settled) and e.player == player]
    for seat, bet in dict.fromkeys((b.seat, b.bet) for b in view.bets if b.player == player):
        settled = [each for each in settlements if (each.seat, each.bet) == (seat, bet)]
        yield PastBet(
            seat=seat,
            bet=bet,
            name=game.bet_name(bet),
            staked=sum(each.stake for each in settled),
            returned=sum(each.returned for each in settled),
            golden_chip=any(each.golden_chip for each in settled),
            voided=any(each.reason is Reason.VOID for each in settled),
        )
