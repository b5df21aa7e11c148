"""Finds the rows that add up others without saying so."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.days.headings import LABELS
from cutcard.studies.floor.days.rows import Result, by_day

_ALL = re.compile(r"all(?: shifts| tables| day)?|pit ?\d*", re.IGNORECASE)


def without_totals(results: list[Result]) -> list[Result]:
    """Of one sheet. One sum may be chance, so a label is judged by all the rows that have it."""
    days = by_day(results) if all(each.block.is_dated for each in results) else [results]
    sums = {each.number for rows in days if len(rows) > 2 for each in _sums(rows)}
    is_labelled = any(each.cells.keys() & LABELS for each in results)
    by_label = defaultdict[object, list[Result]](list)
    for each in results:
        label = [each.cells[field].text for field in LABELS if field in each.cells]
        by_label[(each.block.table, *label) if is_labelled else each.number].append(each)
    totals = set[int]()
    for rows in by_label.values():
        if 2 * sum(each.number in sums for each in rows) > len(rows):
            if len(rows) == 1 and not rows[0].drop:
                raise CutcardError(
                    f"{rows[0].cell}, is the sum of the rows beside it; remove it if it is their "
                    "total, or else give every row its date and its drop"
                )
            totals.update(each.number for each in rows)
    # A row for "All" shifts is a total only on a day that has rows for its parts.
    of_all = {each.number for each in results if any(map(_ALL.fullmatch, (each.table, each.shift)))}
    parted = {each.when for each in results if each.number not in of_all}
    totals.update(each.number for each in results if each.number in of_all and each.when in parted)
    kept = [each for each in results if each.number not in totals]
    # The month's total may stand under its last date. Only its drop tells it from a day.
    return kept[:-1] if len(kept) > 3 and kept[-1].drop and kept[-1] in _sums(kept) else kept


def _sums(rows: list[Result]) -> Iterator[Result]:
    """Those that add up all the rows below them, all above, or those since the last such row."""
    # In hundredths: the win, the drop, and a count of the rows that have a win.
    figures = np.array([(e.win * 100, (e.drop or 0) * 100, bool(e.win)) for e in rows], float)

    def adds_up(row: Floats, parts: Floats) -> bool:
        has_same_drop = not row[1] or abs(row[1] - parts[1]) < 1
        return bool(row[2] and parts[2] > 1 and abs(row[0] - parts[0]) < 1 and has_same_drop)

    if adds_up(figures[0], figures[1:].sum(axis=0)):
        yield rows[0]
    whole = lately = np.zeros(3)
    for each, row in zip(rows, figures, strict=True):
        if adds_up(row, whole) or adds_up(row, lately):
            yield each
            lately = np.zeros(3)
        else:
            whole, lately = whole + row, lately + row
