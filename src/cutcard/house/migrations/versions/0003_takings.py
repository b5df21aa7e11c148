"""Running totals for the reports, filled from the rounds already stored; and surveys of games."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic import TypeAdapter

from cutcard.engine.view import View
from cutcard.house.takings import bets_of
from cutcard.house.takings_store import add_to_totals

revision = "0003"
down_revision = "0002"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_KINDS: dict[str, Any] = {
    "day": sa.Date,
    "player_id": sa.BigInteger,
    **dict.fromkeys(["currency", "game_id", "rule_version", "bet", "upcard"], sa.Text),
    "opening_squares": sa.Double,
}
_MONEY = ("rounds", "staked", "returned", "voided", "refunded", "chips_played", "chip_cost")
_COMPARED = (
    *("compared_rounds", "compared_staked", "compared_returned"),
    *("opening", "opening_squares", "largest"),
)
_BET = ("currency", "game_id", "bet", "rule_version", "upcard", "day")
_ROUNDS_AT_A_TIME = 2000


def upgrade() -> None:
    is_open = sa.text("finished_at IS NULL")
    op.create_index(
        "open_rounds", "rounds", ["mode", "id"], sqlite_where=is_open, postgresql_where=is_open
    )
    op.create_table(
        "version_surveys",
        sa.Column(
            "rule_version", sa.Text, sa.ForeignKey("rule_versions.version"), primary_key=True
        ),
        sa.Column("claimed_until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("survey", sa.JSON),
    )
    op.create_table(
        "new_takings",
        sa.Column("id", _KEY, primary_key=True),
        *_columns("player_id", *_BET, *_MONEY, *_COMPARED),
    )
    by_bet = _totals("bet_takings", _BET, (*_MONEY, *_COMPARED))
    by_player = _totals("player_takings", ("player_id", "currency", "day", "game_id"), _MONEY)
    for lines in _stored_takings(op.get_bind()):
        add_to_totals(op.get_bind(), lines, by_bet, by_player)


def _columns(*names: str, is_key: bool = False) -> list[sa.Column[Any]]:
    return [
        sa.Column(name, _KINDS.get(name, sa.BigInteger), nullable=False, primary_key=is_key)
        for name in names
    ]


def _totals(name: str, key: tuple[str, ...], figures: tuple[str, ...]) -> sa.Table:
    columns = *_columns(*key, is_key=True), *_columns(*figures)
    return op.create_table(name, *columns, sqlite_with_rowid=False)


def _stored_takings(db: sa.Connection) -> Iterator[list[dict[str, object]]]:
    copied = ("currency", "game_id", "rule_version", "player_id")
    finished_at = sa.column("finished_at", sa.DateTime(timezone=True))
    rounds = sa.table("rounds", finished_at, *map(sa.column, ("id", "mode", "view", *copied)))
    finished = sa.select(rounds).where(rounds.c.mode == "production", finished_at.is_not(None))
    page = finished.order_by(rounds.c.id).limit(_ROUNDS_AT_A_TIME)
    views, last = TypeAdapter(View), ""
    while rows := db.execute(page.where(rounds.c.id > last)).mappings().all():
        lines = []
        for row in rows:
            at = row["finished_at"]  # SQLite holds UTC, without saying so.
            day = (at.astimezone(UTC) if at.tzinfo else at).date()
            of_round = {"day": day} | {name: row[name] for name in copied}
            lines += [of_round | bet for bet in bets_of(views.validate_json(row["view"]))]
        yield lines
        last = rows[-1]["id"]
