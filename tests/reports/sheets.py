"""Par sheets to test, and just enough of a spreadsheet and a browser to read them."""

import io
import re
from functools import cache
from html.parser import HTMLParser

import numpy as np
from openpyxl import load_workbook

from cutcard.maths.analysis import analyse_main_bet
from cutcard.maths.work import Work
from cutcard.reports.par_sheet import Source, gather
from cutcard.reports.workbook import render_workbook
from cutcard.rules.rule_file import RuleFile

SMALL_GAME = """
max_split_hands = 2
three_card_bust_pushes = true
[multipliers]
mix = [{ times = 2.5, weight = 3 }, { times = 5, weight = 1 }]
rounds.plain = { cards = 0, weight = 60 }
rounds.one = { cards = 1, weight = 39 }
rounds.big = { cards = 1, weight = 1, times = 50 }
"""
BETS = ("21+3", "break-the-house", "bust-bonus")


def sheet_of(source, bets=()):
    file = RuleFile.parse(source, "small.toml", bets=bets)
    main = analyse_main_bet(file.game, None, Work())
    return gather(Source(file.name, "f" * 64, file.version, (), "1.2.3"), file.game, None, main)


@cache
def small_sheet():
    return sheet_of(SMALL_GAME, BETS)


def open_workbook(sheet, **options):
    return load_workbook(io.BytesIO(render_workbook(sheet)), **options)


def row_of(worksheet, label):
    return next(row for row in worksheet.iter_rows() if row[0].value == label)


_REFERENCE = re.compile(r"(?:'((?:[^']|'')+)'!)?(\$?[A-Z]+\$?\d+(?::\$?[A-Z]+\$?\d+)?)")
_FUNCTIONS = {"SUM": np.sum, "SUMPRODUCT": np.sum, "SQRT": np.sqrt, "MAX": max}


def evaluate(cell):
    """Of a formula that this test suite has just written; an empty cell is 0."""
    if cell.data_type != "f":
        return cell.value or 0

    def read(title, place):
        sheet = cell.parent.parent[title.replace("''", "'")] if title else cell.parent
        found = sheet[place.replace("$", "")]
        return np.array([evaluate(c) for (c,) in found]) if ":" in place else evaluate(found)

    python = _REFERENCE.sub(lambda m: f"read({m[1]!r}, {m[2]!r})", cell.value[1:])
    return eval(python.replace("^", "**"), {"__builtins__": {}, "read": read, **_FUNCTIONS})


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.rows, self.text = set(), [], [], ""
        self._in_cell = False
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self._in_cell:
            self.rows[-1][-1] += data.replace("−", "-")
