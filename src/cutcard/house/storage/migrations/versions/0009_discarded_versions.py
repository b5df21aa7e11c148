"""Marks a version that was discarded, or came again. Its own row can never change."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "version_marks",
        sa.Column(
            "rule_version", sa.Text, sa.ForeignKey("rule_versions.version"), primary_key=True
        ),
        sa.Column("discarded", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
