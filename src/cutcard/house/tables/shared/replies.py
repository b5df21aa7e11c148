"""What is said of a shared table. Nothing here has a place for a balance or a hidden card."""

from dataclasses import dataclass
from datetime import datetime

import orjson

from cutcard.engine.legality import Offer
from cutcard.engine.view import View, own_view
from cutcard.fairness.seeds import commitment
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.replies import bounded, round_json, standing_of
from cutcard.house.tables.round_store import StoredRound
from cutcard.house.tables.seats import Dealt
from cutcard.house.tables.shared.table import SharedTable, Sitter, TablePhase
from cutcard.rules.game import Game


@dataclass(frozen=True)
class BetDown:
    seat: int | None
    bet: str
    amount: int
    golden_chip: bool


@dataclass(frozen=True)
class SeatedPlayer:
    player: int
    name: str
    seats: list[int]
    bets: list[BetDown]
    decides_by: datetime | None
    leaving: bool


@dataclass(frozen=True)
class TableState:
    """The same for everyone."""

    id: str
    game: str
    currency: str
    name: str | None
    bet_seconds: int
    decision_seconds: int
    version: int
    phase: TablePhase
    closing: bool
    bets_close_at: datetime | None
    players: list[SeatedPlayer]
    last_round: str | None
    next_commitment: str


@dataclass(frozen=True)
class TableReply(TableState):
    you: int | None
    round: str | None
    refused: str | None
    refused_code: str | None


@dataclass(frozen=True)
class _Part:
    """All of which follows from the chips and cards on the felt."""

    player: int
    seats: list[int | None]
    step: int
    legal: tuple[str, ...]
    free: tuple[str, ...]
    offers: tuple[Offer, ...]
    staked: int
    returned: int


def state_of(table: SharedTable) -> TableState:
    return TableState(
        id=table.link,
        game=table.game_id,
        currency=table.currency,
        name=table.name,
        bet_seconds=table.bet_seconds,
        decision_seconds=table.decision_seconds,
        version=table.version,
        phase=table.phase,
        closing=table.closing and not table.closed_at,
        bets_close_at=table.time.moment_of(table.bets_due_ms),
        players=[_seated(table, sitter) for sitter in table.seated],
        last_round=table.dealt.round.id if table.dealt else None,
        next_commitment=commitment(table.next_server_seed),
    )


def table_reply(table: SharedTable, asker: Sitter | None) -> bytes:
    """A `TableReply` in JSON."""
    reply = TableReply(
        **vars(state_of(table)),
        you=asker.number if asker else None,
        round=asker.last_round_id if asker else None,
        refused=asker.refused if asker else None,
        refused_code=asker.refused_code if asker else None,
    )
    return orjson.dumps(reply)


def event_data(table: SharedTable, game: Game | None) -> bytes:
    """With the latest round too, if its game is given."""
    state = state_of(table)
    if not (game and table.dealt):
        return orjson.dumps(state)
    return b'%b,"play":%b}' % (orjson.dumps(state)[:-1], _play(game, table.dealt, state))


def _play(game: Game, dealt: Dealt, state: TableState) -> bytes:
    stored, shoe, bettors = dealt
    view = bounded(game, stored.view)
    standing = standing_of(game, stored, shoe, state.next_commitment, shoe.retired)
    parts = [
        _part(game, stored, own_view(stored.view, each.number), each.number) for each in bettors
    ]
    return round_json(stored, view, vars(standing) | {"table": state.id, "players": parts})


def _part(game: Game, stored: StoredRound, own: View, number: int) -> _Part:
    choices = own.legal, own.free, bounded(game, own).offers
    step = len(stored.steps_of(number))
    return _Part(number, own.seats_of(number), step, *choices, own.staked, own.returned)


def _seated(table: SharedTable, sitter: Sitter) -> SeatedPlayer:
    bets, chip, _ = sitter.wager or Wager(())
    return SeatedPlayer(
        player=sitter.number,
        name=sitter.name,
        seats=sorted(sitter.seats),
        bets=[BetDown(b.seat, b.bet, b.amount, bool(chip and chip.bet == b)) for b in bets],
        decides_by=table.time.moment_of(sitter.due_ms),
        leaving=sitter.is_going,
    )
