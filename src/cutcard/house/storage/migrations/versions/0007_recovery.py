"""Recovery codes, and what lets the house tell a device that it was signed out."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("logins", sa.Column("previous_password_hash", sa.Text))
    op.add_column("logins", sa.Column("recovery_sha256", sa.LargeBinary))
    op.add_column("logins", sa.Column("recovery_made_at", sa.DateTime(timezone=True)))
    op.create_table(
        "ended_tokens",
        sa.Column("sha256", sa.LargeBinary, primary_key=True),
        sa.Column("ending", sa.Text, nullable=False),
    )
