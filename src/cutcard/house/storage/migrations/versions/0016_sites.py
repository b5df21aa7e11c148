"""Operators' sites: their keys, players, links, receipts, feeds and takings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)
_SUMS = (
    "rounds staked returned voided refunded chips_played chip_cost "
    "compared_rounds compared_staked compared_returned opening"
)


def upgrade() -> None:
    op.create_table(
        "sites",
        _required("id", _KEY, primary_key=True),
        _required("name", sa.Text),
        _required("origins", sa.JSON),
        sa.Column("key_sha256", sa.LargeBinary, unique=True),
        _required("key_changed_at", _MOMENT),
        _required("created_at", _MOMENT),
    )
    op.add_column("players", sa.Column("site_id", sa.BigInteger))
    op.add_column("players", sa.Column("site_player", sa.Text))
    named = ["site_id", "site_player"]
    _index_where("players_of_a_site", "players", "site_id IS NOT NULL", named, unique=True)
    for switch in ("gift", "deposits"):
        op.add_column("currencies", _required(switch, sa.Boolean, server_default=sa.true()))
    op.create_table(
        "launches",
        _required("sha256", sa.LargeBinary, primary_key=True),
        _refers("site_id", "sites.id"),
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), index=True),
        *(_required(name, sa.Text) for name in ("game_id", "currency", "lobby_url", "cashier_url")),
        sa.Column("token_sha256", sa.LargeBinary),
        _required("expires_at", _MOMENT, index=True),
    )
    _index_where("live_sessions", "launches", "token_sha256 IS NOT NULL", ["expires_at"])
    op.create_table(
        "replay_links",
        _required("sha256", sa.LargeBinary, primary_key=True),
        _refers("player_id", "players.id"),
        _required("round_id", sa.Text),
        _required("expires_at", _MOMENT),
    )
    op.create_table(
        "site_receipts",
        _refers("site_id", "sites.id", primary_key=True),
        _required("key_hash", sa.LargeBinary, primary_key=True),
        _required("request_hash", sa.LargeBinary),
        sa.Column("answer", sa.LargeBinary),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "site_feed",
        _required("id", _KEY, primary_key=True),
        _refers("site_id", "sites.id"),
        sa.Column("number", sa.BigInteger),
        _refers("player_id", "players.id"),
        _required("kind", sa.Text),
        _required("currency", sa.Text),
        _required("amount_minor", sa.BigInteger),
        sa.Column("reference", sa.Text),
        _required("created_at", _MOMENT),
    )
    place = ["site_id", "number"]
    _index_where("numbered_entries", "site_feed", "number IS NOT NULL", place, unique=True)
    _index_where("unnumbered_entries", "site_feed", "number IS NULL", ["site_id", "id"])
    op.create_table(
        "site_takings",
        _required("site_id", sa.BigInteger, primary_key=True),
        *(
            _required(name, sa.Text, primary_key=True)
            for name in ("currency", "game_id", "bet", "rule_version", "upcard")
        ),
        _required("day", sa.Date, primary_key=True),
        *(_required(name, sa.BigInteger) for name in _SUMS.split()),
        _required("opening_squares", sa.Double),
        _required("largest", sa.BigInteger),
        sqlite_with_rowid=False,
    )


def _required(name: str, *kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **options)


def _refers(name: str, target: str, **options: Any) -> sa.Column[Any]:
    return _required(name, _KEY, sa.ForeignKey(target), **options)


def _index_where(name: str, table: str, where: str, on: list[str], unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, on, unique=unique, sqlite_where=only, postgresql_where=only)
