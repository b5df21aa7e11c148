"""Ways to read a table of any size in flat memory, on either database."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Row,
    Select,
    case,
    func,
    literal,
    or_,
    select,
    tuple_,
    union_all,
)

ROWS_A_PAGE = 200

AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]


def pages(db: Connection, query: AnySelect, *key: ColumnElement[Any]) -> Iterator[Sequence[AnyRow]]:
    """In the order of a unique key. Other queries can run between one page and the next."""
    page = first = query.order_by(*key).limit(ROWS_A_PAGE)
    while rows := db.execute(page).all():
        yield rows
        page = first.where(tuple_(*key) > tuple(rows[-1]._mapping[column] for column in key))


def streamed(db: Connection, query: AnySelect) -> Iterator[AnyRow]:
    with db.execute(query, execution_options={"yield_per": ROWS_A_PAGE}) as rows:
        yield from rows


def faults_in(
    db: Connection, query: AnySelect, faults: Mapping[str, ColumnElement[bool]]
) -> Iterator[tuple[tuple[Any, ...], str]]:
    """The rows that have any of these faults, each with its first."""
    first = case(*((test, fault) for fault, test in faults.items()))
    for *row, fault in streamed(db, query.add_columns(first).where(or_(*faults.values()))):
        yield tuple(row), fault


def disagreements(
    db: Connection, key: Sequence[str], kept: Sequence[AnySelect], due: Sequence[AnySelect]
) -> Iterator[tuple[Mapping[str, Any], str, int, int]]:
    """Sums two sets of lines by a key: yields the key, a figure that differs, and its two sums.

    The figures are the other columns of the first query. One that a query lacks counts as 0.
    """
    figures = [column.name for column in kept[0].selected_columns if column.name not in key]

    def lines_of(query: AnySelect, side: str) -> AnySelect:
        own, zero = query.selected_columns, literal(0, BigInteger)
        columns = (own.get(name, zero).label(name) for name in (*key, *figures))
        return query.with_only_columns(
            *columns, literal(side).label("side"), maintain_column_froms=True
        )

    sides = {"kept": kept, "due": due}
    lines = union_all(*(lines_of(each, side) for side in sides for each in sides[side])).subquery()
    sums = [
        [func.sum(case({side: lines.c[name]}, value=lines.c.side, else_=0)) for side in sides]
        for name in figures
    ]
    place = [lines.c[name] for name in key]
    query = select(*place, *(each for pair in sums for each in pair)).group_by(*place)
    for row in streamed(db, query.having(or_(*(one != other for one, other in sums)))):
        values = row[len(key) :]
        for name, one, other in zip(figures, values[::2], values[1::2], strict=True):
            if one != other:
                yield dict(zip(key, row, strict=False)), name, int(one), int(other)
