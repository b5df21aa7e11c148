"""Writes a worksheet from the top down, keeping text as text and formulas apart from it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from cutcard.reports.numbers import places
from cutcard.reports.text import xml_safe

PERCENT, DECIMAL, WHOLE, MONEY = "0.0000%", "0.000000", "#,##0", "#,##0.00"
PROBABILITY = "[=0]0;[<0.000001]0.000E+00;0.00000000"
ONE_IN = "[<1000000000]#,##0.00;0.00E+00"

_LINE_POINTS = 15
_PORTRAIT_CHARACTERS = 115
_ACROSS_SCALE = 65
_RULE = Border(bottom=Side("thin", color="DDE1E7"))


@dataclass(frozen=True)
class Number:
    value: float
    format: str = DECIMAL
    formula: str | None = None  # With one, `value` is the analyser's figure for it.
    editable: bool = False


Entry = str | Number | None


def decimal_format(error: float, most: int = 6) -> str:
    """For a figure with this error. The cell keeps every digit, for formulas."""
    return f"{0:.{max(places(error, most), 0)}f}"


def percent_format(error: float, most: int = 4) -> str:
    return f"{decimal_format(100 * error, most)}%"


def _font(size: int = 11, **style: Any) -> Font:
    return Font(name="Calibri", size=size, **style)


def fill(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=colour)


class Grid:
    def __init__(self, sheet: Worksheet, widths: Sequence[float]) -> None:
        self.sheet = sheet
        self.widths = widths
        self.next_row = 1
        self.page_columns = len(widths)
        self.results: dict[str, float] = {}  # Of each formula, by its cell.
        for column, width in enumerate(widths, start=1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToHeight = 0
        wide = sum(widths) > _PORTRAIT_CHARACTERS
        sheet.page_setup.orientation = "landscape" if wide else "portrait"
        margins = sheet.page_margins
        margins.left = margins.right = margins.top = 0.6
        margins.bottom, margins.footer = 0.7, 0.3

    def reference(self, cells: str) -> str:
        """As another sheet names them."""
        return f"{quote_sheetname(self.sheet.title)}!{cells}"

    def print_across(self, columns: int) -> None:
        """So many columns a page beside the first, where fitting all would make them too small."""
        self.page_columns = min(1 + columns, len(self.widths))
        if self.page_columns == len(self.widths):
            return
        self.sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=False)
        self.sheet.page_setup.scale = _ACROSS_SCALE
        self.sheet.print_title_cols = "A:A"
        for last in range(self.page_columns, len(self.widths), columns):
            self.sheet.col_breaks.append(Break(last))

    def title(self, text: str) -> None:
        self._put(1, text).font = _font(15, bold=True)
        self.sheet.row_dimensions[self.next_row].height = 24
        self.next_row += 1

    def heading(self, text: str) -> None:
        self.skip()
        self._put(1, text).font = _font(12, bold=True)
        self.next_row += 1

    def header(
        self, *names: str | None, freeze: bool = False, text: Container[object] = ()
    ) -> None:
        """`text` names the columns that hold text."""
        for cell in self.row(*names):
            cell.font = _font(bold=True, color="FFFFFF")
            cell.fill = fill("35618F")
            indent = int(cell.value in text)
            side = "left" if cell.column == 1 or indent else "right"
            cell.alignment = Alignment(side, "center", wrap_text=True, indent=indent)
        if freeze:
            self.sheet.freeze_panes = f"B{self.next_row}"
            self.sheet.print_title_rows = f"1:{self.next_row - 1}"

    def row(self, *entries: Entry, bold: bool = False) -> list[Cell]:
        cells = [self._put(column, entry) for column, entry in enumerate(entries, start=1)]
        for cell, entry in zip(cells, entries, strict=True):
            cell.border = _RULE
            indent = int(isinstance(entry, str) and cell.column > 1)
            side = "left" if isinstance(entry, str) else "right"
            cell.alignment = Alignment(side, "top", wrap_text=side == "left", indent=indent)
            if bold:
                cell.font = _font(bold=True)
        texts = zip(entries, self.widths, strict=False)
        self._fit((text, width) for text, width in texts if isinstance(text, str))
        self.next_row += 1
        return cells

    def sentences(self, texts: Iterable[str]) -> None:
        # A first column that every page repeats would show the start of each sentence again.
        column = 2 if self.sheet.print_title_cols else 1
        for text in texts:
            self._across(column, text)

    def facts(self, pairs: Iterable[tuple[str, str]]) -> None:
        for name, text in pairs:
            self._put(1, name).alignment = Alignment(vertical="top")
            self._across(2, text)

    def skip(self) -> None:
        self.next_row += 1

    def _across(self, column: int, text: str) -> None:
        row, last = self.next_row, self.page_columns
        self._put(column, text).alignment = Alignment(vertical="top", wrap_text=True)
        if last > column:
            self.sheet.merge_cells(None, row, column, row, last)
        self._fit([(text, sum(self.widths[column - 1 : last]))])
        self.next_row += 1

    def _fit(self, texts: Iterable[tuple[str, float]]) -> None:
        """Each text with its width. Spreadsheets do not reliably fit a row to wrapped text."""
        lines = max([1, *(len(wrap(text, int(width))) for text, width in texts)])
        self.sheet.row_dimensions[self.next_row].height = _LINE_POINTS * lines

    def _put(self, column: int, entry: Entry) -> Cell:
        cell = self.sheet.cell(self.next_row, column)
        assert isinstance(cell, Cell)
        if isinstance(entry, str):
            cell.value = xml_safe(entry)
            cell.data_type = "s"  # Left alone, openpyxl takes "=1+1" for a formula.
            cell.quotePrefix = entry.startswith(("=", "+", "-", "@"))  # Even once it is edited.
        elif entry is not None:
            cell.value = f"={entry.formula}" if entry.formula else entry.value
            cell.number_format = entry.format
            if entry.formula:
                self.results[cell.coordinate] = entry.value
            if entry.editable:
                cell.font, cell.fill = _font(color="0000CC"), fill("FFF8DC")
        return cell
