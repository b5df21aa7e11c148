"""Players' names and passwords, their history, and the limits that they set themselves."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("players", sa.Column("reminder_minutes", sa.Integer))
    op.create_index("rounds_of_a_wallet", "rounds", ["player_id", "currency", "finished_at", "id"])
    op.create_index("ix_tokens_player_id", "tokens", ["player_id"])
    op.create_table(
        "logins",
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
        sa.Column("password_hash", sa.Text, nullable=False),
    )
    op.create_table(
        "loss_limits",
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("currency", sa.Text, primary_key=True),
        sa.Column("amount_minor", sa.BigInteger, nullable=False),
        sa.Column("since", _MOMENT, nullable=False),
        sa.Column("changes_at", _MOMENT),
        sa.Column("next_amount_minor", sa.BigInteger),
    )
