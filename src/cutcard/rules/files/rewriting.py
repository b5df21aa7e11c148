"""Changes keys in a rule file's text, and leaves its comments and layout as they were."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import tomlkit

from cutcard.rules.files.overrides import overridden
from cutcard.rules.files.rule_file import RuleFile


def edited(source: str, overrides: Mapping[str, object]) -> str:
    document = tomlkit.parse(source)
    before = tomllib.loads(source)
    _change(document, before, overridden(before, overrides))
    return tomlkit.dumps(document)


@lru_cache(maxsize=64)
def without_assumptions(source: str, name: str) -> str:
    """Of the same version, so they stay if the file, or the order of its keys, rests on them."""
    document: Any = tomlkit.parse(source)
    document.pop("assumptions", None)
    document.get("multipliers", {}).pop("assumptions", None)
    bare = tomlkit.dumps(document)
    is_same = (
        document and RuleFile.parse(bare, name).version == RuleFile.parse(source, name).version
    )
    return bare if is_same else source


def with_side_bets(
    source: str, bets: Mapping[str, Any], blocks: Mapping[str, str] | None = None
) -> str:
    """The text with just these side bets, in this order. `blocks` may say how to write one."""
    before = tomllib.loads(source)
    wanted, old = before | {"side_bets": bets}, before.get("side_bets")
    texts = {id: (blocks or {}).get(id) or _block(id, bet) for id, bet in bets.items()}
    text = source.replace("\r\n", "\n")
    for id, bet in bets.items():
        if not isinstance(old, dict) or id not in old:
            text = f"{text.rstrip()}\n\n{texts[id]}"
        elif old[id] != bet:
            text = _with_block(text, id, texts[id])
    with suppress(tomllib.TOMLDecodeError):
        if (after := tomllib.loads(text)) == wanted and list(after["side_bets"]) == list(bets):
            return text
    # They were not plain blocks, so they all move to the end.
    document = tomlkit.parse(source)
    document.pop("side_bets", None)
    return "\n".join([tomlkit.dumps(document).rstrip() + "\n", *texts.values()]).lstrip()


def _with_block(text: str, id: str, block: str) -> str:
    """A block runs to the next heading, less the comments that stand above that heading."""
    heading = rf"^\[side_bets\.\"?{re.escape(id)}\"?\].*\n?"
    keys = r"(?:(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\[\s#].*\n?)*"
    return re.sub(heading + keys, lambda _: block, text, count=1, flags=re.MULTILINE)


def _block(id: str, bet: Mapping[str, Any]) -> str:
    rows = [f"[side_bets.{_key(id)}]"]
    rows += (f"{_key(key)} = {as_toml(value)}" for key, value in bet.items() if key != "lines")
    if "lines" in bet:
        rows += ["lines = [", *(f"    {as_toml(line)}," for line in bet["lines"]), "]"]
    return "\n".join(rows) + "\n"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else as_toml(name)


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {as_toml(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, str):  # JSON's escapes are all TOML 1.0's too, which tomlkit's are not.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(tomlkit.item(value).as_string())


def _change(node: Any, before: Any, after: Any) -> None:
    """Replaces the smallest parts that differ, since a replaced part loses its comments."""
    if isinstance(after, dict):
        for key in before.keys() - after.keys():
            del node[key]
    for key, value in after.items() if isinstance(after, dict) else enumerate(after):
        old = before.get(key) if isinstance(before, dict) else before[key]
        both_tables = isinstance(old, dict) and isinstance(value, dict)
        if both_tables or (
            isinstance(old, list) and isinstance(value, list) and len(old) == len(value)
        ):
            _change(node[key], old, value)
        elif old != value:
            node[key] = value
