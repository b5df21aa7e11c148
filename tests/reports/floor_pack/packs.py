"""Floor packs to test, and the words of each form as a reader meets them."""

import io
import re
from collections import Counter
from functools import cache

import docx
from bs4 import BeautifulSoup
from docx.oxml.ns import qn

from cutcard.maths.main_bet.analysis import analyse_main_bet
from cutcard.maths.work import Work
from cutcard.reports.floor_pack.contents import gather
from cutcard.reports.floor_pack.document import Table
from cutcard.reports.floor_pack.docx import render_docx
from cutcard.reports.floor_pack.page import render_page
from cutcard.rules.files.rule_file import RuleFile, find_rule_file


@cache
def shipped(name):
    return RuleFile.read(find_rule_file(name))


@cache
def main_bet():
    """That of both bust games. The other packs borrow it, since it is the slow part."""
    return analyse_main_bet(shipped("bust-bonus").game, None, Work())


@cache
def pack_of(name):
    return gather(shipped(name), main_bet())


def pack_from(source, bets=(), changes=()):
    return gather(RuleFile.parse(source, "mine.toml", bets=bets), main_bet(), changes)


def blocks(pack, kind, paper="sheet"):
    parts = (part for part in pack.parts if part.paper == paper)
    return [block for part in parts for block in part.blocks if isinstance(block, kind)]


def table(pack, caption):
    (found,) = (each for each in blocks(pack, Table) if each.caption == caption)
    return [list(row) for row in (found.headings, *found.rows, *found.totals)]


def as_page(pack):
    return BeautifulSoup(render_page(pack), "html.parser")


def as_word(pack):
    return docx.Document(io.BytesIO(render_docx(pack)))


def texts_of_page(page):
    parts = page.select("main :is(h1, h2, p, caption, th, td, figcaption)")
    return _tidy(part.get_text() for part in parts)


def texts_of_word(document):
    return _tidy(paragraph.text for paragraph in document.element.body.iter(qn("w:p")))


def _tidy(texts):
    return [" ".join(text.split()) for text in texts if text.strip()]


def page_sizes(pdf):
    """How many pages there are of each size, in whole inches."""
    boxes = re.findall(rb"/Type ?/Page\b.*?/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)", pdf, re.DOTALL)
    return Counter(tuple(round(float(side)) // 72 for side in box) for box in boxes)
