"""Reads the TOML that users write, within stated limits."""

import re
import tomllib
from pathlib import Path
from typing import Any

from cutcard.rules.errors import RuleError, quoted
from cutcard.rules.overrides import MAX_DOTS_A_LINE
from cutcard.rules.text import open_text

MAX_CHARACTERS = 100_000


def read_source(path: Path, kind: str) -> str:
    """`kind` is what to call the file in a message."""
    try:
        with open_text(path) as text:
            return text.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise RuleError(f"{path}: cannot read the {kind}: {error.strerror}") from None


def read_toml(source: str, path: str | Path, kind: str, example: str) -> dict[str, Any]:
    """`example` is a line of such a file, with text for its value."""
    if len(source) > MAX_CHARACTERS:
        raise RuleError(f"{path}: a {kind} is at most {MAX_CHARACTERS} characters")
    if any(line.count(".") > MAX_DOTS_A_LINE for line in source.split("\n")):
        raise RuleError(f"{path}: a line of a {kind} has at most {MAX_DOTS_A_LINE} dots")
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise RuleError(f"{path}: brackets are nested too deeply for a {kind}") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = source.split("\n")[int(place[1]) - 1 if place else -1].strip()
        raise RuleError(
            f"{path}: not valid TOML: {error}: {quoted(line)}; "
            f"write key = value, with text in straight quotes, as in {example}"
        ) from None
