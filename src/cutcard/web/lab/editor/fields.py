"""The fields of the form, filled in from a rule file that may have mistakes in it."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from pydantic import ValidationError

from cutcard.rules.conditions import CardTests
from cutcard.rules.main_bet.lines import DealerTests
from cutcard.rules.section import KeyPath
from cutcard.rules.side_bets import Looks, SideBet, with_fitting_paytable
from cutcard.web.lab.editor import controls
from cutcard.web.lab.editor.labels import (
    BLANKS,
    HINTS,
    TESTS,
    choice_in_words,
    group_of,
    label_of,
    when_in_words,
    words_for,
)
from cutcard.web.lab.editor.mistakes import PlacedMistake
from cutcard.web.lab.editor.new_values import goes_by_values, is_allowed, is_useful
from cutcard.web.lab.editor.shapes import Kind, Shape, of_section


@dataclass
class Field:
    key: KeyPath
    shape: Shape
    value: Any  # As written, or else the default.
    is_written: bool
    children: dict[str | int, "Field"] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return "-".join(["key", *map(str, self.key)]).replace(" ", "_")

    @property
    def label(self) -> str:
        return label_of(self.key)

    @property
    def hint(self) -> str:
        return words_for(self.key, HINTS)

    @property
    def blank(self) -> str:
        return words_for(self.key, BLANKS)

    @property
    def values(self) -> list[str]:
        return controls.shown(self.shape, self.value)

    @property
    def choices(self) -> list[tuple[str, str]]:
        *within, name = self.key
        offered = (each for each in self.shape.choices if within or is_allowed(name, each))
        return [(str(each), choice_in_words(name, each)) for each in offered]

    @property
    def has_problems(self) -> bool:
        return bool(self.problems) or any(child.has_problems for child in self.children.values())

    @property
    def in_words(self) -> str:
        """Of a condition."""
        try:
            when = cast(CardTests, self.shape.model).model_validate(self.value)
        except ValidationError:
            return "Its conditions have a mistake"
        return when_in_words(self.key[-1], when)

    def only(self, names: Container[object]) -> list["Field"]:
        return [child for name, child in self.children.items() if name in names]

    def other_than(self, names: Container[object]) -> list["Field"]:
        return [child for name, child in self.children.items() if name not in names]

    def tests_on_offer(self, bet: "Field") -> dict[str, list["Field"]]:
        """By group: those that it does not make yet, and that suit the cards looked at."""
        groups: dict[str, list[Field]] = {group: [] for group in TESTS}
        for name, test in self.children.items():
            if not test.is_written and self._suits(str(name), bet):
                groups[group_of(name)].append(test)
        return {group: tests for group, tests in groups.items() if tests}

    def _suits(self, test: str, bet: "Field") -> bool:
        if self.shape.model is DealerTests:
            return goes_by_values(test)
        looks_at = cards_tested(self.key, bet.value)
        return looks_at is None or is_useful(test, looks_at)

    def place_of(self, key: KeyPath) -> str:
        """In words, such as `Any bust · Pays`."""
        holders = [self.nearest(key[:depth]) for depth in range(1, len(key))]
        names = [n.children["name"].values[0] for n in holders if n.key and "name" in n.children]
        found = self.nearest(key)
        last = found.label if found.key == key else str(key[-1])
        return " · ".join(filter(None, [*names[-1:], last]))

    def nearest(self, key: KeyPath) -> "Field":
        child = self.children.get(key[0]) if key else None
        return child.nearest(key[1:]) if child else self


def form_of(shape: Shape, document: dict[str, Any], mistakes: Iterable[PlacedMistake]) -> Field:
    root = _field((), shape, document)
    for bet in root.children["side_bets"].children.values():
        _show_paytable_in_use(bet, root.children["decks"].value)
    for mistake in mistakes:
        at = root.nearest(mistake.key)
        rest = ".".join(map(str, mistake.key[len(at.key) :])) if at.children else ""
        at.problems.append(f"{rest}: {mistake.problem}" if rest else mistake.in_form_words)
    return root


def cards_tested(key: KeyPath, bet: dict[str, Any]) -> Looks | None:
    """By the tests at this key of a bet."""
    if "seat" in key[2:]:
        return Looks.SEAT
    return next((looks for looks in Looks if looks == bet.get("looks_at")), None)


def paytable_in_use(bet: dict[str, Any], decks: object) -> str:
    usual = of_section(SideBet).keys["paytable"].default
    return str(with_fitting_paytable(bet, decks).get("paytable", usual))


def _field(key: KeyPath, shape: Shape, written: Any) -> Field:
    value = shape.default if written is None else written
    children = {part: _field((*key, part), *found) for part, *found in _parts(shape, value)}
    return Field(key, shape, value, written is not None, children)


def _parts(shape: Shape, value: Any) -> Iterator[tuple[Any, Any, Any]]:
    if shape.kind is Kind.SECTION and isinstance(value, dict):
        yield from ((name, inner, value.get(name)) for name, inner in shape.keys.items())
    elif shape.kind is Kind.NAMED and isinstance(value, dict):
        yield from ((name, shape.item, inner) for name, inner in value.items())
    elif shape.kind is Kind.LIST and isinstance(value, list):
        yield from ((place, shape.item, inner) for place, inner in enumerate(value))


def _show_paytable_in_use(bet: Field, decks: object) -> None:
    if not bet.children:
        return
    bet.children["paytable"].value = table = paytable_in_use(bet.value, decks)
    for line in bet.children["lines"].children.values():
        if (pays := line.children.get("pays")) and isinstance(pays.value, dict):
            pays.value = pays.value.get(table)
