"""Running totals for the reports, filled from the rounds already stored; and surveys of games."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_KINDS: dict[str, Any] = {
    "day": sa.Date,
    "player_id": sa.BigInteger,
    **dict.fromkeys(["currency", "game_id", "rule_version", "bet", "upcard"], sa.Text),
    "opening_squares": sa.Double,
}
_MONEY = ("rounds", "staked", "returned", "voided", "refunded", "chips_played", "chip_cost")
_COMPARED = (
    *("compared_rounds", "compared_staked", "compared_returned"),
    *("opening", "opening_squares", "largest"),
)
_BET = ("currency", "game_id", "bet", "rule_version", "upcard", "day")
_ROUNDS_AT_A_TIME = 2000


def upgrade() -> None:
    is_open = sa.text("finished_at IS NULL")
    op.create_index(
        "open_rounds", "rounds", ["mode", "id"], sqlite_where=is_open, postgresql_where=is_open
    )
    op.create_table(
        "version_surveys",
        sa.Column(
            "rule_version", sa.Text, sa.ForeignKey("rule_versions.version"), primary_key=True
        ),
        sa.Column("claimed_until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("survey", sa.JSON),
    )
    lines = op.create_table(
        "new_takings",
        sa.Column("id", _KEY, primary_key=True),
        *_columns("player_id", *_BET, *_MONEY, *_COMPARED),
    )
    by_bet = _totals("bet_takings", _BET, (*_MONEY, *_COMPARED))
    by_player = _totals("player_takings", ("player_id", "currency", "day", "game_id"), _MONEY)
    for batch in _stored_takings(op.get_bind()):
        op.bulk_insert(lines, batch)
    _add_up(lines, by_bet, counts=sa.true())
    _add_up(lines, by_player, counts=lines.c.bet == "main")  # Every round has one main bet.
    op.execute(lines.delete())


def _columns(*names: str, is_key: bool = False) -> list[sa.Column[Any]]:
    return [
        sa.Column(name, _KINDS.get(name, sa.BigInteger), nullable=False, primary_key=is_key)
        for name in names
    ]


def _totals(name: str, key: tuple[str, ...], figures: tuple[str, ...]) -> sa.Table:
    columns = *_columns(*key, is_key=True), *_columns(*figures)
    return op.create_table(name, *columns, sqlite_with_rowid=False)


def _add_up(lines: sa.Table, totals: sa.Table, counts: sa.ColumnElement[bool]) -> None:
    key = {column.name: lines.c[column.name] for column in totals.primary_key}
    figures: dict[str, Any] = {name: sa.func.sum(lines.c[name]) for name in (*_MONEY, *_COMPARED)}
    figures["largest"] = sa.func.max(lines.c.largest)
    for name in ("rounds", "voided"):
        figures[name] = sa.func.sum(sa.case((counts, lines.c[name]), else_=0))
    added = sa.select(*((key | figures)[column.name] for column in totals.c))
    op.execute(totals.insert().from_select(totals.c.keys(), added.group_by(*key.values())))


def _stored_takings(db: sa.Connection) -> Iterator[list[dict[str, object]]]:
    copied = ("currency", "game_id", "rule_version", "player_id")
    finished_at = sa.column("finished_at", sa.DateTime(timezone=True))
    rounds = sa.table("rounds", finished_at, *map(sa.column, ("id", "mode", "view", *copied)))
    finished = sa.select(rounds).where(rounds.c.mode == "production", finished_at.is_not(None))
    page = finished.order_by(rounds.c.id).limit(_ROUNDS_AT_A_TIME)
    last = ""
    while rows := db.execute(page.where(rounds.c.id > last)).mappings().all():
        lines = []
        for row in rows:
            at = row["finished_at"]  # SQLite holds UTC, without saying so.
            day = (at.astimezone(UTC) if at.tzinfo else at).date()
            of_round = {"day": day} | {name: row[name] for name in copied}
            lines += [of_round | bet for bet in _bets_of(json.loads(row["view"]))]
        yield lines
        last = rows[-1]["id"]


def _bets_of(view: dict[str, Any]) -> Iterator[dict[str, object]]:
    """As the reports counted them at this revision. Today's code may count otherwise."""
    by_bet, late, is_dealt = defaultdict(list), set(), False
    for event in view["events"]:
        is_dealt |= event["type"] == "hole-card-dealt"
        if event["type"] == "settled":
            by_bet[event["bet"]].append(event)
        elif event["type"] == "staked" and is_dealt and event["bet"] not in ("main", "insurance"):
            late.add(event["bet"])
    upcard, *others = view["dealer"]["cards"]  # Only a void leaves the hole card unseen.
    rank = "T" if upcard[0] in "JQK" else upcard[0]
    for bet, settled in by_bet.items():
        placed = [each for each in view["bets"] if each["bet"] == bet]
        figures = _money(settled) | (_compared(placed, settled) if others else {})
        figures["rounds" if others else "voided"] = 1
        nothing = dict.fromkeys((*_MONEY, *_COMPARED), 0)
        yield {"bet": bet, "upcard": rank if bet in late else ""} | nothing | figures


def _money(settled: list[dict[str, Any]]) -> dict[str, float]:
    sums: Counter[str] = Counter()
    for each in settled:
        if each["reason"] == "void":
            sums.update(refunded=each["stake"])
            continue
        sums.update(staked=each["stake"], returned=each["returned"])
        if chip := each.get("golden_chip"):
            played = 0 if chip["kept"] else chip["value"]
            sums.update(returned=-chip["won"], chip_cost=chip["won"], chips_played=played)
    return dict(sums)


def _compared(placed: list[dict[str, Any]], settled: list[dict[str, Any]]) -> dict[str, float]:
    left_out = {
        e["seat"] for e in settled if e.get("golden_chip") or e["reason"] == "seat-bust-push"
    }
    opening = sum(each["amount"] for each in placed if each["seat"] not in left_out)
    kept = [each for each in settled if each["seat"] not in left_out]
    return {
        "compared_rounds": int(bool(kept)),
        "compared_staked": sum(each["stake"] for each in kept),
        "compared_returned": sum(each["returned"] for each in kept),
        "opening": opening,
        "opening_squares": float(opening**2),
        "largest": opening,
    }
