"""Carries out one change made in the form, on the rule file's text."""

import tomllib
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import Any

from cutcard.rules.errors import Refusal
from cutcard.rules.files.rewriting import rewritten
from cutcard.rules.game import Game, implied_keys
from cutcard.rules.main_bet.lines import WrittenLine
from cutcard.rules.multipliers import MixEntry
from cutcard.rules.section import KeyPath
from cutcard.rules.side_bets import Line, SideBet, repriced
from cutcard.web.lab.bodies import Edit
from cutcard.web.lab.editor import controls
from cutcard.web.lab.editor.fields import cards_tested, paytable_in_use
from cutcard.web.lab.editor.new_values import example, new_name, unused
from cutcard.web.lab.editor.shapes import Kind, Shape, of_section


def edited(source: str, edit: Edit) -> tuple[str, KeyPath]:
    """The new text, and the key of whatever was added or moved."""
    try:
        place = _Place.of(tomllib.loads(source), edit.key)
        changes = {"set": _set, "add": _add, "remove": _remove, "move": _move, "rename": _rename}
        implied = implied_keys(place.document)
        added = changes[edit.do](place, edit.values)
        _follow_defaults(place.document, implied)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refusal("not-in-form", "the rule file has nothing of that kind there now") from None
    return rewritten(source, place.document), added or ()


@dataclass(frozen=True)
class _Place:
    document: dict[str, Any]
    key: KeyPath
    shape: Shape
    holder: Any

    @classmethod
    def of(cls, document: dict[str, Any], key: KeyPath) -> "_Place":
        """A table on the way that the file leaves out is written in, as its default."""
        holder: Any = document
        for depth, part in enumerate(key[:-1], start=1):
            if isinstance(holder, dict) and part not in holder:
                holder[part] = deepcopy(_shape(key[:depth]).default)
            holder = holder[part]
        return cls(document, key, _shape(key), holder)

    @property
    def value(self) -> Any:
        name = self.key[-1]
        is_there = isinstance(self.holder, list) or name in self.holder
        return self.holder[name] if is_there else deepcopy(self.shape.default)

    @property
    def bet(self) -> dict[str, Any]:
        is_in_bet = self.key[0] == "side_bets" and len(self.key) > 2
        return dict(self.document["side_bets"][self.key[1]]) if is_in_bet else {}

    def put(self, value: Any) -> None:
        name: Any = self.key[-1]
        if value is not None:
            self.holder[name] = value
        elif isinstance(self.holder, list) or name in self.holder:
            del self.holder[name]


def _shape(key: KeyPath) -> Shape:
    shape: Shape | None = of_section(Game)
    for part in key:
        shape = shape and shape.under(part)
    if not (key and shape):
        raise LookupError(key)
    return shape


def _follow_defaults(document: dict[str, Any], implied_before: dict[str, str]) -> None:
    """A key that the file spells out goes along when another one changes its default."""
    implied = implied_keys(document)
    for key in (implied.keys() ^ implied_before.keys()) & document.keys():
        document[key] = implied.get(key, _shape((key,)).default)


def _set(place: _Place, values: tuple[str, ...]) -> None:
    if place.shape.kind is Kind.SECTION:
        place.put(example(place.shape) if values[0] == "true" else None)
    elif place.shape.kind is Kind.PAYS:
        bet, odds = place.bet, controls.read(place.shape, values)
        in_use = paytable_in_use(bet, place.document.get("decks"))
        place.put(repriced(place.value, odds, in_use, bet.get("paytables", ())))
    else:
        place.put(controls.read(place.shape, values))


def _add(place: _Place, values: tuple[str, ...]) -> KeyPath:
    """With a value, a copy of the item at that place in the list."""
    shape, value = place.shape, place.value
    if shape.kind is Kind.LIST and shape.item:
        others = value or []
        item = others[int(values[0])] if values else example(shape.item)
        place.put([*others, _unlike_others(shape.item, item, others)])
        return (*place.key, len(others))
    if shape.kind is Kind.NAMED and shape.item:
        name = new_name(shape, value)
        place.put(value | {name: _unlike_others(shape.item, example(shape.item), value.values())})
        return (*place.key, name)
    if shape.kind is Kind.CARDS and (cards := controls.shown(shape, value)):
        place.put(controls.read(shape, [*cards, cards[-1]]))
    else:
        place.put(example(shape, place.key[-1], cards_tested(place.key, place.bet)))
    return place.key


def _unlike_others(shape: Shape, item: Any, others: Iterable[Any]) -> Any:
    if shape.model in (Line, WrittenLine, SideBet):
        names = [other.get("name") for other in others if isinstance(other, dict)]
        return item | {"name": unused(item["name"], names)}
    if shape.model is MixEntry:
        taken = [other.get("times") for other in others if isinstance(other, dict)]
        return item | {"times": next(n for n in count(item["times"]) if n not in taken)}
    return item


def _remove(place: _Place, values: tuple[str, ...]) -> None:
    """With a value, only that one of its cards."""
    cards = controls.shown(place.shape, place.value) if place.shape.kind is Kind.CARDS else []
    if values and len(cards) > 1:
        del cards[int(values[0])]
        place.put(controls.read(place.shape, cards))
        return
    place.put(None)
    if not place.holder and _shape(place.key[:-1] or place.key).default in ({}, []):
        _Place.of(place.document, place.key[:-1]).put(None)


def _move(place: _Place, values: tuple[str, ...]) -> KeyPath:
    """To that place in its list."""
    to = range(len(place.holder)).index(int(values[0]))
    place.holder.insert(to, place.holder.pop(place.key[-1]))
    return (*place.key[:-1], to)


def _rename(place: _Place, values: tuple[str, ...]) -> None:
    """It keeps its place among the others. A name that is taken changes nothing."""
    if values[0] not in place.holder:
        renamed = {values[0] if n == place.key[-1] else n: v for n, v in place.holder.items()}
        _Place.of(place.document, place.key[:-1]).put(renamed)
