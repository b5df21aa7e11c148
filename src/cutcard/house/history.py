"""A player's own past: their finished rounds, and what the present sitting has come to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, select, tuple_, update

from cutcard.engine.events import Settled
from cutcard.engine.view import DealerView, HandView, View
from cutcard.house import round_store
from cutcard.house.catalogue import Catalogue
from cutcard.house.ledger import Kind
from cutcard.house.schema import now, players, rounds, transfers
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.game import Game
from cutcard.rules.rule_file import RuleFile

BREAK = timedelta(minutes=30)  # So long without finishing a round ends a sitting.

_CASH_IN = (Kind.RETURN, Kind.REFUND, Kind.CHIP_WIN)


@dataclass(frozen=True)
class PastBet:
    seat: int | None
    bet: str
    name: str
    staked: int  # In cash, doubles and splits included.
    returned: int
    golden_chip: bool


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


@dataclass(frozen=True)
class Sitting:
    currency: str
    seconds: int | None  # Since its first deal; None until then.
    rounds: int
    net: int
    ends_in_s: int | None  # Unless another round is finished by then.
    reminder_minutes: int | None


@dataclass(frozen=True, slots=True)
class Pinned:
    rules: RuleFile
    finished_at: datetime


def page(
    db: Connection,
    catalogue: Catalogue,
    player_id: int,
    currency: str,
    before: str | None,
    count: int,
) -> History:
    """The last to finish comes first."""
    finished_at, id = order = rounds.c.finished_at, rounds.c.id
    query = select(rounds).where(_own(player_id, currency), finished_at.is_not(None))
    if before is not None:
        last = db.execute(query.with_only_columns(*order).where(id == before)).one_or_none()
        if last is None:
            raise Refusal("no-such-round", f"your history has no round {quoted(before)}")
        query = query.where(tuple_(*order) < tuple(last))
    rows = db.execute(query.order_by(finished_at.desc(), id.desc()).limit(count + 1)).all()
    past = [_past_round(db, catalogue, row) for row in rows[:count]]
    return History(currency, past, past[-1].id if len(rows) > count else None)


def pinned(db: Connection, catalogue: Catalogue, player_id: int, round_id: str) -> Pinned | None:
    """What a replay of one of the player's finished rounds is drawn from."""
    row = db.execute(select(rounds).filter_by(id=round_id, player_id=player_id)).one_or_none()
    if row is None or row.finished_at is None:
        return None
    return Pinned(catalogue.bound(db, row.rule_version, row.limits), row.finished_at)


def sitting(db: Connection, player_id: int, currency: str) -> Sitting:
    """Of finished rounds only, so that a stake on the table is not yet a loss."""
    own, finished_at = _own(player_id, currency), rounds.c.finished_at
    present = first = now()
    last, count = None, 0
    newest_first = select(finished_at).where(own, finished_at.is_not(None))
    with db.execute(newest_first.order_by(finished_at.desc())) as moments:
        for (moment,) in moments:
            if first - moment >= BREAK:
                break
            first, last, count = moment, last or moment, count + 1
    # A round left open for longer than a break does not date the sitting back to its deal.
    deals = select(func.min(rounds.c.created_at)).where(own, rounds.c.created_at > first - BREAK)
    began = db.scalar(deals.where(finished_at == first if count else finished_at.is_(None)))
    began = began or (first if count else None)
    return Sitting(
        currency=currency,
        seconds=_seconds(present - began) if began else None,
        rounds=count,
        net=cash_net(db, player_id, currency, finished_at >= first),
        ends_in_s=_seconds((last or began) + BREAK - present) if began else None,
        reminder_minutes=db.scalar(select(players.c.reminder_minutes).filter_by(id=player_id)),
    )


def set_reminder(db: Connection, player_id: int, minutes: int | None) -> None:
    db.execute(update(players).filter_by(id=player_id).values(reminder_minutes=minutes))


def cash_net(db: Connection, player_id: int, currency: str, which: ColumnElement[bool]) -> int:
    """What those rounds have returned, less what they took. Deposits are no part of it."""
    kind, amount = transfers.c.kind, transfers.c.amount_minor
    change = case((kind == Kind.STAKE, -amount), (kind.in_(_CASH_IN), amount), else_=0)
    query = select(func.sum(change)).select_from(rounds.join(transfers))
    return int(db.scalar(query.where(_own(player_id, currency), which)) or 0)


def _seconds(span: timedelta) -> int:
    return max(int(span.total_seconds()), 0)


def _own(player_id: int, currency: str) -> ColumnElement[bool]:
    return (rounds.c.player_id == player_id) & (rounds.c.currency == currency)


def _past_round(db: Connection, catalogue: Catalogue, row: Any) -> PastRound:
    view, game = round_store.stored_round(row).view, catalogue.pinned(db, row.rule_version).game
    return PastRound(
        id=row.id,
        game=row.game_id,
        game_name=game.name,
        game_version=row.rule_version,
        finished_at=row.finished_at,
        voided=row.voided_at is not None,
        staked=view.staked,
        returned=view.returned,
        bets=list(_bets(view, game)),
        hands=view.hands,
        dealer=view.dealer,
    )


def _bets(view: View, game: Game) -> Iterator[PastBet]:
    by_place: dict[tuple[int | None, str], list[Settled]] = {
        (bet.seat, bet.bet): [] for bet in view.bets
    }
    for event in view.events:
        if isinstance(event, Settled):
            by_place[event.seat, event.bet].append(event)
    for (seat, bet), settled in by_place.items():
        yield PastBet(
            seat=seat,
            bet=bet,
            name=game.bet_name(bet),
            staked=sum(each.stake for each in settled),
            returned=sum(each.returned for each in settled),
            golden_chip=any(each.golden_chip for each in settled),
        )
