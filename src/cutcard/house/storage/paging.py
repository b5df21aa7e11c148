"""Long lists, newest first. A page starts from a key, so the last is as quick as the first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Select

PAGE_SIZE = 50

_Item = TypeVar("_Item")
_Query = TypeVar("_Query", bound=Select[*tuple[Any, ...]])


@dataclass(frozen=True)
class Page(Generic[_Item]):
    items: list[_Item]
    next: int | str | None  # Ask again with this as `before`, for older ones.


def one_page(query: _Query, key: ColumnElement[Any], before: int | str | None) -> _Query:
    """Asks for one row too many, which tells `page_of` that there are more."""
    older = query if before is None else query.where(key < before)
    return older.order_by(key.desc()).limit(PAGE_SIZE + 1)


def page_of(rows: Sequence[Any], item: Callable[[Any], _Item]) -> Page[_Item]:
    shown = rows[:PAGE_SIZE]
    return Page([item(row) for row in shown], shown[-1].id if len(rows) > PAGE_SIZE else None)
