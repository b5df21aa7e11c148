"""Fills a house quickly, by copying every player in it with all that they have played."""

from typing import Any

from sqlalchemy import Connection, LargeBinary, case, cast, func, insert, literal, select

from cutcard.house.money import takings_store
from cutcard.house.storage import schema
from cutcard.house.storage.database import Database

_NUMBERED = (schema.players, schema.accounts, schema.tables, schema.shoes, schema.transfers)
_ROOM = 100_000  # For the ids of one copy.


def multiply(database: Database, rounds: int) -> None:
    """The books still balance. The copies share their seeds, which a full audit would report."""
    with database.writing() as db:
        takings_store.post(db)
        played, first_round = db.execute(select(func.count(), func.min(schema.rounds.c.id))).one()
    copies = -(-rounds // played)
    for copy in range(1, copies):
        with database.writing() as db:
            _copy(db, copy, f"{int(first_round[:12], 16) - copies + copy:012x}")
        print(f"\r{played * (copy + 1):,} rounds", end="", flush=True)
    with database.writing() as db:
        totals = schema.bet_takings
        sums = [c for c in totals.columns if not c.primary_key and c.name != "largest"]
        db.execute(totals.update().values({column: column * copies for column in sums}))
        if db.dialect.name == "postgresql":
            for table in _NUMBERED:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                db.execute(select(func.setval(sequence, func.max(table.c.id))))
            db.exec_driver_sql("ANALYZE")
    print()


def _copy(db: Connection, copy: int, dealt_at: str) -> None:
    houses = db.scalars(select(schema.accounts.c.id).filter_by(player_id=None)).all()

    def changed(column: Any) -> Any:
        target = next((key.column for key in column.foreign_keys), column)
        if target is schema.rounds.c.id:
            return literal(dealt_at) + func.substr(column, len(dealt_at) + 1)
        if column is schema.tokens.c.sha256:
            return cast(column.concat(literal(str(copy).encode())), LargeBinary)
        if target is schema.accounts.c.id:
            return case((column.in_(houses), column), else_=column + copy * _ROOM)
        if column.name in ("id", "player_id", "table_id", "shoe_id"):
            return column + copy * _ROOM
        return column

    for table, number in (
        (schema.players, "id"),
        (schema.tokens, "player_id"),
        (schema.accounts, "player_id"),
        (schema.tables, "id"),
        (schema.shoes, "id"),
        (schema.rounds, "shoe_id"),
        (schema.round_players, "player_id"),
        (schema.transfers, "id"),
        (schema.receipts, "player_id"),
        (schema.player_takings, "player_id"),
    ):
        rows = select(*(changed(column) for column in table.columns))
        originals = rows.where(table.c[number].between(0, _ROOM - 1))
        db.execute(insert(table).from_select(table.columns.keys(), originals))
