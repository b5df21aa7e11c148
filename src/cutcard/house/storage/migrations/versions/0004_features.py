"""An operator's switches for the coach and turbo. Both start on, in every game."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("coach", "turbo"):
        switch = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.true())
        op.add_column("games", switch)
