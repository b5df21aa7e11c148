"""Rounds in the database. A stored round is its inputs, and what the player was shown."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, insert, select, update

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.bets import Bet
from cutcard.engine.view import View
from cutcard.house.money.ledger import Wallet
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import now, rounds
from cutcard.house.tables.shoes import table_of
from cutcard.house.tables.shown import Shown
from cutcard.rules.errors import Refusal, quoted

_BETS = TypeAdapter(tuple[Bet, ...])
_ADD = Prepared(insert(rounds))
_CHANGE = Prepared(update(rounds).filter_by(id=bindparam("round_id")))
_FIND = Prepared(select(rounds).filter_by(**given("id", "player_id")))
_OPEN = Prepared(
    select(rounds.c.game_id, rounds.c.id).filter_by(
        **given("player_id", "currency"), finished_at=None
    )
)


@dataclass(frozen=True, slots=True)
class StoredRound:
    id: str
    player_id: int
    game_id: str
    rule_version: str
    currency: str
    mode: str
    shoe_id: int
    rounds_before: int
    cards_before: int
    bets: tuple[Bet, ...]
    actions: tuple[str, ...]
    cards_dealt: int
    shown: Shown
    limits: object  # As JSON; None in a round from before operators set them.
    chip_grant_id: int | None
    chip_seat: int | None
    voided: bool = False
    engine_version: int = ENGINE_VERSION

    @property
    def view(self) -> View:
        return self.shown.view

    @property
    def step(self) -> int:
        return len(self.actions)


def new_id() -> str:
    """Unguessable, and in order of time, so that indexes grow at one end."""
    return f"{time.time_ns() // 1_000_000:012x}{secrets.token_hex(10)}"


def ids_between(first: datetime, last: datetime) -> tuple[str, str]:
    """The lowest and the highest id of a round dealt in that time."""
    low, high = (f"{max(int(moment.timestamp() * 1000), 0):012x}" for moment in (first, last))
    return low, high + "f" * 20


def add(db: Connection, wallet: Wallet, stored: StoredRound) -> None:
    _ADD.run(
        db,
        **table_of(wallet, stored.game_id),
        **_progress(stored),
        id=stored.id,
        rule_version=stored.rule_version,
        shoe_id=stored.shoe_id,
        rounds_before=stored.rounds_before,
        cards_before=stored.cards_before,
        engine_version=stored.engine_version,
        bets=_BETS.dump_python(stored.bets, mode="json"),
        limits=stored.limits,
        chip_grant_id=stored.chip_grant_id,
        chip_seat=stored.chip_seat,
        created_at=now(),
    )


def save(db: Connection, stored: StoredRound) -> None:
    _CHANGE.run(db, round_id=stored.id, **_progress(stored))


def _progress(stored: StoredRound) -> dict[str, object]:
    moment = now()
    progress = {
        "actions": stored.actions,
        "cards_dealt": stored.cards_dealt,
        "view": stored.shown.json,
        "acted_at": moment,
    }
    # Only what has happened is set, since SQLite rewrites every index on a column that is.
    endings = {"finished_at": stored.view.finished, "voided_at": stored.voided}
    return progress | {column: moment for column, happened in endings.items() if happened}


def find(db: Connection, player_id: int, round_id: str) -> StoredRound:
    """Another player's round is refused exactly as one that does not exist."""
    row = _FIND.first(db, id=round_id, player_id=player_id)
    if row is None:
        raise no_such_round(round_id)
    return stored_round(row)


def no_such_round(round_id: str) -> Refusal:
    return Refusal("no-such-round", f"you have no round {quoted(round_id)}")


def stored_round(row: Any) -> StoredRound:
    return StoredRound(
        id=row.id,
        player_id=row.player_id,
        game_id=row.game_id,
        rule_version=row.rule_version,
        currency=row.currency,
        mode=row.mode,
        shoe_id=row.shoe_id,
        rounds_before=row.rounds_before,
        cards_before=row.cards_before,
        bets=tuple(Bet(**bet) for bet in row.bets),
        actions=tuple(row.actions),
        cards_dealt=row.cards_dealt,
        shown=Shown(row.view, finished=row.finished_at is not None),
        limits=row.limits,
        chip_grant_id=row.chip_grant_id,
        chip_seat=row.chip_seat,
        voided=row.voided_at is not None,
        engine_version=row.engine_version,
    )


def open_rounds(db: Connection, player_id: int, currency: str) -> dict[str, str]:
    """The id of each unfinished round, by its game."""
    return dict(_OPEN.run(db, player_id=player_id, currency=currency))
