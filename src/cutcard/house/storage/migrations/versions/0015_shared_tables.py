"""Tables that several players share: their seats, their clocks and their streams."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "shared_tables",
        _refers("table_id", "tables.id", primary_key=True),
        _required("link", sa.Text, unique=True),
        sa.Column("opened_by", _KEY, sa.ForeignKey("players.id")),
        sa.Column("name", sa.Text),
        _required("bet_seconds", sa.Integer),
        _required("decision_seconds", sa.Integer),
        _required("next_server_seed", sa.LargeBinary),
        _required("version", sa.BigInteger),
        sa.Column("last_round_id", sa.Text),
        sa.Column("bets_due_ms", sa.BigInteger),
        sa.Column("due_ms", sa.BigInteger),
        _required("lag_ms", sa.BigInteger),
        _required("paused", sa.Boolean),
        _required("closing", sa.Boolean),
        _required("created_at", _MOMENT),
        _required("active_at", _MOMENT),
        sa.Column("closed_at", _MOMENT),
    )
    _index_where("open_tables", "shared_tables", "closed_at IS NULL", ["table_id"])
    op.create_table(
        "table_players",
        _refers("table_id", "shared_tables.table_id", primary_key=True),
        _refers("player_id", "players.id", primary_key=True),
        _required("number", sa.Integer),
        _required("name", sa.Text),
        _required("client_seed", sa.Text),
        sa.Column("seats", sa.Text),
        sa.Column("wager", sa.Text),
        sa.Column("refused", sa.Text),
        sa.Column("refused_code", sa.Text),
        _required("leaving", sa.Boolean),
        sa.Column("due_ms", sa.BigInteger),
        sa.Column("last_round_id", sa.Text),
    )
    _index_where("seated_players", "table_players", "seats IS NOT NULL", ["table_id"])
    _index_where("seats_of_a_player", "table_players", "seats IS NOT NULL", ["player_id"])
    op.create_table(
        "table_updates",
        _required("id", _KEY, primary_key=True),
        _refers("table_id", "shared_tables.table_id"),
        _required("version", sa.BigInteger),
        _required("packed", sa.LargeBinary),
        sa.UniqueConstraint("table_id", "version"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "house_clock",
        _required("id", sa.Integer, primary_key=True, autoincrement=False),
        _required("ticked_ms", sa.BigInteger),
        _required("beat_ms", sa.BigInteger),
    )
    op.add_column("round_players", _required("number", sa.Integer, server_default="0"))
    op.drop_index("one_chip_a_round")
    of_a_player = ["round_id", "kind", "debit_account_id", "credit_account_id"]
    _index_where("one_chip_a_player", "transfers", "event_index IS NULL", of_a_player, unique=True)


def _required(name: str, *kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **options)


def _refers(name: str, target: str, **options: Any) -> sa.Column[Any]:
    return _required(name, _KEY, sa.ForeignKey(target), **options)


def _index_where(name: str, table: str, where: str, on: list[str], unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, on, unique=unique, sqlite_where=only, postgresql_where=only)
