"""A floor pack as a Word file, for the house to fill in and edit."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Emu, Inches, Pt
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph

from cutcard.reports.floor_pack.document import (
    Blank,
    Block,
    Drawing,
    FloorPack,
    Heading,
    Paper,
    Part,
    Table,
    Text,
)
from cutcard.reports.floor_pack.docx_styles import BLANK, NUMBER, TABLE, add_styles, element
from cutcard.reports.floor_pack.drawings import drawn
from cutcard.reports.text import xml_safe
from cutcard.rules.rulebook import Rule

# Width, height, the margin at the sides and the one at the ends, in inches.
_PAGES = {
    Paper.SHEET: (8.5, 11, 0.85, 0.8),
    Paper.CARD: (4, 9, 0.25, 0.25),
    Paper.SIGN: (8.5, 11, 0.85, 0.6),
}
_TEXT_STYLES = {"lead": "Lead", "bullet": "List Bullet", "note": "Note", "warning": "Warning"}
_DOTS_AN_INCH = 220
_ROWS_KEPT_TOGETHER = 25
_WORD = "http://schemas.microsoft.com/office/word"


def render_docx(pack: FloorPack) -> bytes:
    document = docx.Document()
    add_styles(document, pack.colour.removeprefix("#"))
    _describe(document, pack)
    for part in pack.parts:
        section = document.sections[0] if part is pack.parts[0] else document.add_section()
        _Writer(document, section, part).write_part(pack.footer)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _describe(document: Document, pack: FloorPack) -> None:
    about = document.core_properties
    about.title, about.author, about.comments = _plain(pack.title), "cutcard", pack.footer
    about.created = about.modified = datetime.now(UTC)
    # Or Word opens it in compatibility mode.
    compatibility = document.settings.element.find(qn("w:compat"))
    compatibility.clear()
    compatibility.append(element("compatSetting", name="compatibilityMode", uri=_WORD, val=15))


def _plain(text: str) -> str:
    """As a page shows it: Word would act on a tab or a new line."""
    return re.sub(r"[\t\n\r]+", " ", xml_safe(text))


class _Writer:
    def __init__(self, document: Document, section: Section, part: Part) -> None:
        self._document, self._section, self._part = document, section, part
        width, height, side, end = map(Inches, _PAGES[part.paper])
        section.page_width, section.page_height = width, height
        section.left_margin = section.right_margin = side
        section.top_margin = section.bottom_margin = end
        section.header_distance, section.footer_distance = Emu(0), Emu(end // 2)
        self._width = width - 2 * side

    def write_part(self, footer: str) -> None:
        part = self._part
        self._section.footer.is_linked_to_previous = False
        if part.paper is Paper.SHEET:
            line = self._section.footer.paragraphs[0]
            line.add_run(f"{footer}\tPage ")
            line._p.append(element("fldSimple", "<w:r><w:t>1</w:t></w:r>", instr="PAGE"))
        self._paragraph("Subtitle", part.subtitle)
        self._paragraph("Heading 1", part.title)
        for block, following in zip(part.blocks, [*part.blocks[1:], None], strict=True):
            self._write(block, following)

    def _write(self, block: Block, following: Block | None) -> None:
        match block:
            case Heading(text, number):
                self._paragraph("Heading 2", text, number)
            case Rule(number, _, text):
                rule = self._paragraph("Rule", text, number)
                rule.paragraph_format.keep_with_next = (
                    isinstance(following, Drawing | Blank) or None
                )
            case Text(text, style):
                self._paragraph(_TEXT_STYLES[style], text)
            case Table():
                self._table(block)
            case Drawing():
                self._drawing(block)
            case Blank():
                self._blank(block)

    def _style(self, name: str) -> str:
        paper = self._part.paper
        return name if paper is Paper.SHEET else f"{paper.title()} {name}"

    def _paragraph(self, style: str, text: str = "", number: str = "") -> Paragraph:
        """The number is plain text, so that editing never changes one that is cited."""
        paragraph = self._document.add_paragraph(style=self._style(style))
        if number:
            paragraph.add_run(f"{number}\t", NUMBER if style == "Rule" else None)
        paragraph.add_run(_plain(text))
        return paragraph

    def _table(self, table: Table) -> None:
        if table.caption:
            self._paragraph("Table Title", table.caption)
        made = self._new_table(TABLE, table.widths, has_heading=bool(table.headings))
        places, is_posted = range(len(table.widths)), self._part.paper is not Paper.SHEET
        strong = [place == table.marked or (is_posted and place > 0) for place in places]
        body = ["Table Strong" if each else "Table Text" for each in strong]
        summing = ["Table Text" if 0 < place < table.prose else "Table Strong" for place in places]
        if table.headings:
            self._row(made, table.headings, ["Table Heading" for _ in places], table.prose)
        for rows, styles in ((table.rows, body), (table.totals, summing)):
            for row in rows:
                self._row(made, row, styles, table.prose)
        _paginate(made, has_heading=bool(table.headings))

    def _blank(self, blank: Blank) -> None:
        self._paragraph("Gap").paragraph_format.keep_with_next = True
        made = self._new_table(BLANK, [0.32, 0.68], has_heading=True)
        self._row(made, ["", ""], ["Blank Title"] * 2, 2)
        title = made.cell(0, 0).merge(made.cell(0, 1))
        title.paragraphs[0].add_run(blank.title)
        for prompt in blank.prompts:
            self._row(made, [prompt, ""], ["Blank Text"] * 2, 2)
        _paginate(made, has_heading=True)
        self._paragraph("Gap")

    def _new_table(self, style: str, shares: Sequence[float], has_heading: bool) -> WordTable:
        made: WordTable = self._document.add_table(0, len(shares), style)
        made.autofit = False
        for column, share in zip(made.columns, shares, strict=True):
            column.width = Emu(round(share * self._width))
        look = made._tbl.tblPr.find(qn("w:tblLook"))  # Which of its style's bands it shows.
        look.set(qn("w:firstRow"), str(int(has_heading)))
        look.set(qn("w:val"), "04A0" if has_heading else "0480")
        return made

    def _row(self, made: WordTable, row: Sequence[str], styles: Sequence[str], prose: int) -> None:
        cells = made.add_row().cells  # type: ignore[no-untyped-call]
        for place, cell in enumerate(cells):
            paragraph = cell.paragraphs[0]
            paragraph.style = self._style(styles[place])
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if place >= prose else None
            if leading := self._part.leading_pt:
                spacing = paragraph.paragraph_format
                spacing.space_before = spacing.space_after = Pt(leading / 2)
            if row[place]:
                paragraph.add_run(_plain(row[place]))

    def _drawing(self, drawing: Drawing) -> None:
        png = io.BytesIO()
        with drawn(drawing) as axes:
            figure = axes.get_figure(root=True)
            assert figure is not None
            figure.savefig(png, format="png", dpi=_DOTS_AN_INCH)
        picture = self._paragraph("Figure").add_run().add_picture(png, Inches(drawing.inches[0]))
        picture._inline.docPr.set("descr", drawing.description)
        if drawing.caption:
            self._paragraph("Caption", drawing.caption)


def _paginate(table: WordTable, has_heading: bool) -> None:
    """A short table stays on one page. A long one breaks between rows, and repeats its heading."""
    rows = list(table.rows)
    for row in rows:
        row._tr.get_or_add_trPr().append(element("cantSplit"))
    if has_heading:
        rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
    for row in rows[: -1 if len(rows) < _ROWS_KEPT_TOGETHER else 1]:
        for cell in row.cells:
            cell.paragraphs[0].paragraph_format.keep_with_next = True
