"""The scale of each currency, by which its play money is multiplied."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("currencies", sa.Column("scale", sa.Integer, nullable=False, server_default="1"))
