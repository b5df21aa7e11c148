"""Par sheets to test, a spreadsheet program to work them out, and just enough of a browser."""

import io
import subprocess
from functools import cache
from html.parser import HTMLParser

from openpyxl import load_workbook

from cutcard.maths.main_bet.analysis import analyse_main_bet
from cutcard.maths.work import Work
from cutcard.reports.par_sheet.contents import gather
from cutcard.reports.par_sheet.workbook import render_workbook
from cutcard.rules.files.rule_file import RuleFile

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


def sheet_of(source, bets=(), rounds=0):
    file = RuleFile.parse(source, "small.toml", bets=bets)
    main = analyse_main_bet(file.game, None, Work())
    return gather(file, source.encode(), main, rounds=rounds)


@cache
def small_sheet():
    return sheet_of(SMALL_GAME, BETS)


def open_workbook(sheet, **options):
    return load_workbook(io.BytesIO(render_workbook(sheet)), **options)


def row_of(worksheet, label):
    return next(row for row in worksheet.iter_rows() if row[0].value == label)


def recalculated(books, folder):
    """The workbooks, by name, with the values that LibreOffice works out for their formulas."""
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")  # Which drops the results that were stored.
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    files = [folder / f"{name}.xlsx" for name in books]
    subprocess.run(["soffice", profile, *convert, *files], check=True, timeout=300)
    return {name: load_workbook(folder / "out" / f"{name}.xlsx", data_only=True) for name in books}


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
