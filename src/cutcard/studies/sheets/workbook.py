"""Reads the sheets of an xlsx workbook as the text that was typed into them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel

from cutcard.rules.errors import CutcardError, quoted
from cutcard.studies.sheets.cells import (
    MAX_COLUMNS,
    MAX_LINE_CHARACTERS,
    Cell,
    Grid,
    SheetLimits,
    cell_name,
)

MAX_SHEETS = 20
_MAX_PARTS = 500
_MAX_BLANKS = 500_000
_LONGEST_TIME_DAYS = 10_000 / 24  # A spreadsheet leaves 10000:1 as text.
_PALETTE = dict(enumerate(COLOR_INDEX))
# Such as `=IF(A1>0, A1, "")`, whose result may be empty.
_GAVE_TEXT = re.compile(rb'<c r="(\w+)"[^<>]* t="str"')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def workbook_grids(data: bytes, limits: SheetLimits) -> dict[str, Grid]:
    """By the name of each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that openpyxl drops.
            return dict(_sheets(_unpacked(data, limits), limits))
    except CutcardError:
        raise
    except Exception:  # openpyxl and its parsers have no error of their own for a damaged file.
        raise CutcardError(
            "this is not an xlsx workbook, or it is damaged; save it again as xlsx or as CSV"
        ) from None


def _unpacked(data: bytes, limits: SheetLimits) -> bytes:
    """Its XML, stored without compression, so that no later read can inflate past the limit."""
    stored = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(stored, "w") as copy:
        parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > limits.unpacked_bytes:
            raise CutcardError(
                f"a workbook unpacks to at most {limits.unpacked_bytes:,} bytes; {limits.remedy}"
            )
        tags = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as opened:
                xml = opened.read(part.file_size)
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):  # Entities are another way to inflate.
                raise zipfile.BadZipFile
            if (tags := tags + xml.count(b"<")) > limits.tags:
                raise limits.exceeded()
            copy.writestr(part.filename, xml)
    return stored.getvalue()


def _sheets(data: bytes, limits: SheetLimits) -> Iterator[tuple[str, Grid]]:
    values, formulas = _opened(data, limits, data_only=True), _opened(data, limits, data_only=False)
    parts = {sheet.name: part.target for sheet, part in values.parser.find_sheets()}
    room = limits.cells
    for sheet in values.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml = values.archive.read(parts[sheet.title])
        cells = dict(_filled(sheet, limits))
        texts = {at: _text(cell, values.wb.epoch) for at, cell in cells.items()}
        if re.search(rb"<(?:\w+:)?f[ >]", xml):  # A formula with no stored result is not a blank.
            gave_text = set(_GAVE_TEXT.findall(xml))
            for at, cell in _filled(formulas.wb[sheet.title], limits):
                if cell.coordinate.encode() not in gave_text:
                    texts.setdefault(at, str(cell.value))
        places = _spread(texts, xml, limits)
        if (room := room - len(texts)) < 0:
            raise limits.exceeded()
        of = f" of {quoted(sheet.title)}" if len(parts) > 1 else ""
        grid: Grid = [{} for _ in range(max((row + 1 for row, _ in texts), default=0))]
        for (row, column), text in sorted(texts.items()):
            if text := " ".join(text[:MAX_LINE_CHARACTERS].split()):
                at = places.get((row, column), (row, column))
                value = cells[at].value if at in cells and cells[at].data_type in "nd" else None
                is_red = at in cells and _is_red(cells[at].font.color)
                grid[row][column] = Cell(text, cell_name(*at) + of, value, is_red)
        yield sheet.title, grid


def _opened(data: bytes, limits: SheetLimits, data_only: bool) -> Any:
    reader: Any = ExcelReader(
        io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False
    )
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > MAX_SHEETS:
        raise CutcardError(f"a workbook has at most {MAX_SHEETS} sheets; {limits.remedy}")
    reader.read()
    return reader


def _filled(sheet: Any, limits: SheetLimits) -> Iterator[tuple[tuple[int, int], Any]]:
    sheet.reset_dimensions()  # Some programs write them wrong.
    passed = filled = 0
    for row, cells in enumerate(sheet.iter_rows()):
        if (passed := passed + len(cells) + 1) > _MAX_BLANKS:
            raise limits.exceeded()
        for column, cell in enumerate(cells):
            if cell.value is not None:
                filled += 1
                if row >= limits.rows or column >= MAX_COLUMNS or filled > limits.cells:
                    raise limits.exceeded()
                yield (row, column), cell


def _spread(
    texts: dict[tuple[int, int], str], xml: bytes, limits: SheetLimits
) -> dict[tuple[int, int], tuple[int, int]]:
    """Gives a merged cell's text to every cell that it covers. Returns where each came from."""
    places = {}
    room = limits.cells
    for span in _MERGED.findall(xml):
        left, top, right, bottom = (int(edge or 1) - 1 for edge in range_boundaries(span.decode()))
        if (top, left) not in texts:
            continue
        for row in range(top, min(bottom + 1, limits.rows)):
            for column in range(left, min(right + 1, MAX_COLUMNS)):
                texts[row, column], places[row, column] = texts[top, left], (top, left)
                if (room := room - 1) < 0:
                    raise limits.exceeded()
    return places


def _is_red(colour: Any) -> bool:
    if colour is None or colour.type not in ("rgb", "indexed"):
        return False
    rgb = colour.rgb if colour.type == "rgb" else _PALETTE.get(colour.indexed, "000000")
    red, *others = bytes.fromhex(rgb[-6:])
    return red > 0x90 and max(others) < red / 2


def _text(cell: Any, epoch: datetime) -> str:
    value, shown_as = cell.value, cell.number_format or ""
    if isinstance(value, date | time | timedelta):
        days = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        if days >= _LONGEST_TIME_DAYS or days % 1 == 0:
            return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
        minutes, seconds = divmod(round(days * 86_400), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in shown_as:
        return f"{value:.4%}"
    # A format such as `0 "for 1"` shows odds, and stores the bare number.
    words = re.search(r"(to|for|:) ?1\W*$", re.sub(r'["\\]', "", shown_as.split(";")[0]).lower())
    return _number(value) + (f" {words[1]} 1" if words and value > 0 else "")


def _number(value: float) -> str:
    """So that it cannot be misread: 1.125 is not 1,125, and 1.3333333333 is 1 1/3."""
    exact = Fraction(value).limit_denominator(9)
    if abs(exact - Fraction(value)) < 1e-9 and 1000 % exact.denominator and value > 0:
        return f"{exact // 1} {exact % 1}"
    text = f"{Decimal(f'{value:.12g}'):f}"
    return f"{text}0" if re.search(r"\.\d{3}$", text) else text
