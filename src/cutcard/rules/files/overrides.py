"""`--set KEY=VALUE`: changes to a rule file's keys, made before it is checked."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from cutcard.rules.errors import RuleError, quoted

# tomllib's work grows with the square of the number of parts in a dotted key.
MAX_DOTS_A_LINE = 200

_TEXT_KEYS = {
    "id",
    "name",
    "code",
    "summary",
    "assumptions",
    "label",
    "switch",
    "last_call",
    "from",
}


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    overrides = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise RuleError(f"--set takes KEY=VALUE, such as decks=8, not {quoted(assignment)}")
        overrides[key] = value
    return overrides


def overridden(document: Mapping[str, Any], overrides: Mapping[str, object]) -> dict[str, Any]:
    changed = dict(document)
    for dotted, value in overrides.items():
        *parents, key = dotted.strip().split(".")
        table = changed
        for parent in parents:
            inner = table.get(parent, {})
            if not isinstance(inner, dict):
                raise RuleError(f"cannot set {quoted(dotted)}: {parent} has no keys of its own")
            table[parent] = dict(inner)  # A copy, as the original is the caller's.
            table = table[parent]
        table[key] = _typed(value) if isinstance(value, str) and key not in _TEXT_KEYS else value
    return changed


def _typed(text: str) -> object:
    """What the text would be in a rule file, were it typed there without quotes."""
    text = text.strip().strip("\"'")
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"-?\d(_?\d){0,17}", text):
        return int(text)
    if re.fullmatch(r"-?\d*\.\d+", text):
        return float(text)
    if text.startswith(("[", "{")) and text.count(".") <= MAX_DOTS_A_LINE:
        with suppress(ValueError, RecursionError):  # As text, it is refused under its key.
            return tomllib.loads(f"value = {text}")["value"]
    return text
