"""Somewhere for the health check to try a write."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table("health_probes", sa.Column("filler", sa.LargeBinary, nullable=False))
