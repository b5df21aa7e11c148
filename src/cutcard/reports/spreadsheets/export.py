"""Plain tables as CSV or xlsx, in which text can never be taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from cutcard.reports.text import xml_safe

Value = str | int | float | Decimal | date | None  # A float is a share, and a Decimal is money.

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_COLUMN_WIDTH = 17


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Value]]


def as_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark, without which Excel misreads any name that is not ASCII."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(sheet.headings)
    writer.writerows(map(_defused, row) for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")


def _defused(value: Value) -> Value:
    """A CSV cell has no type, so a spreadsheet is told by an apostrophe that this one is text."""
    if not isinstance(value, str):
        return value
    return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def as_xlsx(sheets: Iterable[Sheet]) -> bytes:
    # Imported here so that a server starts without it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(write_only=True), io.BytesIO()
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        page.freeze_panes = "A2"
        headings = [WriteOnlyCell(page, heading) for heading in sheet.headings]
        for column, cell in enumerate(headings, start=1):
            cell.font = Font(name="Calibri", size=11, bold=True)
            page.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTH
        page.append(headings)
        cells = [WriteOnlyCell(page) for _ in headings]  # A row is written out as it is appended.
        for row in sheet.rows:
            page.append(list(map(_filled, cells, row)))
    book.save(file)
    return file.getvalue()


def _filled(cell: Any, value: Value) -> Any:
    if value is None or isinstance(value, int | date):
        return value
    cell.value = xml_safe(value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type = "s"  # Left alone, openpyxl takes "=1+1" for a formula.
        cell.number_format = "@"  # And so does a spreadsheet, once the cell is edited.
    elif isinstance(value, Decimal):
        decimals = len(f"{value:f}".partition(".")[2])
        cell.number_format = f"#,##0.{'0' * decimals}".rstrip(".")
    else:
        cell.number_format = "0.00%"
    return cell
