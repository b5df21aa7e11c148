"""Stores each fact of a round once, and gives shoes and rounds to a table instead of a player."""

import hashlib
import json
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op

from cutcard.house.storage.packing import pack

revision = "0014"
down_revision = "0013"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)
_PAGE = 1000
_TABLE = "player_id, game_id, currency, mode"
_KEPT = (
    "shoe_id, rounds_before, cards_before, engine_version, cards_dealt, "
    "created_at, acted_at, finished_at, voided_at"
)


def upgrade() -> None:
    _answers_to_receipts()  # First, so that what follows can have its room.
    sheets = _Sheets()
    _share_limits(sheets)
    _create_tables()
    _rebuild_rounds(sheets)
    _give_shoes_to_tables()


def _answers_to_receipts() -> None:
    receipts = op.create_table(
        "receipts",
        _refers("player_id", "players.id", primary_key=True),
        _required("key_hash", sa.LargeBinary, primary_key=True),
        _required("request_hash", sa.LargeBinary),
        sa.Column("balance_minor", sa.BigInteger),
        sa.Column("next_commitment", sa.LargeBinary),
        sa.Column("round_ids", sa.LargeBinary),
        sa.Column("step", sa.Integer),
        sa.Column("shoe_retired", sa.Boolean),
        sa.Column("answer", sa.LargeBinary),
        sqlite_with_rowid=False,
    )
    key = "player_id, idempotency_key"
    for page in _pages("answers", key, "request_sha256, answer_zlib"):
        op.bulk_insert(receipts, [_receipt(*row) for row in page])
    op.drop_table("answers")


def _receipt(player_id: int, key: str, request_sha256: bytes, packed: bytes) -> dict[str, Any]:
    return {
        **dict.fromkeys(
            ["balance_minor", "next_commitment", "round_ids", "step", "shoe_retired", "answer"]
        ),
        **(_facts(zlib.decompress(packed)) if packed else {}),  # A dropped one leaves its key.
        "player_id": player_id,
        "key_hash": hashlib.sha256(key.encode()).digest()[:16],
        "request_hash": request_sha256[:8],
    }


def _facts(answer: bytes) -> dict[str, Any]:
    if b'"next_commitment":' not in answer:
        return {"answer": answer}  # The office's.
    told = json.loads(answer)
    ids = told["open_rounds"] if "open_rounds" in told else [told["id"]]
    return {
        "balance_minor": told["balance"],
        "next_commitment": bytes.fromhex(told["next_commitment"]),
        "round_ids": bytes.fromhex("".join(ids)),
        "step": told.get("step", 0),
        "shoe_retired": bool(told.get("shoe", {}).get("server_seed")),
    }


class _Sheets:
    def __init__(self) -> None:
        self._table = op.create_table(
            "limit_sheets",
            _required("id", sa.BigInteger, primary_key=True, autoincrement=False),
            _required("sheet", sa.Text),
        )
        self._stored = cache(self._store)

    def id_of(self, sheet: str | None, cut_card: bool) -> int | None:
        """`cut_card` is for a sheet from before they said."""
        if sheet and '"cut_card":' not in sheet:
            sheet = f'{sheet.removesuffix("}")}, "cut_card": {json.dumps(cut_card)}}}'
        return self._stored(sheet) if sheet else None

    def _store(self, sheet: str) -> int:
        id = int.from_bytes(hashlib.sha256(sheet.encode()).digest()[:7])
        op.bulk_insert(self._table, [{"id": id, "sheet": sheet}])
        return id


def _share_limits(sheets: _Sheets) -> None:
    """Outside FUN a cut card needs a review, which no older sheet has had."""
    op.add_column("table_limits", sa.Column("sheet_id", sa.BigInteger))
    change = sa.text(
        "UPDATE table_limits SET sheet_id = :id WHERE rule_version = :version AND currency = :code"
    )
    for page in _pages("table_limits", "rule_version, currency", "CAST(limits AS text)"):
        for version, code, sheet in page:
            id = sheets.id_of(sheet, cut_card=code == "FUN")
            op.get_bind().execute(change, {"id": id, "version": version, "code": code})
    with op.batch_alter_table("table_limits") as table:
        table.drop_column("limits")
        table.alter_column("sheet_id", nullable=False)
        table.create_foreign_key("fk_table_limits_sheet_id", "limit_sheets", ["sheet_id"], ["id"])


def _create_tables() -> None:
    op.create_table(
        "tables",
        _required("id", _KEY, primary_key=True),
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id")),
        *(_required(name, sa.Text) for name in ("game_id", "currency", "mode")),
        sa.UniqueConstraint("player_id", "game_id", "currency", "mode"),
    )
    in_use = f"SELECT {_TABLE} FROM shoes UNION SELECT {_TABLE} FROM rounds"
    op.execute(f"INSERT INTO tables ({_TABLE}) {in_use}")


def _rebuild_rounds(sheets: _Sheets) -> None:
    packed = op.create_table(
        "packed",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("view", sa.LargeBinary),
        sa.Column("sheet_id", sa.BigInteger),
    )
    for page in _pages("rounds", "id", "view, CAST(limits AS text)"):
        rows = [
            {"id": id, "view": pack(view.encode()), "sheet_id": sheets.id_of(sheet, cut_card=True)}
            for id, view, sheet in page
        ]
        op.bulk_insert(packed, rows)
    op.execute(
        f"CREATE TABLE kept AS SELECT id, {_KEPT}, player_id, currency, chip_grant_id, chip_seat, "
        f"CAST(bets AS text) AS bets, CAST(actions AS text) AS actions, {_table_of('rounds')} "
        "AS table_id FROM rounds"
    )
    is_postgresql = op.get_bind().dialect.name == "postgresql"
    if is_postgresql:
        op.drop_constraint("fk_transfers_round_id", "transfers")
    op.drop_table("rounds")
    _create_rounds()
    columns = f"id, table_id, sheet_id, bets, actions, view, {_KEPT}"
    op.execute(
        f"INSERT INTO rounds ({columns}) SELECT {columns} FROM kept JOIN packed USING (id) "
        "ORDER BY id"
    )
    columns = "player_id, currency, finished_at, chip_grant_id, chip_seat"
    op.execute(f"INSERT INTO round_players (round_id, {columns}) SELECT id, {columns} FROM kept")
    op.drop_table("kept")
    op.drop_table("packed")
    if is_postgresql:
        op.create_foreign_key("fk_transfers_round_id", "transfers", "rounds", ["round_id"], ["id"])


def _create_rounds() -> None:
    op.create_table(
        "rounds",
        _required("id", sa.Text, primary_key=True),
        _refers("table_id", "tables.id"),
        _refers("shoe_id", "shoes.id"),
        _required("rounds_before", sa.Integer),
        _required("cards_before", sa.Integer),
        sa.Column("sheet_id", sa.BigInteger, sa.ForeignKey("limit_sheets.id")),
        _required("engine_version", sa.Integer),
        _required("bets", sa.Text),
        _required("actions", sa.Text),
        _required("cards_dealt", sa.Integer),
        _required("view", sa.LargeBinary),
        _required("created_at", _MOMENT),
        _required("acted_at", _MOMENT),
        sa.Column("finished_at", _MOMENT),
        sa.Column("voided_at", _MOMENT),
        sa.UniqueConstraint("shoe_id", "rounds_before"),
    )
    op.create_index("rounds_to_search", "rounds", ["id", "table_id"])
    _index_where("void_rounds", "rounds", "voided_at IS NOT NULL", "id")
    _index_where("one_open_round_a_table", "rounds", "finished_at IS NULL", "table_id", unique=True)
    op.create_table(
        "round_players",
        _required("round_id", sa.Text, sa.ForeignKey("rounds.id"), primary_key=True),
        _refers("player_id", "players.id", primary_key=True),
        _required("currency", sa.Text),
        sa.Column("finished_at", _MOMENT),
        sa.Column("chip_grant_id", sa.BigInteger),
        sa.Column("chip_seat", sa.Integer),
        sqlite_with_rowid=False,
    )
    by_wallet = ["player_id", "currency", "finished_at", "round_id"]
    op.create_index("rounds_of_a_wallet", "round_players", by_wallet)


def _give_shoes_to_tables() -> None:
    op.drop_index("one_live_shoe_a_table")
    op.add_column("shoes", sa.Column("table_id", _KEY))
    op.execute(f"UPDATE shoes SET table_id = {_table_of('shoes')}")
    with op.batch_alter_table("shoes") as table:
        for column in _TABLE.split(", "):
            table.drop_column(column)
        table.alter_column("table_id", nullable=False)
        table.create_foreign_key("fk_shoes_table_id", "tables", ["table_id"], ["id"])
    _index_where("one_live_shoe_a_table", "shoes", "retired_at IS NULL", "table_id", unique=True)


def _table_of(table: str) -> str:
    is_same = " AND ".join(f"tables.{name} = {table}.{name}" for name in _TABLE.split(", "))
    return f"(SELECT id FROM tables WHERE {is_same})"


def _pages(table: str, key: str, others: str) -> Iterator[Sequence[Any]]:
    names = [name.strip() for name in key.split(",")]
    after, last = "", dict[str, Any]()
    while True:
        query = f"SELECT {key}, {others} FROM {table} {after} ORDER BY {key} LIMIT {_PAGE}"
        if not (page := op.get_bind().execute(sa.text(query), last).all()):
            return
        yield page
        after = f"WHERE ({key}) > ({', '.join(f':{name}' for name in names)})"
        last = dict(zip(names, page[-1], strict=False))


def _required(name: str, *kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **options)


def _refers(name: str, target: str, **options: Any) -> sa.Column[Any]:
    return _required(name, _KEY, sa.ForeignKey(target), **options)


def _index_where(name: str, table: str, where: str, column: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, [column], unique=unique, sqlite_where=only, postgresql_where=only)
