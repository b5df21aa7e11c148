"""Changes keys in a rule file's text, and leaves its comments and layout as they were."""

import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit

from cutcard.rules.overrides import overridden


def edited(source: str, overrides: Mapping[str, object]) -> str:
    document = tomlkit.parse(source)
    before = tomllib.loads(source)
    _change(document, before, overridden(before, overrides))
    return tomlkit.dumps(document)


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
