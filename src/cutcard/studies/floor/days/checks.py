"""Refuses results that are not of one game, or whose rounds would be a guess."""

import re

from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.days.dates import days_apart
from cutcard.studies.floor.days.rows import Result
from cutcard.studies.floor.table import FloorTable

_WEEK, _MONTHS, _YEAR = 7, range(28, 32), 366  # In days.
_TOO_FAST = 2  # Times the pace that was given.


def check_one_game(results: list[Result]) -> None:
    """A column of games may hold tables, such as BJ-01 and BJ-02."""
    games = (each.cells["game"] for each in results if "game" in each.cells)
    kinds = {re.sub(r"[\W\d]", "", cell.text.lower()): cell for cell in games}
    if len(kinds) > 1:
        one, other, *_ = kinds.values()
        raise CutcardError(
            f"{one}, and {other}, are different games; keep only the rows of the game described"
        )


def check_hands(results: list[Result], table: FloorTable) -> None:
    """A pit's "hands" are either rounds, or each player's hands."""
    rows = [each for each in results if "hands" in each.cells]
    hands = sum(each.rounds or 0 for each in rows)
    hours = sum(each.hours or table.hours_a_day for each in rows)
    if hands > _TOO_FAST * table.rounds_an_hour * hours:
        raise CutcardError(
            f"{rows[0].cells['hands']}, and the hands below it come to {float(hands / hours):,.0f} "
            'an hour; remove the column if it counts every player\'s hand, or else head it "Rounds"'
        )


def check_lengths(days: list[list[Result]]) -> None:
    """A row with no hours or rounds is taken for a day or a part of one, so it must be that."""
    apart = min(gaps := days_apart(rows[0].when for rows in days), default=1)
    are_periods = apart == _WEEK or apart in _MONTHS or (apart > _WEEK and len(gaps) > 1)
    for each in (each for rows in days for each in rows):
        cells = each.cells
        most_days = _YEAR if are_periods or "period" in cells else 1
        if each.hours and each.hours > 24 * most_days and not each.rounds:
            raise CutcardError(
                f"{cells['hours']}, is more hours than one table can be open; correct it, give "
                "each table and day a row, or give the rounds"
            )
        if each.has_length:
            continue
        if are_periods or "period" in cells:
            why = f"is {apart} days or more from any other date, so it " if are_periods else ""
            raise CutcardError(
                f"{cells.get('period') or cells.get('date') or each.cell}, {why}may stand for more "
                'than a day; add a column of "Hours" or "Rounds", or type the total as the result, '
                'over a length such as "8 weeks"'
            )
        if not each.block.is_dated and cells.keys() & {"table", "shift"}:
            raise CutcardError(
                f'{each.cell}, is for a table or shift with no date; add a column of "Date"'
            )


def check_parts(rows: list[Result]) -> None:
    """The rows of one day must be told apart by their tables or shifts."""
    seen: dict[tuple[str, str], Result] = {}
    of_table: dict[str, Result] = {}
    for each in rows:
        first, sibling = rows[0], of_table.setdefault(each.table, each)
        same = seen.setdefault((each.table, each.shift), each)
        # Spells of play, each with its own length, need no names.
        is_spell = each.has_length and same.has_length and each.block == same.block
        for other, is_unclear in (
            (same, same is not each and not (is_spell and each.win != same.win)),
            (first, bool(first.table) != bool(each.table)),
            (sibling, bool(sibling.shift) != bool(each.shift)),
        ):
            if is_unclear:
                raise CutcardError(
                    f"{other.cell}, and {each.cell}, are both for {each.when}, and no table or "
                    'shift tells them apart; add a column of "Table" or "Shift", name each sheet '
                    'like "Table 2" or "Night shift", or remove the one that does not belong'
                )
