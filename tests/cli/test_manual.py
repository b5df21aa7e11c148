"""The manual's examples print what it says that they print."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.command import cutcard_process

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"```console\n\$ (?:printf '(.*)' \| )?cutcard (.*)\n([^`]*)```")


@pytest.mark.parametrize("page", ["analysis.md", "pay-tables.md"])
def test_an_example_prints_what_is_shown(page):
    typed, command, shown = EXAMPLE.search((DOCS / page).read_text("utf-8")).groups("")
    ran = cutcard_process(*shlex.split(command), stdin=typed.replace(r"\n", "\n").encode())
    assert ran.out.split() == shown.split()
