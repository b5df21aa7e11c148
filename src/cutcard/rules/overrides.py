"""`--set KEY=VALUE`: changes to a rule file's keys, made before it is checked."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from cutcard.rules.errors import RuleError, quoted

_TEXT_KEYS = {"id", "name", "code", "summary", "label", "switch", "last_call"}


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    overrides = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise RuleError(f"--set takes KEY=VALUE, such as decks=8, not {quoted(assignment)}")
        overrides[key] = value
    return overrides


def overridden(document: Mapping[str, Any], overrides: Mapping[str, object]) -> dict[str, Any]:
    changed = deepcopy(dict(document))
    for dotted, value in overrides.items():
        *parents, key = dotted.strip().split(".")
        table = changed
        for parent in parents:
            table = table.setdefault(parent, {})
            if not isinstance(table, dict):
                raise RuleError(f"cannot set {quoted(dotted)}: {parent} has no keys of its own")
        table[key] = _typed(value) if isinstance(value, str) and key not in _TEXT_KEYS else value
    return changed


def _typed(text: str) -> bool | int | float | str:
    """What the text would be in a rule file, were it typed there without quotes."""
    text = text.strip().strip("\"'")
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    if re.fullmatch(r"-?\d*\.\d+", text):
        return float(text)
    return text
