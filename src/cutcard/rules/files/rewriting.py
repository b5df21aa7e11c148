"""Changes what a rule file's text says, and leaves its comments and layout as they were."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from operator import eq
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item, Table

from cutcard.rules.errors import RuleError
from cutcard.rules.files.overrides import overridden
from cutcard.rules.section import KeyPath

_BETS = ("side_bets",)
_MARK = "#\ue000"
_ABOVE_HEADING = re.compile(r"((?:^#.*\n)+)(\[.*\n)", re.MULTILINE)
_BELOW_HEADING = re.compile(rf"^(\[.*\n)?((?:{_MARK}.*\n)+)", re.MULTILINE)
_UNEDITABLE = (TOMLKitError, LookupError, TypeError, ValueError, RecursionError)

_NewTables = Iterator[tuple[KeyPath, dict[str, Any]]]  # That need a heading, each after its key.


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
        document = tomlkit.parse(_tucked(text))
        new = list(_change_table(document, tomllib.loads(text), after, ()))
        text = _untucked(tomlkit.dumps(document))
        for at, table in new:
            text = f"{text.rstrip()}\n\n{blocks.get(at) or _block(at, table)}".lstrip("\n")
        if _same(tomllib.loads(text), after):
            text = text if new or source.endswith("\n") else text.removesuffix("\n")
            return text.replace("\n", "\r\n") if "\r\n" in source else text
    raise RuleError("that cannot be written into the rule file as it is laid out; edit its text")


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


def _change_table(
    node: Any, before: dict[str, Any], after: dict[str, Any], at: KeyPath
) -> _NewTables:
    for key in before.keys() - after.keys():
        del node[key]
    for key, value in after.items():
        here, old = (*at, key), before.get(key)
        is_new = not isinstance(old, dict) or (here == _BETS and value and node[key] == {})
        if is_new and _takes_heading(here, value, node):
            node.pop(key, None)
            yield from _headed(here, value)
        elif key in before:
            yield from _change(node, here, old, value)
        else:
            node[key] = tomlkit.value(_value(value))


def _change_list(node: Any, before: list[Any], after: list[Any], at: KeyPath) -> _NewTables:
    before = list(before)
    while len(before) > len(after):
        gone = _first_difference(before, after)
        del node[gone], before[gone]
    for place, (old, new) in enumerate(zip(before, after, strict=False)):
        yield from _change(node, (*at, place), old, new)
    for new in after[len(before) :]:
        if isinstance(node, AoT):
            node.append(tomlkit.parse(f"[new]\n{_rows(new)}\n")["new"])
        else:
            node.append(tomlkit.value(_inline(new)))


def _change(holder: Any, at: KeyPath, old: Any, new: Any) -> _NewTables:
    if _same(old, new):
        return
    node = holder[at[-1]]
    if isinstance(old, dict) and isinstance(new, dict) and (new or _is_headed(node)):
        if old.keys() == new.keys() or not _is_one_line(node):
            yield from _change_table(node, old, new, at)
            return
        # tomlkit would space it badly, so it is written again around the values that stay.
        new = new | {key: node[key] for key in old if _same(old[key], new.get(key))}
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        yield from _change_list(node, old, new, at)
        return
    holder[at[-1]] = tomlkit.value(_value(new))


def _is_headed(node: object) -> bool:
    return isinstance(node, Table) and not node.is_super_table()


def _is_one_line(node: object) -> bool:
    return isinstance(node, InlineTable) and "\n" not in node.as_string()


def _takes_heading(at: KeyPath, value: object, holder: object) -> bool:
    is_high = len(at) == 1 or at[:-1] == _BETS
    return is_high and isinstance(value, dict) and not isinstance(holder, InlineTable)


def _headed(at: KeyPath, table: dict[str, Any]) -> _NewTables:
    if at == _BETS and _are_tables(list(table.values())):
        yield from (((*at, id), bet) for id, bet in table.items())
    else:
        yield at, table


def _block(at: KeyPath, table: dict[str, Any]) -> str:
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
