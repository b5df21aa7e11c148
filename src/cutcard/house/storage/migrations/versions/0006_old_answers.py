"""Finds the stored answers that have yet to be emptied, oldest first."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    kept = sa.text("length(answer_zlib) > 0")
    op.create_index(
        "answers_still_kept", "answers", ["created_at"], sqlite_where=kept, postgresql_where=kept
    )
