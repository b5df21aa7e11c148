"""Keeps the lab's tables to a fixed number, by clearing away the oldest that are not in use.

A table goes with its rules, shoes, rounds and transfers, which the database allows of the lab's
alone. What it won or lost stays in its visitor's balance, so the books hold at every step.
"""

from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, Select, delete, func, or_, select

from cutcard.house.money import ledger
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import (
    lab_tables,
    now,
    round_players,
    rounds,
    rule_versions,
    shoes,
    tables,
    transfers,
)
from cutcard.house.tables import idempotency
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN

MAX_TABLES = 10_000
IN_USE_FOR = timedelta(hours=1)
_SHOES_AT_ONCE = 20  # So that a table of many rounds keeps no player waiting.


def make_room(database: Database) -> None:
    """For one more table."""
    while True:
        with database.reading() as db:
            if db.execute(select(func.count()).select_from(lab_tables)).scalar_one() < MAX_TABLES:
                return
            table = db.execute(_idle_tables().order_by(lab_tables.c.opened_at).limit(1)).first()
        if table is None:
            sentence = f"all {MAX_TABLES:,} of this house's lab tables are in use; try again later"
            raise Refusal("lab-full", sentence)
        with database.writing(table.player_id) as db:
            if db.execute(_idle_tables().filter_by(game_id=table.game_id)).first():
                _clear_some(db, table)


def _idle_tables() -> Select[Any]:
    moment = now() - IN_USE_FOR
    in_play = (
        select(rounds.c.id)
        .join(shoes)
        .where(
            shoes.c.rule_version == lab_tables.c.rule_version,
            or_(rounds.c.finished_at.is_(None), rounds.c.acted_at > moment),
        )
    )
    return select(lab_tables).where(lab_tables.c.opened_at <= moment, ~in_play.exists())


def _clear_some(db: Connection, table: Any) -> None:
    """A few of its shoes or, once there are none, the table itself."""
    its_shoes = select(shoes.c.id).filter_by(rule_version=table.rule_version)
    if ids := db.scalars(its_shoes.limit(_SHOES_AT_ONCE)).all():
        played = select(rounds.c.id).where(rounds.c.shoe_id.in_(ids))
        wallet = ledger.wallets_of(db, table.player_id)[FUN.code]
        ledger.carry_forward(db, wallet, transfers.c.round_id.in_(played))
        idempotency.forget(db, table.player_id, db.scalars(played).all())
        db.execute(delete(round_players).where(round_players.c.round_id.in_(played)))
        db.execute(delete(rounds).where(rounds.c.shoe_id.in_(ids)))
        db.execute(delete(shoes).where(shoes.c.id.in_(ids)))
        return
    db.execute(delete(tables).filter_by(player_id=table.player_id, game_id=table.game_id))
    db.execute(delete(lab_tables).filter_by(game_id=table.game_id))
    db.execute(delete(rule_versions).filter_by(version=table.rule_version))
