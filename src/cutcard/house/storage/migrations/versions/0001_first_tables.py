"""Players, the ledger, rule versions, shoes, rounds and stored answers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from cutcard.house.storage.migrations.triggers import make_append_only

revision = "0001"
down_revision = None

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _create_players()
    _create_play()
    _create_ledger()
    for table in ("transfers", "rule_versions"):
        if op.get_bind().dialect.name == "postgresql":
            make_append_only(table)
            continue
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER {table}_never_{change} BEFORE {change} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )


def _required(name: str, *kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **options)


def _player_id(**options: Any) -> sa.Column[Any]:
    return _required("player_id", _KEY, sa.ForeignKey("players.id"), **options)


def _table_columns() -> list[sa.Column[Any]]:
    return [
        _player_id(),
        _required("game_id", sa.Text),
        _required("rule_version", sa.Text, sa.ForeignKey("rule_versions.version")),
        _required("currency", sa.Text),
        _required("mode", sa.Text),
    ]


def _unique_where(name: str, table: str, where: str, columns: list[str]) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=True, sqlite_where=only, postgresql_where=only)


def _create_players() -> None:
    op.create_table(
        "players",
        _required("id", _KEY, primary_key=True),
        _required("next_server_seed", sa.LargeBinary),
        _required("created_at", _MOMENT),
    )
    op.create_table(
        "tokens",
        _required("sha256", sa.LargeBinary, primary_key=True),
        _player_id(),
        _required("created_at", _MOMENT),
    )
    op.create_table(
        "answers",
        _player_id(primary_key=True),
        _required("idempotency_key", sa.Text, primary_key=True),
        _required("request_sha256", sa.LargeBinary),
        _required("answer_zlib", sa.LargeBinary),
        _required("created_at", _MOMENT),
    )


def _create_play() -> None:
    op.create_table(
        "rule_versions",
        _required("version", sa.Text, primary_key=True),
        _required("game_id", sa.Text),
        _required("file_name", sa.Text),
        _required("source", sa.Text),
        _required("created_at", _MOMENT),
    )
    op.create_table(
        "shoes",
        _required("id", _KEY, primary_key=True),
        *_table_columns(),
        _required("server_seed", sa.LargeBinary),
        _required("client_seed", sa.Text),
        _required("shuffle_version", sa.Integer),
        _required("cards_dealt", sa.Integer),
        _required("rounds_dealt", sa.Integer),
        _required("created_at", _MOMENT),
        sa.Column("retired_at", _MOMENT),
    )
    op.create_table(
        "rounds",
        _required("id", sa.Text, primary_key=True),
        *_table_columns(),
        _required("shoe_id", _KEY, sa.ForeignKey("shoes.id")),
        _required("rounds_before", sa.Integer),
        _required("cards_before", sa.Integer),
        _required("engine_version", sa.Integer),
        _required("bets", sa.JSON),
        _required("actions", sa.JSON),
        _required("cards_dealt", sa.Integer),
        _required("view", sa.Text),
        _required("created_at", _MOMENT),
        _required("acted_at", _MOMENT),
        sa.Column("finished_at", _MOMENT),
        sa.UniqueConstraint("shoe_id", "rounds_before"),
    )
    op.create_index("ix_rounds_player_id", "rounds", ["player_id"])
    table = ["player_id", "game_id", "currency", "mode"]
    _unique_where("one_live_shoe_a_table", "shoes", "retired_at IS NULL", table)
    _unique_where("one_open_round_a_table", "rounds", "finished_at IS NULL", table)


def _create_ledger() -> None:
    op.create_table(
        "accounts",
        _required("id", _KEY, primary_key=True),
        _required("kind", sa.Text),
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id")),
        _required("currency", sa.Text),
        _required("mode", sa.Text),
        sa.Column("balance_minor", sa.BigInteger),
        sa.CheckConstraint("balance_minor >= 0", name="never_overdrawn"),
        sa.UniqueConstraint("player_id", "kind", "currency", "mode"),
    )
    _unique_where(
        "one_house_account_of_a_kind", "accounts", "player_id IS NULL", ["kind", "currency", "mode"]
    )
    op.create_table(
        "transfers",
        _required("id", _KEY, primary_key=True),
        _required("kind", sa.Text),
        _required("debit_account_id", _KEY, sa.ForeignKey("accounts.id"), index=True),
        _required("credit_account_id", _KEY, sa.ForeignKey("accounts.id"), index=True),
        _required("amount_minor", sa.BigInteger),
        sa.Column("round_id", sa.Text, sa.ForeignKey("rounds.id")),
        sa.Column("event_index", sa.Integer),
        sa.Column("bet", sa.Text),
        _required("created_at", _MOMENT),
        sa.CheckConstraint("amount_minor > 0", name="positive"),
        sa.CheckConstraint("debit_account_id <> credit_account_id", name="two_accounts"),
        sa.UniqueConstraint("round_id", "event_index"),
    )
