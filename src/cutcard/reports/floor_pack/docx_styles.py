"""The Word styles of a floor pack. All of its look is in them, so that an editor can change it."""

from typing import NamedTuple

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.styles.style import ParagraphStyle

TABLE, BLANK, NUMBER = "Pack Table", "House Blank", "Rule Number"
TEXT_WIDTH = Inches(6.8)
_INK, _GREY, _WHITE, _AMBER = "1D2430", "566070", "FFFFFF", "7A4D00"
_FELT = "felt"  # Stands for the game's own colour.
_HANG = Inches(0.55)


class _Look(NamedTuple):
    """In points."""

    size: float
    before: float = 0
    after: float = 0
    line: float | None = None
    colour: str = _INK
    bold: bool = False
    base: str = "Normal"


# A card's and a sign's style has the name of the sheet's, after "Card" or "Sign". Their heights
# are those of the page's stylesheet, which for_players.py fills each page by.
_LOOKS = {
    "Normal": _Look(10),
    "Subtitle": _Look(10, colour=_GREY),
    "Heading 1": _Look(24, 0, 12, bold=True),
    "Heading 2": _Look(12.5, 14, 5, colour=_FELT, bold=True),
    "Rule": _Look(10, 0, 4, 13),
    "Lead": _Look(12, 0, 4),
    "List Bullet": _Look(10, 0, 4, 13),
    "Note": _Look(9, 6, 4, colour=_GREY),
    "Warning": _Look(10, 6, 4, colour="A8420F", bold=True),
    "Caption": _Look(9, 2, 10, colour=_GREY),
    "Figure": _Look(10, 6),
    "Footer": _Look(8, colour=_GREY),
    "Table Title": _Look(10, 12, 3, bold=True),
    "Table Heading": _Look(9, 2.5, 2.5, colour=_WHITE, bold=True),
    "Table Text": _Look(9, 2.5, 2.5),
    "Table Strong": _Look(9, 2.5, 2.5, bold=True),
    "Blank Title": _Look(10, 4, 4, colour=_AMBER, bold=True),
    "Blank Text": _Look(9, 9, 2),
    "Gap": _Look(4, line=6),
    "Card Subtitle": _Look(8, line=16, colour=_WHITE, base="Subtitle"),
    "Card Heading 1": _Look(15, line=24, colour=_WHITE, bold=True, base="Heading 1"),
    "Card Heading 2": _Look(10.5, 7, 2, 14, _FELT, True, "Heading 2"),
    "Card Lead": _Look(10, line=14),
    "Card List Bullet": _Look(8.5, 0, 2, 11.5, base="List Bullet"),
    "Card Note": _Look(8, 2, 0, 11, _GREY),
    "Card Figure": _Look(8.5, 6),
    "Card Table Heading": _Look(8.5, line=13, colour=_WHITE, bold=True),
    "Card Table Text": _Look(8.5, line=13),
    "Card Table Strong": _Look(8.5, line=13, bold=True),
    "Sign Subtitle": _Look(12, line=22, colour=_WHITE, base="Subtitle"),
    "Sign Heading 1": _Look(30, line=44, colour=_WHITE, bold=True, base="Heading 1"),
    "Sign Heading 2": _Look(20, 9, 3, 24, _FELT, True, "Heading 2"),
    "Sign Note": _Look(11, 3, 0, 14.5, _GREY),
    "Sign Table Heading": _Look(16, line=21.5, colour=_WHITE, bold=True),
    "Sign Table Text": _Look(16, line=21.5),
    "Sign Table Strong": _Look(16, line=21.5, bold=True),
}
_BANDED = ("Card Subtitle", "Card Heading 1", "Sign Subtitle", "Sign Heading 1")
_CENTRED = (*_BANDED, "Figure", "Caption", "Card Figure", "Card Lead")
_KEPT_WITH_NEXT = ("Subtitle", "Table Title", "Figure")


def element(tag: str, inside: str = "", **attributes: object) -> BaseOxmlElement:
    """For what python-docx has no call for. Nothing here is escaped, so none is a user's text."""
    given = "".join(f' w:{name}="{value}"' for name, value in attributes.items())
    made: BaseOxmlElement = parse_xml(f"<w:{tag} {nsdecls('w')}{given}>{inside}</w:{tag}>")
    return made


def add_styles(document: Document, felt: str) -> None:
    """`felt` is a colour, as `rrggbb`."""
    styles = document.styles
    for name, look in _LOOKS.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        if name != "List Bullet":  # Its bullet is there. The rest have the template's look.
            style.element.remove_all("w:pPr", "w:rPr")
        if name in _BANDED:
            style.element.get_or_add_pPr().append(element("shd", val="clear", fill=felt))
        style.base_style = None if name == "Normal" else styles[look.base]
        _dress(style, name, look._replace(colour=felt) if look.colour == _FELT else look)
    for level in (1, 2):
        heading = styles[f"Heading {level}"]
        heading.paragraph_format.keep_with_next = True
        heading.element.pPr.append(element("outlineLvl", val=level - 1))
    styles["List Bullet"].element.pPr.remove_all("w:contextualSpacing")
    styles["Subtitle"].font.all_caps = True
    styles["Heading 2"].paragraph_format.tab_stops.add_tab_stop(_HANG)
    styles["Footer"].paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
    rule, bullet = (styles[name].paragraph_format for name in ("Rule", "Card List Bullet"))
    rule.left_indent, rule.first_line_indent, rule.keep_together = _HANG, -_HANG, True
    bullet.left_indent, bullet.first_line_indent = Pt(9), Pt(-9)
    number = styles.add_style(NUMBER, WD_STYLE_TYPE.CHARACTER).font
    number.bold, number.color.rgb = True, RGBColor.from_string(felt)
    _add_table_styles(document, felt)


def _dress(style: ParagraphStyle, name: str, look: _Look) -> None:
    font, paragraph = style.font, style.paragraph_format
    font.name, font.size, font.bold = "Arial", Pt(look.size), look.bold
    font.color.rgb = RGBColor.from_string(look.colour)
    paragraph.space_before, paragraph.space_after = Pt(look.before), Pt(look.after)
    paragraph.line_spacing = Pt(look.line) if look.line else 1.0
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if name in _CENTRED else None
    paragraph.keep_with_next = name in _KEPT_WITH_NEXT or None


def _add_table_styles(document: Document, felt: str) -> None:
    def borders(sides: str, line: str, eighths: int, colour: str) -> str:
        look = f'w:val="{line}" w:sz="{eighths}" w:space="0" w:color="{colour}"'
        return "".join(f"<w:{side} {look}/>" for side in sides.split())

    ruled = borders("insideH", "single", 4, "C9CED6")
    frames = {
        TABLE: borders("top bottom", "single", 4, "C9CED6") + ruled,
        BLANK: borders("top left bottom right", "dashed", 10, "A86A00") + ruled,
    }
    for name, frame in frames.items():
        style = document.styles.add_style(name, WD_STYLE_TYPE.TABLE)
        style.base_style = document.styles["Normal Table"]
        style.element.append(element("tblPr", f"<w:tblBorders>{frame}</w:tblBorders>"))
        fill = felt if name == TABLE else "FFF3D6"
        shaded = f'<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{fill}"/></w:tcPr>'
        style.element.append(element("tblStylePr", shaded, type="firstRow"))
