"""Changes what a rule file's text says, and leaves its comments and layout as they were."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import eq, getitem
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item, Table

from cutcard.rules.errors import RuleError
from cutcard.rules.files.overrides import overridden
from cutcard.rules.section import KeyPath

_MARK = "#\ue000"
_ABOVE_HEADING = re.compile(r"((?:^#.*\n)+)(\[.*\n)", re.MULTILINE)
_BELOW_HEADING = re.compile(rf"^(\[.*\n)?((?:{_MARK}.*\n)+)", re.MULTILINE)
_CRAMPED = re.compile(r"^([^#\n].*\n)(?=(?:#.*\n)*\[)", re.MULTILINE)
_ROW = re.compile(r"((?:^[ \t]*#.*\n)*^[ \t]*\{.*\},[ \t]*(?:#.*)?\n)", re.MULTILINE)
_UNEDITABLE = (TOMLKitError, LookupError, TypeError, ValueError, RecursionError)

_Keys = dict[str, Any]


def with_overrides(source: str, overrides: Mapping[str, object]) -> str:
    return rewritten(source, overridden(tomllib.loads(source), overrides))


def rewritten(source: str, keys: Mapping[str, Any], blocks: Mapping[KeyPath, str] = {}) -> str:
    """Text that reads as `keys`. Only the smallest parts that differ are written again.

    A new table goes at the end, where it cannot disturb the order of the side bets. `blocks` may
    give the text to write for one.
    """
    with suppress(*_UNEDITABLE):
        after = tomllib.loads(_rows(keys))  # As it will be read: a tuple is a list, for one.
        text = source.replace("\r\n", "\n").removesuffix("\n") + "\n"
        document, before = tomlkit.parse(_tucked(text)), tomllib.loads(text)
        kept, new = _without_new_tables(document, after)
        _change_table(document, before, kept)
        text = _spaced(_untucked(tomlkit.dumps(document)), like=text)
        for at, table in new.items():
            text = f"{text.rstrip()}\n\n{blocks.get(at) or _block(at, table)}".lstrip("\n")
        if _same(tomllib.loads(text), after):
            text = text if new or source.endswith("\n") else text.removesuffix("\n")
            return text.replace("\n", "\r\n") if "\r\n" in source else text
    raise RuleError("that cannot be written into the rule file as it is laid out; edit its text")


def line_of(source: str, key: KeyPath) -> int | None:
    """From 1. A key that is missing is blamed on the table that should hold it."""
    with suppress(*_UNEDITABLE):
        document: Any = tomlkit.parse(source)
        for depth in reversed(range(len(key))):
            with suppress(LookupError, TypeError):
                # tomlkit keeps no places, but the text first differs where a key is taken out.
                del reduce(getitem, key[:depth], document)[key[depth]]
                rest = source[_first_difference(source, tomlkit.dumps(document)) :]
                return source.count("\n", 0, len(source) - len(rest.lstrip(", \t\r\n"))) + 1
    return None


def _tucked(source: str) -> str:
    """To tomlkit a comment above a heading ends the table before, and would go when that goes."""
    return _ABOVE_HEADING.sub(lambda m: m[2] + re.sub("(?m)^#", _MARK, m[1]), source)


def _untucked(text: str) -> str:
    return _BELOW_HEADING.sub(lambda m: m[2].replace(_MARK, "#") + (m[1] or ""), text)


def _spaced(text: str, like: str) -> str:
    """To tomlkit the blank line above a heading ends the table before, and moves with that."""
    text = text if _CRAMPED.search(like) else _CRAMPED.sub(r"\1\n", text)
    return text if like.endswith("\n\n") else text.rstrip("\n") + "\n"


def _without_new_tables(document: Any, after: _Keys) -> tuple[_Keys, dict[KeyPath, _Keys]]:
    """And those tables, which are to have headings: the side bets, and any at the top level
    that is not a condition.
    """
    kept: _Keys = {}
    new: dict[KeyPath, _Keys] = {}
    for key, value in after.items():
        node = document.get(key)
        old = node if isinstance(node, dict) else {}
        are_bets = key == "side_bets" and isinstance(value, dict) and _are_tables([*value.values()])
        if are_bets and not (old and isinstance(old, InlineTable)):
            new |= {(key, id): bet for id, bet in value.items() if id not in old}
            if (staying := {id: value[id] for id in value if id in old}) or _is_headed(node):
                kept[key] = staying
        elif isinstance(value, dict) and not isinstance(node, dict) and not key.endswith("_when"):
            new[key,] = value
        else:
            kept[key] = value
    return kept, new


def _change_table(node: Any, before: _Keys, after: _Keys) -> None:
    for key in before.keys() - after.keys():
        del node[key]
    for key, value in after.items():
        if key in before:
            _change(node, key, before[key], value)
        else:
            node[key] = tomlkit.value(_value(value))


def _change_list(node: Any, before: list[Any], after: list[Any]) -> None:
    while len(before) > len(after):
        gone = _first_difference(before, after)
        del node[gone], before[gone]
    for place, (old, new) in enumerate(zip(before, after, strict=False)):
        _change(node, place, old, new)
    for new in after[len(before) :]:
        if isinstance(node, AoT):
            node.append(tomlkit.parse(f"{_block(('new',), new)}\n")["new"])
        else:
            node.append(tomlkit.value(_inline(new)))


def _reorder(holder: Any, key: str | int, places: list[int]) -> bool:
    """Tables move with their comments. False unless each has a heading, or a row to itself."""
    node = holder[key]
    if isinstance(node, AoT):
        node[:] = [node[place] for place in places]
        return True
    parts = _ROW.split(node.as_string())
    if len(rows := parts[1::2]) != len(places):
        return False
    parts[1::2] = [rows[place] for place in places]
    holder[key] = tomlkit.value("".join(parts))
    return True


def _places(before: Any, after: Any) -> list[int]:
    """Where each of a list of tables was, if only their order has changed."""
    if not (_are_tables(before) and _are_tables(after)):
        return []
    places = [next((n for n, old in enumerate(before) if _same(old, new)), -1) for new in after]
    return places if sorted(places) == list(range(len(before))) else []


def _change(holder: Any, key: str | int, old: Any, new: Any) -> None:
    if _same(old, new) or ((places := _places(old, new)) and _reorder(holder, key, places)):
        return
    node = holder[key]
    are_tables = _are_tables([old, new])
    if are_tables and old.keys() != new.keys() and _is_one_line(node):
        # tomlkit would space it badly, so it is written again around the values that stay.
        staying = {name: node[name] for name in old if _same(old[name], new.get(name))}
        holder[key] = tomlkit.value(_inline(new | staying))
    elif are_tables and (new or _is_headed(node)):
        _change_table(node, old, new)
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        _change_list(node, old, new)
    else:
        holder[key] = tomlkit.value(_value(new))


def _is_headed(node: object) -> bool:
    return isinstance(node, Table) and not node.is_super_table()


def _is_one_line(node: object) -> bool:
    return isinstance(node, InlineTable) and "\n" not in node.as_string()


def _block(at: KeyPath, table: _Keys) -> str:
    return f"[{'.'.join(map(_key, at))}]\n{_rows(table)}"


def _rows(table: Mapping[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items())


def _key(name: object) -> str:
    return str(name) if re.fullmatch(r"[\w-]+", str(name), re.ASCII) else _inline(name)


def _value(value: Any) -> str:
    """A list of tables has a row for each."""
    if _are_tables(value):
        return "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
    return _inline(value)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and not isinstance(value, Item):
        # JSON's escapes are all TOML 1.0's too, which tomlkit's are not.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(tomlkit.item(value).as_string())


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _first_difference(one: Sequence[object], other: Sequence[object]) -> int:
    return [*map(eq, one, other), False].index(False)


def _same(one: Any, other: Any) -> bool:
    """As `==`, but for which `true`, `1` and `1.0` all differ, and `nan` is itself."""
    one, other = (json.dumps(each, sort_keys=True, default=repr) for each in (one, other))
    return bool(one == other)
