"""The manual's examples print what it says that they print, and its links lead somewhere."""

import re
import shlex
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path

import pytest

from tests.support.processes.command import cutcard, cutcard_process

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
EXAMPLE = re.compile(r"```console\n\$ (?:(?:printf|echo) '(.*)' \| )?cutcard (.*)\n([^`]*)```")


@pytest.mark.parametrize(
    ("page", "place"),
    [
        *[(page, 0) for page in ("analysis.md", "commands.md", "exposure.md", "pay-tables.md")],
        ("floor.md", 0),
        *[("analysis.md", place) for place in (1, 2)],
    ],
)
def test_an_example_prints_what_is_shown(page, place):
    typed, command, shown = EXAMPLE.findall(PAGES[ROOT / "docs" / page])[place]
    ran = cutcard_process(*shlex.split(command), stdin=typed.replace(r"\n", "\n").encode())
    assert OutputChecker().check_output(shown, ran.out, ELLIPSIS | NORMALIZE_WHITESPACE), ran.out


def test_the_variant_that_is_built_step_by_step_gives_what_is_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = ""
    for kind, block in re.findall(r"```(\w+)\n([^`]*)```", PAGES[ROOT / "docs/variants.md"]):
        if kind == "toml":
            Path("mine.toml").write_text(source := source + block, "utf-8")
            continue
        command, _, shown = block.removeprefix("$ cutcard ").partition("\n")
        out = cutcard(*shlex.split(command)).out
        assert OutputChecker().check_output(shown, out, ELLIPSIS | NORMALIZE_WHITESPACE), out


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
