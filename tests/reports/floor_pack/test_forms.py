"""The page and the Word file."""

import json
import re
import subprocess

import pytest
from docx.oxml.ns import qn

from cutcard.reports.floor_pack.document import Drawing
from cutcard.rules.rulebook import Rule
from tests.reports.floor_pack.packs import (
    as_page,
    as_word,
    blocks,
    pack_from,
    pack_of,
    page_sizes,
    texts_of_page,
    texts_of_word,
)

NAMES = [
    "<script>alert(1)</script>",
    "</w:t></w:r> &amp; ]]>",
    '"; } </style> $\\frac{$ {{ 7 * 7 }}',
    "bell\x07 null\x00 \ufffe tab\t line\n end",
    "龍 🂡" * 20,
]
BET = """
[side_bets.bet-{number}]
name = {name}
looks_at = "dealer-first-two"
after_deal = {{ last_call = {name} }}
lines = [{{ name = {name}, pays = "{pays}", when = {{ same_rank = true }} }}]
"""


@pytest.fixture(scope="module")
def page():
    return as_page(pack_of("bust-bonus"))


@pytest.fixture(scope="module")
def word():
    return as_word(pack_of("bust-bonus"))


def test_both_forms_say_the_same_in_the_same_order(page, word):
    texts = texts_of_word(word)
    assert texts == texts_of_page(page)
    rules = blocks(pack_of("bust-bonus"), Rule)
    assert {f"{rule.number} {rule.text}" for rule in rules} <= set(texts)


def test_each_drawing_is_in_both_with_its_description(page, word):
    pack = pack_of("bust-bonus")
    described = [each.description for on in ("sheet", "card") for each in blocks(pack, Drawing, on)]
    assert len(described) == 5
    assert [each["aria-label"] for each in page.select("[role=img]:has(svg)")] == described
    assert [shape._inline.docPr.get("descr") for shape in word.inline_shapes] == described


def test_the_page_needs_no_other_file(page):
    assert page.select("script, link, img, [src], [href]") == []
    assert set(re.findall(r'url\("?(#|\w+)', str(page))) <= {"data", "#"}


def test_the_word_file_is_made_of_styles_with_page_numbers_and_heading_rows(word):
    styles = {paragraph.style.name for paragraph in word.paragraphs if paragraph.text}
    assert {"Heading 1", "Heading 2", "Rule", "Caption", "List Bullet"} <= styles
    assert "Normal" not in styles
    assert word.styles["Rule"].element.xpath(".//w:numPr") == []  # Editing renumbers nothing.
    fields = [each.footer._element.find(f".//{qn('w:fldSimple')}") for each in word.sections]
    assert [field is not None for field in fields] == [True] * 3 + [False] * 3
    grid = next(each for each in word.tables if each.cell(0, 0).text == "Up-card")
    repeats = [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in grid.rows]
    assert repeats == [True] + [False] * 12


def test_names_stay_text_in_both():
    quoted = [json.dumps(name, ensure_ascii=False) for name in NAMES]
    bets = (
        BET.format(number=number, name=name, pays="9:1" if number else "lose")
        for number, name in enumerate(quoted)
    )
    pack = pack_from(f"name = {quoted[2]}\nsummary = {quoted[3]}\n{''.join(bets)}")
    page, texts = as_page(pack), texts_of_word(as_word(pack))
    assert page.select("script") == []
    assert texts == texts_of_page(page)
    shown = {" ".join(re.sub("[\x00\x07\ufffe]", "\ufffd", name).split()) for name in NAMES}
    assert shown <= set(texts)


@pytest.mark.slow
def test_a_word_processor_sets_the_fullest_cards_on_two_sides(word, tmp_path):
    named = 'name = "A game with a name that is just as long as a name can be, ok"'
    others = (as_word(pack) for pack in (pack_of("quantum"), pack_from(named, ["bust-bonus"])))
    files = {tmp_path / f"{place}.docx": each for place, each in enumerate([word, *others])}
    for path, document in files.items():
        document.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "pdf", "--outdir", tmp_path]
    subprocess.run(["soffice", profile, *convert, *files], check=True, timeout=300)
    for path in files:
        sizes = page_sizes(path.with_suffix(".pdf").read_bytes())
        assert (sizes.keys(), sizes[4, 9]) == ({(8, 11), (4, 9)}, 2)
