"""Brings a rule file's text in line with its changed keys, and finds a key's line in it."""

import re
import tomllib
from collections.abc import Sequence
from operator import eq
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Table

from cutcard.rules.errors import Refusal
from cutcard.rules.files.rewriting import as_toml
from cutcard.rules.section import KeyPath

_MARK = "#\ue000"
_ABOVE_HEADING = re.compile(r"((?:^#.*\n)+)(\[.*\n)", re.MULTILINE)
_BELOW_HEADING = re.compile(rf"^(\[.*\n)?((?:{_MARK}.*\n)+)", re.MULTILINE)
_UNEDITABLE = (TOMLKitError, LookupError, TypeError, ValueError, RecursionError)


def rewritten(source: str, after: dict[str, Any]) -> str:
    """Only what differs is written again, so comments and layout stay."""
    try:
        document = tomlkit.parse(_tucked(source))
        _change_table(document, tomllib.loads(source), after, ())
        text = _untucked(tomlkit.dumps(document))
        if _same(tomllib.loads(text), after):
            return text
    except _UNEDITABLE:
        pass
    sentence = "the form cannot change that as the rule file is laid out; change it as TOML"
    raise Refusal("not-in-form", sentence)


def line_of(source: str, key: KeyPath) -> int | None:
    """From 1. A key that is missing is blamed on the table that should hold it."""
    try:
        document = tomlkit.parse(source)
        holder: Any = None
        node: Any = document
        for part in key:
            if not _holds(node, part):
                break
            holder, last, node = node, part, node[part]
        if holder is None:
            return None
        # tomlkit keeps no places, but the text first differs where a key has been taken out.
        del holder[last]
        without = tomlkit.dumps(document)
    except _UNEDITABLE:
        return None
    rest = source[_first_difference(source, without) :]
    return source.count("\n", 0, len(source) - len(rest.lstrip(", \t\r\n"))) + 1


def _holds(node: object, part: str | int) -> bool:
    if isinstance(part, int):
        return isinstance(node, list) and part < len(node)
    return isinstance(node, dict) and part in node


def _tucked(source: str) -> str:
    """To tomlkit a comment above a heading ends the table before, and would go when that goes."""
    return _ABOVE_HEADING.sub(lambda m: m[2] + re.sub("(?m)^#", _MARK, m[1]), source)


def _untucked(text: str) -> str:
    return _BELOW_HEADING.sub(lambda m: m[2].replace(_MARK, "#") + (m[1] or ""), text)


def _change_table(node: Any, before: dict[str, Any], after: dict[str, Any], at: KeyPath) -> None:
    for key in before.keys() - after.keys():
        del node[key]
    for key, value in after.items():
        if key in before:
            _change(node, (*at, key), before[key], value)
        else:
            node[key] = _item(value, (*at, key), isinstance(node, InlineTable))


def _change_list(node: Any, before: list[Any], after: list[Any], at: KeyPath) -> None:
    if len(after) < len(before):
        del node[_first_difference(before, after)]
    elif len(after) > len(before):
        is_headed = isinstance(node, AoT)
        node.append(_table(after[-1], (*at, len(before))) if is_headed else _inline(after[-1]))
    else:
        for place, (old, new) in enumerate(zip(before, after, strict=True)):
            _change(node, (*at, place), old, new)


def _change(holder: Any, at: KeyPath, old: Any, new: Any) -> None:
    if _same(old, new):
        return
    node = holder[at[-1]]
    is_one_line = isinstance(node, InlineTable) and "\n" not in node.as_string()
    if isinstance(old, dict) and isinstance(new, dict) and new and not is_one_line:
        _change_table(node, old, new, at)
    elif _are_tables(old) and _are_tables(new):
        _change_list(node, old, new, at)
    else:
        holder[at[-1]] = _item(new, at, isinstance(node, InlineTable))


def _item(value: Any, at: KeyPath, inline: bool) -> Any:
    has_heading = len(at) == 1 or (len(at) == 2 and at[0] == "side_bets")
    if isinstance(value, dict) and has_heading and not inline:
        return _table(value, at)
    return _inline(value)


def _table(keys: dict[str, Any], at: KeyPath) -> Table:
    table = tomlkit.table(is_super_table=at == ("side_bets",) and bool(keys))
    for key, value in keys.items():
        table[key] = _item(value, (*at, key), inline=False)
    return table if table.is_super_table() else table.add(tomlkit.nl())


def _inline(value: Any) -> Any:
    if _are_tables(value):
        return tomlkit.value("[\n" + "".join(f"    {as_toml(item)},\n" for item in value) + "]")
    return tomlkit.value(as_toml(value))


def _first_difference(one: Sequence[object], other: Sequence[object]) -> int:
    return [*map(eq, one, other), False].index(False)


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _same(one: Any, other: Any) -> bool:
    """As `==`, but for which `true`, `1` and `1.0` all differ, and `nan` is itself."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return repr(one) == repr(other)
