"""Saves a workbook with the result of each formula beside it.

openpyxl stores none, and a previewer, a script or Excel's Protected View would show empty cells.
A spreadsheet program still works them out afresh.
"""

import io
import re
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile

from cutcard.reports.spreadsheets.grid import Book

_FORMULA = re.compile(r'(<c r="([A-Z]+\d+)"[^>]*><f>[^<]*</f>)<v(?: ?/>|></v>)')


def saved(book: Book) -> bytes:
    bare, complete = io.BytesIO(), io.BytesIO()
    book.workbook.save(bare)
    results = {grid.sheet.path.lstrip("/"): grid.results for grid in book.grids}
    with ZipFile(bare) as source, ZipFile(complete, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, _with_results(part, results[name]) if name in results else part)
    return complete.getvalue()


def _with_results(xml: bytes, results: Mapping[str, float]) -> bytes:
    return _FORMULA.sub(lambda cell: f"{cell[1]}<v>{results[cell[2]]}</v>", xml.decode()).encode()
