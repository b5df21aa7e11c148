"""A workbook of grids, saved with the result of each formula beside it.

openpyxl stores none, and a previewer, a script or Excel's Protected View would show empty cells.
A spreadsheet program still works them out afresh.
"""

import io
import re
from collections.abc import Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from cutcard.reports.spreadsheets.grid import Grid

_LONGEST_TITLE = 31
_FORMULA = re.compile(r'(<c r="([A-Z]+\d+)"[^>]*><f>[^<]*</f>)<v(?: ?/>|></v>)')


class Book:
    def __init__(self) -> None:
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.grids: list[Grid] = []

    def add(self, name: str, widths: Sequence[float], suffix: str = "") -> Grid:
        grid = Grid(self.workbook.create_sheet(self._title(name, suffix)), widths)
        self.grids.append(grid)
        return grid

    def _title(self, name: str, suffix: str) -> str:
        """Excel's rules: short, unique in any case, few symbols, and never "History"."""
        safe = " ".join(re.sub(r"[^\w+&()' -]|[^\x00-\uffff]", " ", name).split())
        taken = {"history", *(title.lower() for title in self.workbook.sheetnames)}
        copy = 1
        while True:
            end = suffix if copy == 1 else f"{suffix} {copy}"
            title = (safe[: _LONGEST_TITLE - len(end)].strip("' ") or "Bet") + end
            if title.lower() not in taken:
                return title
            copy += 1

    def saved(self) -> bytes:
        bare, complete = io.BytesIO(), io.BytesIO()
        self.workbook.save(bare)
        results = {grid.sheet.path.lstrip("/"): grid.results for grid in self.grids}
        with ZipFile(bare) as source, ZipFile(complete, "w", ZIP_DEFLATED) as target:
            for name in source.namelist():
                part = source.read(name)
                target.writestr(
                    name, _with_results(part, results[name]) if name in results else part
                )
        return complete.getvalue()


def _with_results(xml: bytes, results: Mapping[str, float]) -> bytes:
    return _FORMULA.sub(lambda cell: f"{cell[1]}<v>{results[cell[2]]}</v>", xml.decode()).encode()
