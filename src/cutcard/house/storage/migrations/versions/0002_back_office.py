"""Operators, releases and limits by currency, Golden Chips, and the audit log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from cutcard.house.storage.migrations.triggers import make_append_only

revision = "0002"
down_revision = "0001"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)
_VERSIONS = "rule_versions.version"


def upgrade() -> None:
    _extend_play()
    _create_releases()
    _create_chips()
    _create_operators()
    _create_audit_log()


def _required(name: str, *kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **options)


def _text_of(name: str, target: str, **options: Any) -> sa.Column[Any]:
    return _required(name, sa.Text, sa.ForeignKey(target), **options)


def _index_where(name: str, table: str, where: str, *columns: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)


def _extend_play() -> None:
    op.add_column("players", _required("mode", sa.Text, server_default="production"))
    op.add_column("players", sa.Column("name", sa.Text))
    op.add_column("players", sa.Column("blocked_at", _MOMENT))
    op.add_column("rounds", sa.Column("limits", sa.JSON))
    # SQLite could add this one's foreign key only by copying every round.
    op.add_column("rounds", sa.Column("chip_grant_id", sa.BigInteger))
    op.add_column("rounds", sa.Column("chip_seat", sa.Integer))
    op.add_column("rounds", sa.Column("voided_at", _MOMENT))
    op.create_index("rounds_to_search", "rounds", ["id", "mode", "game_id", "currency"])
    _index_where("void_rounds", "rounds", "voided_at IS NOT NULL", "id")


def _create_releases() -> None:
    """They start empty: the server releases its rule files in FUN when it starts."""
    currencies = op.create_table(
        "currencies",
        _required("code", sa.Text, primary_key=True),
        _required("decimals", sa.Integer),
        _required("name", sa.Text),
    )
    op.bulk_insert(currencies, [{"code": "FUN", "decimals": 2, "name": "Practice money"}])
    op.create_table(
        "games",
        _required("id", sa.Text, primary_key=True),
        _text_of("newest_version", _VERSIONS),
        sa.Column("file_version", sa.Text, sa.ForeignKey(_VERSIONS)),
        _required("paused", sa.Boolean),
    )
    op.create_table(
        "table_limits",
        _text_of("rule_version", _VERSIONS, primary_key=True),
        _text_of("currency", "currencies.code", primary_key=True),
        _required("limits", sa.JSON),
        sa.Column("reviewed_by", sa.Text),
        sa.Column("reviewed_at", _MOMENT),
    )
    op.create_table(
        "releases",
        _text_of("game_id", "games.id", primary_key=True),
        _text_of("currency", "currencies.code", primary_key=True),
        _text_of("rule_version", _VERSIONS),
    )
    op.create_table(
        "version_returns",
        _text_of("rule_version", _VERSIONS, primary_key=True),
        _required("claimed_until", _MOMENT),
        sa.Column("returns", sa.JSON),
    )


def _create_chips() -> None:
    op.create_table(
        "chip_grants",
        _required("id", _KEY, primary_key=True),
        _required("player_id", _KEY, sa.ForeignKey("players.id"), index=True),
        _text_of("currency", "currencies.code"),
        _required("value_minor", sa.BigInteger),
        _required("granted", sa.Integer),
        _required("held", sa.Integer),
        _required("lapsed", sa.Integer),
        _required("games", sa.JSON),
        _required("expires_at", _MOMENT),
        sa.Column("revoked_at", _MOMENT),
        _required("created_at", _MOMENT),
        sa.CheckConstraint("held >= 0", name="never_overspent"),
    )
    _index_where("chips_still_held", "chip_grants", "held > 0", "expires_at")
    _index_where(
        "one_chip_a_round", "transfers", "event_index IS NULL", "round_id", "kind", unique=True
    )


def _create_operators() -> None:
    op.create_table(
        "operators",
        _required("id", _KEY, primary_key=True),
        _required("name", sa.Text, unique=True),
        _required("role", sa.Text),
        _required("password_hash", sa.Text),
        _required("player_id", _KEY, sa.ForeignKey("players.id")),
        _required("created_at", _MOMENT),
    )
    op.create_table(
        "operator_sessions",
        _required("sha256", sa.LargeBinary, primary_key=True),
        _required("operator_id", _KEY, sa.ForeignKey("operators.id")),
        _required("expires_at", _MOMENT),
    )
    op.create_table(
        "setup_links",
        _required("sha256", sa.LargeBinary, primary_key=True),
        _required("expires_at", _MOMENT),
    )
    op.create_table(
        "sign_in_attempts",
        _required("id", _KEY, primary_key=True),
        _required("name_sha256", sa.LargeBinary),
        _required("address", sa.Text),
        _required("created_at", _MOMENT),
    )


def _create_audit_log() -> None:
    op.create_table(
        "audit_log",
        _required("id", _KEY, primary_key=True),
        _required("who", sa.Text),
        _required("action", sa.Text),
        _required("subject", sa.Text, index=True),
        _required("changes", sa.JSON),
        sa.Column("reason", sa.Text),
        _required("created_at", _MOMENT),
    )
    if op.get_bind().dialect.name == "postgresql":
        make_append_only("audit_log")
        return
    triggers = {
        "update": "UPDATE ON audit_log",
        "delete": "DELETE ON audit_log",
        # REPLACE deletes a row without firing the trigger above.
        "replace": "INSERT ON audit_log WHEN NEW.id IN (SELECT id FROM audit_log)",
    }
    for change, event in triggers.items():
        op.execute(
            f"CREATE TRIGGER audit_log_never_{change} BEFORE {event} "
            "BEGIN SELECT RAISE(ABORT, 'audit_log is append-only'); END"
        )
