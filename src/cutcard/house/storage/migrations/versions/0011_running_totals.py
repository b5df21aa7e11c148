"""Running totals of each player's sitting and loss, worked out from the rounds already played."""

from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)
_BREAK, _WINDOW = timedelta(minutes=30), timedelta(hours=24)


def _table(name: str, others: str, moments: str = "") -> sa.TableClause:
    columns = [sa.column(each, _MOMENT) for each in moments.split()]
    return sa.table(name, *map(sa.column, others.split()), *columns)


_ROUNDS = _table("rounds", "id player_id currency", "created_at finished_at")
_TRANSFERS = _table("transfers", "round_id kind amount_minor")
_LIMITS = _table("loss_limits", "player_id currency total_minor", "since")


def upgrade() -> None:
    sittings = op.create_table(
        "sittings",
        *_wallet(),
        sa.Column("began_at", _MOMENT, nullable=False),
        sa.Column("last_at", _MOMENT, nullable=False),
        sa.Column("rounds", sa.BigInteger, nullable=False),
        sa.Column("net_minor", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    marks = op.create_table(
        "loss_marks",
        *_wallet(),
        sa.Column("total_minor", sa.BigInteger, primary_key=True),
        sa.Column("made_at", _MOMENT, nullable=False),
        sqlite_with_rowid=False,
    )
    by_age = ["player_id", "currency", "made_at", "total_minor"]
    op.create_index("loss_marks_by_age", "loss_marks", by_age)
    total = sa.Column("total_minor", sa.BigInteger, nullable=False, server_default="0")
    op.add_column("loss_limits", total)

    db, present = op.get_bind(), datetime.now(UTC)
    playing = sa.select(*_ROUNDS.c["player_id", "currency"]).distinct()
    for wallet in db.execute(playing.where(_ROUNDS.c.finished_at > present - _BREAK)).all():
        op.bulk_insert(sittings, [_sitting(wallet._asdict())])
    for player_id, currency, since in db.execute(
        sa.select(*_LIMITS.c["player_id", "currency", "since"])
    ).all():
        key = {"player_id": player_id, "currency": currency}
        lost, left = _marks(key, since, present - _WINDOW)
        op.bulk_insert(marks, left)
        db.execute(sa.update(_LIMITS).filter_by(**key).values(total_minor=lost))


def _wallet() -> list[sa.Column[Any]]:
    return [
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("currency", sa.Text, primary_key=True),
    ]


def _finished(key: dict[str, Any]) -> sa.Select[*tuple[Any, ...]]:
    kind, amount = _TRANSFERS.c["kind", "amount_minor"]
    paid = kind.in_(["return", "refund", "chip-win"])
    change = sa.case((kind == "stake", -amount), (paid, amount), else_=0)
    net = sa.select(sa.func.coalesce(sa.func.sum(change), 0)).where(
        _TRANSFERS.c.round_id == _ROUNDS.c.id
    )
    return (
        sa.select(*_ROUNDS.c["created_at", "finished_at"], net.label("net"))
        .filter_by(**key)
        .where(_ROUNDS.c.finished_at.is_not(None))
    )


def _sitting(key: dict[str, Any]) -> dict[str, Any]:
    played: list[Any] = []
    with op.get_bind().execute(_finished(key).order_by(_ROUNDS.c.finished_at.desc())) as rows:
        for row in rows:
            if played and played[-1].finished_at - row.finished_at >= _BREAK:
                break
            played.append(row)
    dealt_at, ended_at, _ = played[-1]
    return key | {
        "began_at": dealt_at if ended_at - dealt_at < _BREAK else ended_at,
        "last_at": played[0].finished_at,
        "rounds": len(played),
        "net_minor": sum(int(row.net) for row in played),
    }


def _marks(key: dict[str, Any], *starts: datetime) -> tuple[int, list[dict[str, Any]]]:
    counted = _finished(key).where(*(_ROUNDS.c.finished_at >= start for start in starts))
    total, marks = 0, list[dict[str, Any]]()
    for row in op.get_bind().execute(counted.order_by(_ROUNDS.c.finished_at)):
        marks.append(key | {"total_minor": total, "made_at": row.finished_at})
        total -= int(row.net)
        while marks and marks[-1]["total_minor"] >= total:
            marks.pop()
    return total, marks
