"""Whatever a rule file calls things, they stay text."""

import json
import re

import pytest

from cutcard.reports.par_sheet.page import render_page
from tests.reports.par_sheet.sheets import Page, open_workbook, recalculated, row_of, sheet_of

NAMES = [
    "=1+1",
    "<script>alert(1)</script>",
    "$x$ $\\frac{$ {{ 7 * 7 }}",
    "[]:*?/\\",
    "bell\x07 null\x00 \ufffe",
    "'Dealer's'",
    "#N/A",
    "summary",
    "History",
    "Much the same long name for two bets, 1",
    "Much the same long name for two bets, 2",
    "🂡" * 40,
]
BET = """
[side_bets.bet-{number}]
name = {name}
looks_at = "dealer-first-two"
{terms}
paytables = {{ 1 = {{}}, 2 = {{}} }}
lines = [
    {{ name = {name}, pays = {{ 1 = "{number}:1", 2 = "lose" }}, when = {{ same_rank = true }} }},
    {{ name = "Never", pays = {{ 1 = "9:1", 2 = "lose" }}, when = {{ bust = true }} }},
]
"""


def shown(name):
    return re.sub("[\x00\x07\ufffe]", "\ufffd", name)


@pytest.fixture(scope="module")
def sheet():
    bets = (
        BET.format(
            number=number,
            name=json.dumps(name, ensure_ascii=False),
            terms="after_deal = {}" * (number in (3, 10)),
        )
        for number, name in enumerate(NAMES, start=1)
    )
    game = 'name = "=A1</title><script>"\nsummary = "=2+2"\nmax_split_hands = 1\n'
    return sheet_of(game + "".join(bets), rounds=1000)


def test_names_are_text_on_the_page(sheet):
    page = Page(render_page(sheet))
    assert "script" not in page.tags
    assert {shown(name) for name in NAMES} <= {row[0] for row in page.rows}
    assert "=A1</title><script>" in page.text
    assert "can never be hit" in page.text


def test_names_are_text_in_the_workbook(sheet, tmp_path):
    book = open_workbook(sheet)
    summary, values = book["Summary"], recalculated({"names": book}, tmp_path)["names"]["Summary"]
    assert [summary["A1"].data_type, summary["A2"].data_type] == ["s", "s"]
    for name, odds in zip(NAMES, sheet.side_bets, strict=True):
        label, rtp, *_ = row_of(summary, shown(name))
        assert label.data_type == "s"
        assert values[rtp.coordinate].value == pytest.approx(odds.returns.rtp)


def test_sheet_titles_are_ones_that_excel_accepts(sheet):
    titles = open_workbook(sheet).sheetnames
    assert len({title.lower() for title in titles} - {"history"}) == len(titles)
    for title in titles:
        assert 0 < len(title.encode("utf-16-le")) // 2 <= 31
        assert not re.search(r"[\[\]:*?/\\\x00-\x1f]|^'|'$", title)
