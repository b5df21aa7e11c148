"""What the form puts in when something is added: a value that makes sense as it stands."""

from collections.abc import Container
from functools import cache
from itertools import count
from typing import Any

from pydantic import ValidationError

from cutcard.rules.cards import DECK, RANKS
from cutcard.rules.conditions import Condition
from cutcard.rules.game import Game
from cutcard.rules.main_bet.exact_cards import exact_test
from cutcard.rules.main_bet.lines import DealerTests, WrittenLine
from cutcard.rules.multipliers import MixEntry, Multipliers, RoundKind
from cutcard.rules.side_bets import Line, Looks, SideBet
from cutcard.web.lab.editor.shapes import Kind, Shape, of_section

_MIX = {"times": 3, "weight": 1}  # At 2 or less a multiplier only cuts a blackjack's pay.
_ROUND = {"cards": 2, "weight": 1}
_LINE = {"name": "New line", "pays": "1:1", "when": {}}
_SECTIONS: dict[object, dict[str, Any]] = {
    Line: _LINE,
    WrittenLine: _LINE,
    DealerTests: {"total": 22},
    MixEntry: _MIX,
    RoundKind: _ROUND,
    Multipliers: {"mix": [_MIX], "rounds": {"usual": _ROUND}},
    SideBet: {
        "name": "My bet",
        "looks_at": str(Looks.SEAT),
        "lines": [
            {"name": "Suited pair", "pays": "25:1", "when": {"same_rank": True, "same_suit": True}},
            {"name": "Pair", "pays": "6:1", "when": {"same_rank": True}},
        ],
    },
}
_NUMBERS = {"total": 20, "hard_total": 20, "of_a_kind": 2}
_BY_KIND: dict[Kind, Any] = {Kind.FLAG: True, Kind.CARDS: "A", Kind.SPAN: 1}


def example(shape: Shape, name: str | int = "", looks_at: Looks | None = None) -> Any:
    cards = (looks_at and looks_at.card_count) or 3
    tests = {"cards": " ".join("7" * cards), "count": cards, **_NUMBERS}
    if shape.kind in (Kind.CARDS, Kind.SPAN) and name in tests:
        return tests[name]
    if shape.kind is Kind.SECTION:
        return _SECTIONS.get(shape.model, {})
    if shape.item:
        item = example(shape.item)
        return [item] if shape.kind is Kind.LIST else {new_name(shape, ()): item}
    return shape.choices[0] if shape.choices else _BY_KIND.get(shape.kind, "")


def new_name(shape: Shape, taken: Container[object]) -> str:
    """For one more entry of a table whose keys are ids, places or cards."""
    assert shape.item is not None
    if shape.item.kind is Kind.SECTION:
        return unused("my-bet" if shape.item.model is SideBet else "new", taken, "-")
    names = [str(name) for name in shape.choices or RANKS]
    return min((name for name in names if name not in taken), key=names.index)


def unused(wanted: str, taken: Container[object], between: str = " ") -> str:
    names = (f"{wanted}{between}{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name not in taken)


@cache
def is_allowed(key: str | int, choice: object) -> bool:
    """Of a rule of the table. Not every number in a rule's range need make sense."""
    try:
        Game.model_validate({"id": "game", "name": "Game", key: choice})
    except ValidationError:
        return False
    return True


@cache
def goes_by_values(test: str) -> bool:
    """As any test that the main bet makes of the dealer's hand must."""
    tests = DealerTests.model_validate({test: example(of_section(DealerTests).keys[test], test)})
    return exact_test(tests, DECK) is None


@cache
def is_useful(test: str, looks_at: Looks) -> bool:
    """Whether the rules let a bet on these cards make this test, and it could tell them apart."""
    cards = looks_at.card_count
    if (test == "count" and cards) or (test == "bust" and cards in (1, 2)):
        return False
    if test == "seat" and looks_at is Looks.SEAT:
        return False
    when = {test: example(of_section(Condition).keys[test], test, looks_at)}
    lines = [_LINE | {"when": when}]
    try:
        SideBet.model_validate(_SECTIONS[SideBet] | {"looks_at": looks_at, "lines": lines})
    except ValidationError:
        return False
    return True
