"""What each key of a rule file takes, read from the rule models, so that the form follows them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, StrEnum, auto
from functools import cache
from math import inf
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from cutcard.rules.conditions import CardTests, Span
from cutcard.rules.limits import MAX_LIMIT_MINOR
from cutcard.rules.odds import Odds
from cutcard.rules.section import Section

_MOST_CHOICES = 25  # A whole number with a wider range than this is typed.


class Kind(StrEnum):
    FLAG = auto()
    CHOICE = auto()
    NUMBER = auto()
    SHARE = auto()  # From 0 to 1 in the file, and a percentage in the form.
    AMOUNT = auto()  # In minor units in the file, and in major units in the form.
    TEXT = auto()
    ODDS = auto()
    PAYS = auto()  # Odds, or odds by pay table.
    CARDS = auto()
    SPAN = auto()
    NUMBERS = auto()
    AMOUNTS = auto()
    SECTION = auto()
    LIST = auto()
    NAMED = auto()


@dataclass(frozen=True)
class Shape:
    kind: Kind
    optional: bool = False
    default: Any = None  # As a rule file would write it.
    choices: tuple[Any, ...] = ()  # For `NAMED`, of the names, if they are not free.
    model: type[Section] | None = None
    keys: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None

    @property
    def is_condition(self) -> bool:
        return self.model is not None and issubclass(self.model, CardTests)

    def under(self, part: str | int) -> "Shape | None":
        if self.kind is Kind.SECTION:
            return self.keys.get(str(part))
        return self.item if isinstance(part, int) == (self.kind is Kind.LIST) else None


@cache
def of_section(model: type[Section]) -> Shape:
    keys = {name: _of_field(info) for name, info in model.model_fields.items()}
    return Shape(Kind.SECTION, model=model, keys=keys)


def _of_field(info: FieldInfo) -> Shape:
    default = None if info.is_required() else _written(info.default)
    return replace(_of(info.annotation, info.metadata), default=default)


def _written(default: object) -> object:
    if isinstance(default, Odds):
        return str(default)
    if isinstance(default, CardTests):
        return {test: _written(wanted) for test, wanted in default.given.items()}
    if isinstance(default, Span) and default.min == default.max:
        return default.min
    return to_jsonable_python(default, exclude_none=True)


def _of(annotation: Any, limits: list[Any]) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _of(arguments[0], [*limits, *_flattened(arguments[1:])])
    if origin in (Union, UnionType):
        return replace(_of(arguments[0], limits), optional=NoneType in arguments)
    if origin is Literal:
        return Shape(Kind.CHOICE, choices=arguments)
    if origin is tuple:
        return _of_many(_of(arguments[0], []))
    if origin is dict:
        names, item = (_of(argument, []) for argument in arguments)
        kind = Kind.PAYS if item.kind is Kind.ODDS else Kind.NAMED
        return Shape(kind, choices=names.choices, item=None if kind is Kind.PAYS else item)
    return _of_class(annotation, limits)


def _of_many(item: Shape) -> Shape:
    if item.kind is Kind.SECTION:
        return Shape(Kind.LIST, item=item)
    return Shape({Kind.TEXT: Kind.CARDS, Kind.AMOUNT: Kind.AMOUNTS}.get(item.kind, Kind.NUMBERS))


def _of_class(kind: type, limits: list[Any]) -> Shape:
    plain = {bool: Kind.FLAG, Odds: Kind.ODDS, Span: Kind.SPAN}
    if kind in plain:
        return Shape(plain[kind])
    if issubclass(kind, Section):
        return of_section(kind)
    if issubclass(kind, Enum):
        return Shape(Kind.CHOICE, choices=tuple(member.value for member in kind))
    return _of_number(kind, limits) if kind in (int, float, Decimal) else Shape(Kind.TEXT)


def _of_number(kind: type, limits: list[Any]) -> Shape:
    least = max((limit.ge for limit in limits if hasattr(limit, "ge")), default=-inf)
    most = min((limit.le for limit in limits if hasattr(limit, "le")), default=inf)
    if kind is int and 0 < most - least < _MOST_CHOICES:
        return Shape(Kind.CHOICE, choices=tuple(range(int(least), int(most) + 1)))
    if (least, most) == (0, 1):
        return Shape(Kind.SHARE)
    return Shape(Kind.AMOUNT if (least, most) == (1, MAX_LIMIT_MINOR) else Kind.NUMBER)


def _flattened(notes: tuple[Any, ...]) -> Iterator[Any]:
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else [note]
