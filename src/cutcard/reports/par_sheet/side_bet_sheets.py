"""A side bet's worksheets, whose figures are formulas over its pay columns."""

from collections.abc import Iterator
from dataclasses import replace

from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter

from cutcard.maths.side_bets.analysis import LineOdds, Returns, SideBetOdds
from cutcard.reports.numbers import one_in
from cutcard.reports.spreadsheets.book import Book
from cutcard.reports.spreadsheets.grid import (
    ONE_IN,
    PERCENT,
    PROBABILITY,
    Entry,
    Grid,
    Number,
    decimal_format,
    percent_format,
)
from cutcard.rules import wording
from cutcard.rules.game import Game
from cutcard.rules.side_bets import SideBet

FIGURES = ("RTP", "House edge", "Hit rate", "Standard deviation")

_COLUMNS = ("Pays, to 1", "Probability", "One in", "Share of return")  # Of each pay table.
_TABLES_A_PAGE = 2
_EDITING = (
    "Edit a shaded pay and the figures follow; 0 is a push. A probability is the chance of being "
    "the line that is paid, so editing cannot change which line is best: if an edit reorders lines "
    "that can hit together, or pays a line left empty, change the rule file and analyse it again."
)


def add_side_bet(book: Book, game: Game, odds: SideBetOdds) -> list[Number]:
    """Gives `FIGURES` for the pay table in use, as formulas for another sheet."""
    bet = game.side_bets[odds.id]
    grid = book.add(bet.name, [30, *(11, 13, 12, 17) * len(odds.by_paytable)])
    grid.print_across(_TABLES_A_PAGE * len(_COLUMNS))
    grid.title(bet.name)
    _headers(grid, odds)
    rows = range(grid.next_row, grid.next_row + len(bet.lines))
    starts = {name: 2 + place * len(_COLUMNS) for place, name in enumerate(odds.by_paytable)}
    for line in bet.lines:
        entries: list[Entry] = []
        for name, returns in odds.by_paytable.items():
            entries += _line(_find(returns, line.name), starts[name], grid.next_row)
        grid.row(line.name, *entries)

    first = grid.next_row
    figures = {
        name: _figures(odds.by_paytable[name], _cells(start, rows), _cells(start + 1, rows))
        for name, start in starts.items()
    }
    for label, *row in zip(FIGURES, *figures.values(), strict=True):
        grid.row(label, *(entry for one in row for entry in (None, None, None, one)), bold=True)
    if odds.returns.rounds:
        _errors(grid, bet, odds)
    grid.heading("What each line means")
    grid.facts((line.name, wording.line_meaning(bet, line)) for line in bet.lines)
    grid.heading("Notes")
    grid.sentences([*odds.warnings, *wording.side_bet_rules(bet, game), *odds.notes, _EDITING])

    in_use = starts[odds.paytable]
    if odds.by_upcard:
        _add_by_upcard(book, bet, odds, grid.reference(_cells(in_use, rows)))
    column = get_column_letter(in_use + len(_COLUMNS) - 1)
    return [
        replace(figure, formula=grid.reference(f"{column}{row}"))
        for row, figure in enumerate(figures[odds.paytable], start=first)
    ]


def _headers(grid: Grid, odds: SideBetOdds) -> None:
    row = grid.next_row
    names = [
        f"Pay table {name}{' (in use)' * (name == odds.paytable)}" for name in odds.by_paytable
    ]
    grid.header(*[None] * len(grid.widths))
    for name, start in zip(names, range(2, len(grid.widths), len(_COLUMNS)), strict=True):
        grid.sheet.cell(row, start, name).alignment = Alignment(horizontal="center")
        grid.sheet.merge_cells(None, row, start, row, start + len(_COLUMNS) - 1)
    grid.header("Line", *_COLUMNS * len(names), freeze=True)


def _errors(grid: Grid, bet: SideBet, odds: SideBetOdds) -> None:
    """Of a simulated bet, under the columns of the figures that they are of."""
    grid.heading("Standard errors, at the pays of the rule file")
    tables = odds.by_paytable.values()
    for line in bet.lines:
        found = (_find(returns, line.name) for returns in tables)
        errors = (Number(each.error, PROBABILITY) if each else None for each in found)
        grid.row(line.name, *(entry for error in errors for entry in (None, error, None, None)))
    of_rtp = (Number(returns.ev_error, PERCENT) for returns in tables)
    grid.row("RTP", *(entry for error in of_rtp for entry in (None, None, None, error)), bold=True)


def _find(returns: Returns, name: str) -> LineOdds | None:
    return next((line for line in returns.lines if line.name == name), None)


def _cells(column: int, rows: range) -> str:
    letter = get_column_letter(column)
    return f"${letter}${rows[0]}:${letter}${rows[-1]}"


def _line(line: LineOdds | None, column: int, row: int) -> Iterator[Entry]:
    if line is None:  # It loses under this pay table.
        yield from [None] * len(_COLUMNS)
        return
    pay, chance = f"{get_column_letter(column)}{row}", f"{get_column_letter(column + 1)}{row}"
    yield Number(float(line.odds.profit), "General", editable=True)
    yield Number(line.probability, decimal_format(line.error, 8) if line.error else PROBABILITY)
    yield Number(line.one_in, ONE_IN, f"1/{chance}") if line.one_in else one_in(0, line.error)
    yield Number(line.contribution, percent_format(line.contribution_error), f"{chance}*({pay}+1)")


def _figures(returns: Returns, pays: str, chances: str) -> list[Number]:
    rtp = f"SUMPRODUCT({chances}*({pays}+1))"
    variance = f"SUMPRODUCT({chances}*({pays}+1)^2)-{rtp}^2"
    return [
        Number(returns.rtp, percent_format(returns.ev_error), rtp),
        Number(-returns.ev, percent_format(returns.ev_error), f"1-{rtp}"),
        Number(
            returns.hit_rate,
            percent_format(returns.hit_rate_error),
            f"SUMPRODUCT({chances}*({pays}>0))",
        ),
        Number(
            returns.standard_deviation,
            decimal_format(returns.standard_deviation_error, 4),
            f"SQRT(MAX(0,{variance}))",
        ),
    ]


def _add_by_upcard(book: Book, bet: SideBet, odds: SideBetOdds, pays: str) -> None:
    grid = book.add(bet.name, [32, *[12] * len(odds.by_upcard)], f" by {odds.goes_by}")
    grid.title(f"{bet.name} by {odds.goes_by}")
    grid.header(f"Probability, given the {odds.goes_by}", *odds.by_upcard, freeze=True)
    rows = range(grid.next_row, grid.next_row + len(bet.lines))
    for line in bet.lines:
        found = (_find(returns, line.name) for returns in odds.by_upcard.values())
        chances = (
            Number(n.probability, PROBABILITY) if n and n.probability else None for n in found
        )
        grid.row(line.name, *chances)
    figures = [
        _figures(returns, pays, _cells(column, rows))
        for column, returns in enumerate(odds.by_upcard.values(), start=2)
    ]
    for label, *row in zip(FIGURES, *figures, strict=True):
        grid.row(label, *row, bold=True)
    shares = (Number(chance, PERCENT) for chance in odds.upcard_chances.values())
    grid.row(f"Chance of the {odds.goes_by}", *shares)
    grid.skip()
    grid.sentences([f"The pays are those of pay table {odds.paytable}, on the sheet before."])
