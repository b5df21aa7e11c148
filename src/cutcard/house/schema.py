"""The tables as they stand today. Only the migrations create or change them."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

# SQLite can alter a constraint only if it has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# SQLite numbers rows by itself only for a key of exactly this type, which is 64 bits there.
_Key = BigInteger().with_variant(Integer, "sqlite")
_Moment = DateTime(timezone=True)


def now() -> datetime:
    return datetime.now(UTC)


def _created_at() -> Column[datetime]:
    return Column("created_at", _Moment, nullable=False, default=now)


def _unique_where(name: str, where: str, *columns: str) -> Index:
    return Index(
        name, *columns, unique=True, sqlite_where=text(where), postgresql_where=text(where)
    )


players = Table(
    "players",
    metadata,
    Column("id", _Key, primary_key=True),
    Column("next_server_seed", LargeBinary, nullable=False),
    _created_at(),
)

tokens = Table(
    "tokens",
    metadata,
    Column("sha256", LargeBinary, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    _created_at(),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", _Key, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("player_id", ForeignKey("players.id")),
    Column("currency", Text, nullable=False),
    Column("mode", Text, nullable=False),
    # Null for the house's accounts: a balance there would be one row for every bet to queue on.
    Column("balance_minor", BigInteger),
    CheckConstraint("balance_minor >= 0", name="never_overdrawn"),
    UniqueConstraint("player_id", "kind", "currency", "mode"),
    _unique_where("one_house_account_of_a_kind", "player_id IS NULL", "kind", "currency", "mode"),
)

rule_versions = Table(
    "rule_versions",
    metadata,
    Column("version", Text, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("source", Text, nullable=False),
    _created_at(),
)

shoes = Table(
    "shoes",
    metadata,
    Column("id", _Key, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("game_id", Text, nullable=False),
    Column("rule_version", ForeignKey("rule_versions.version"), nullable=False),
    Column("currency", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("server_seed", LargeBinary, nullable=False),
    Column("client_seed", Text, nullable=False),
    Column("shuffle_version", Integer, nullable=False),
    Column("cards_dealt", Integer, nullable=False),  # In finished rounds.
    Column("rounds_dealt", Integer, nullable=False),
    _created_at(),
    Column("retired_at", _Moment),
    _unique_where(
        "one_live_shoe_a_table", "retired_at IS NULL", "player_id", "game_id", "currency", "mode"
    ),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("game_id", Text, nullable=False),
    Column("rule_version", ForeignKey("rule_versions.version"), nullable=False),
    Column("currency", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("shoe_id", ForeignKey("shoes.id"), nullable=False),
    Column("rounds_before", Integer, nullable=False),  # From the same shoe.
    Column("cards_before", Integer, nullable=False),
    Column("engine_version", Integer, nullable=False),
    Column("bets", JSON, nullable=False),
    Column("actions", JSON, nullable=False),
    Column("cards_dealt", Integer, nullable=False),
    # What the player was shown, events included: it outlives the engine that played it.
    Column("view", Text, nullable=False),
    _created_at(),
    Column("acted_at", _Moment, nullable=False),
    Column("finished_at", _Moment),
    UniqueConstraint("shoe_id", "rounds_before"),
    _unique_where(
        "one_open_round_a_table", "finished_at IS NULL", "player_id", "game_id", "currency", "mode"
    ),
)

# One row is both entries of a transfer, so the books cannot be half written.
transfers = Table(
    "transfers",
    metadata,
    Column("id", _Key, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("debit_account_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("credit_account_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("amount_minor", BigInteger, nullable=False),
    Column("round_id", ForeignKey("rounds.id")),
    Column("event_index", Integer),
    Column("bet", Text),
    _created_at(),
    CheckConstraint("amount_minor > 0", name="positive"),
    CheckConstraint("debit_account_id <> credit_account_id", name="two_accounts"),
    UniqueConstraint("round_id", "event_index"),  # No stake or payout is booked twice.
)

answers = Table(
    "answers",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("idempotency_key", Text, primary_key=True),
    Column("request_sha256", LargeBinary, nullable=False),
    Column("answer_zlib", LargeBinary, nullable=False),
    _created_at(),
)
