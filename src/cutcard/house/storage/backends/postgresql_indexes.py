"""Compares each index in PostgreSQL with its table. Unlike amcheck, it needs no superuser."""

from collections.abc import Iterator

from sqlalchemy import Connection

_INDEXES = """
    SELECT indexrelid::regclass::text AS name, indrelid::regclass::text AS "table",
        coalesce(pg_get_expr(indpred, indrelid), 'true') AS condition, indisunique AS is_unique,
        (SELECT string_agg(pg_get_indexdef(indexrelid, place, true), ', ' ORDER BY place)
            FROM generate_series(1, indnkeyatts) AS place) AS key
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
    WHERE relnamespace = current_schema()::regnamespace AND indisvalid ORDER BY 1
"""
_WHICH_ROWS = "count(*), sum(hashtextextended(ctid::text, 0))"
_BY_TABLE = "SELECT {which_rows} FROM {table} WHERE {condition}"
# A unique key may repeat if it has a null in it.
_BY_INDEX = """
    SELECT {which_rows}, count(*) FILTER (WHERE before > key OR before = key AND must_differ)
    FROM (
        SELECT ctid, ROW({key}) AS key, lag(ROW({key})) OVER (ORDER BY {key}) AS before,
            {is_unique} AND num_nulls({key}) = 0 AS must_differ
        FROM {table} WHERE {condition}
    ) AS entries
"""
_PLANS = "seqscan", "indexscan", "indexonlyscan", "bitmapscan", "sort", "incremental_sort"


def faults_in_indexes(db: Connection) -> Iterator[str]:
    """Inside one snapshot. Each index must lead to just its table's rows, in its key's order."""
    for index in db.exec_driver_sql(_INDEXES).mappings().all():
        _plan_only(db, "seqscan")
        stored = db.exec_driver_sql(_BY_TABLE.format(which_rows=_WHICH_ROWS, **index)).one()
        _plan_only(db, "indexscan")
        found = db.exec_driver_sql(_BY_INDEX.format(which_rows=_WHICH_ROWS, **index)).one()
        if found[:2] != stored[:]:
            yield f"index {index['name']} does not lead to the rows of {index['table']}"
        elif found[2]:
            yield f"index {index['name']} has a key out of order or repeated"


def _plan_only(db: Connection, plan: str) -> None:
    settings = (f"SET LOCAL enable_{each} = {each == plan}" for each in _PLANS)
    db.exec_driver_sql("; ".join(settings))
