"""The keys in which two games differ, in the form's words. It follows the rule models."""

from collections.abc import Iterable, Iterator
from typing import Any

from cutcard.rules import wording
from cutcard.rules.condition_wording import condition_in_words
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.lines import AS_BLACKJACK, WrittenLine
from cutcard.rules.odds import LOSE, PUSH
from cutcard.rules.section import KeyPath, Section
from cutcard.rules.side_bets import SideBet
from cutcard.rules.summary import PLAIN_KEYS, TABLE_KEYS
from cutcard.web.lab.editor import controls
from cutcard.web.lab.editor.labels import (
    BLANKS,
    LABELS,
    choice_in_words,
    label_of,
    when_in_words,
    words_for,
)
from cutcard.web.lab.editor.shapes import Kind, Shape, of_section

Difference = tuple[str, str | None, str | None]  # A label, and what each game has there.
_Rules = Iterator[tuple[str, str]]
_PLAY = TABLE_KEYS | {"multipliers", "limits"}  # These come before names and looks.
_UNPAID: dict[object, str] = {PUSH: "Pushes", LOSE: "Loses"}
_CONDITIONS = [key for key in Game.model_fields if key in TABLE_KEYS - PLAIN_KEYS - {"lines"}]


def differences(one: Game, other: Game, bet: str) -> list[Difference]:
    """The main bet answers for every key that is no side bet's."""
    if bet == MAIN:
        order = _reordered("Order of the side bets", one.side_bets, other.side_bets)
        return _unlike(_table(one), _table(other)) + _reordered_lines(one, other) + order
    bets = one.side_bets[bet], other.side_bets[bet]
    return _unlike(*map(_terms, bets)) + _reordered_lines(*bets)


def rule_in_words(game: Game, key: str, line: str | None = None) -> tuple[str, str]:
    """The label of a key or a line of the main bet, and what the game has there."""
    if line:
        return f"Line “{line}”", _line_in_words(next(x for x in game.lines if x.name == line))
    if key not in _CONDITIONS:
        return next(_keys(game, {key}))
    when = getattr(game, key)
    return label_of((key,)), "None" if when is None else when_in_words(key, when)


def _line_in_words(line: WrittenLine) -> str:
    terms = [label_of((key,)) for key in WrittenLine.model_fields if getattr(line, key) is True]
    pays = f"Pays {line.pays}" if line.pays != AS_BLACKJACK else "Pays as a blackjack"
    return ". ".join([condition_in_words(line.when), _UNPAID.get(line.pays, pays), *terms])


def _unlike(*games: _Rules) -> list[Difference]:
    one, other = map(dict, games)
    rows = ((label, one.get(label), other.get(label)) for label in other | one)
    return [row for row in rows if row[1] != row[2]]


def _reordered(label: str, *names: Iterable[str]) -> list[Difference]:
    one, other = map(list, names)
    is_reordered = [name for name in one if name in other] != [n for n in other if n in one]
    return [(label, ", ".join(one), ", ".join(other))] * is_reordered


def _reordered_lines(*holders: Game | SideBet) -> list[Difference]:
    return _reordered("Order of the lines", *([line.name for line in h.lines] for h in holders))


def _table(game: Game) -> _Rules:
    yield from _keys(game, PLAIN_KEYS)
    yield from (rule_in_words(game, key) for key in _CONDITIONS)
    yield from (rule_in_words(game, "lines", line.name) for line in game.lines)
    yield from _keys(game, _PLAY - TABLE_KEYS)
    if game.multipliers:
        yield from wording.round_frequencies(game.multipliers)
        for times, chance in wording.mix_frequencies(game.multipliers):
            yield f"Cards at {times}", chance
    yield from _keys(game, Game.model_fields.keys() - _PLAY - {"side_bets"})


def _terms(bet: SideBet) -> _Rules:
    for line in bet.lines:
        yield f"{line.name} pays", str(line.odds(bet.paytable))
        yield f"{line.name} wins on", condition_in_words(line.when)
        for table in bet.paytables:
            if table != bet.paytable:
                yield f"{line.name}, under pay table {table}", str(line.odds(table))
    yield from _keys(bet, SideBet.model_fields.keys() - {"lines"})


def _keys(section: Section, names: set[str]) -> _Rules:
    written = section.model_dump(mode="json", include=names)
    for key, words in _values((), of_section(type(section)), written):
        labels = (
            label_of(key[:depth]) if part in LABELS else str(part)
            for depth, part in enumerate(key, start=1)
        )
        yield " · ".join(labels), words


def _values(key: KeyPath, shape: Shape, value: Any) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, dict):
        if shape.optional:
            yield key, "Yes"
        for name, inner in value.items():
            if inner is not None and (under := shape.under(name)):
                yield from _values((*key, name), under, inner)
    elif shape.kind is Kind.LIST:
        entries = (", ".join(f"{name} {each}" for name, each in entry.items()) for entry in value)
        yield key, "; ".join(entries)
    elif shape.kind is Kind.FLAG:
        yield key, "Yes" if value else "No"
    elif shape.kind is Kind.CHOICE:
        yield key, choice_in_words(key[-1], value)
    else:
        yield key, " ".join(controls.shown(shape, value)) or words_for(key, BLANKS)
