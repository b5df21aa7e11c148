"""Marks a version that an operator has discarded. Its row stays, for the rounds that pin it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("rule_versions", sa.Column("discarded_at", sa.DateTime(timezone=True)))
