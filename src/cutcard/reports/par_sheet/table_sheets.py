"""The worksheets of results, insurance, volatility, reveals and the simulation."""

from collections.abc import Mapping

import numpy as np

from cutcard.maths.side_bets.insurance import InsuranceOdds
from cutcard.reports.par_sheet import agreement, result_tables, reveal_tables, volatility
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.par_sheet.side_bet_sheets import FIGURES
from cutcard.reports.par_sheet.tables import Amount, Row, Style, Table
from cutcard.reports.spreadsheets.book import Book
from cutcard.reports.spreadsheets.grid import (
    DECIMAL,
    ONE_IN,
    PERCENT,
    PROBABILITY,
    WHOLE,
    Entry,
    Grid,
    Number,
    decimal_format,
    fill,
    percent_format,
)

_FLAGGED = "F8CBAD"


def add_results(book: Book, sheet: ParSheet) -> None:
    grid, results = book.add("Results", [44, *[17] * 4]), sheet.frequencies.results
    grid.title("Main bet: results and top award")
    _add(grid, result_tables.top_award(sheet))
    grid.heading("Every result")
    grid.sentences(result_tables.distribution_notes(sheet))
    grid.header("Net result", "Probability", "Standard error", "One in", "Adds to EV")
    first, rates = grid.next_row, results.rates
    for net in np.array(results.keys)[rates > 0].tolist():
        row, (chance, error) = grid.next_row, results.of(net.__eq__)
        grid.row(
            Number(net, "General"),
            Number(chance, PROBABILITY),
            Number(error, PROBABILITY) if error else None,
            Number(1 / chance, ONE_IN, f"1/B{row}"),
            Number(net * chance, PERCENT, f"A{row}*B{row}"),
        )
    end = grid.next_row
    nets, chances, adds = (f"{column}{first}:{column}{end - 1}" for column in "ABE")
    ev = float(rates @ results.keys)
    every = Number(rates.sum(), PROBABILITY, f"SUM({chances})")
    grid.row("Any result", every, None, None, Number(ev, PERCENT, f"SUM({adds})"), bold=True)
    deviation = float(np.sqrt(rates @ (np.array(results.keys) - ev) ** 2))
    formula = f"SQRT(SUMPRODUCT({chances}*({nets}-E{end})^2))"
    grid.row("Standard deviation", Number(deviation, "0.000", formula), None, None, None, bold=True)


def add_insurance(book: Book, sheet: ParSheet, odds: InsuranceOdds) -> list[Number]:
    """Gives the RTP, house edge, hit rate and standard deviation, for another sheet."""
    grid = book.add("Insurance", [30, *[16] * 3])
    grid.title("Insurance")
    grid.sentences(result_tables.insurance_notes(sheet.game, odds))
    figures = result_tables.bet_figures(odds.returns, odds.offered)
    rows = [Row(name, [amount]) for name, amount in figures.items()]
    _add(grid, Table("Whatever the seat holds", ("Figure", "Value"), rows))
    _add(grid, result_tables.insurance_by_cards(sheet, odds))
    return [Number(figures[name].value, _format(figures[name])) for name in FIGURES]


def add_volatility(grid: Grid, sheet: ParSheet, deviations: Mapping[str, str | None]) -> None:
    """`deviations` has the formula for each bet's."""
    grid.title("Volatility and bands")
    grid.sheet.page_setup.orientation = "portrait"
    grid.sentences(["A side bet's index follows an edited pay. All else stays as analysed."])
    _add(grid, volatility.volatility_index(sheet, deviations))
    if table := volatility.full_table(sheet):
        _add(grid, table)
    grid.heading("Bands by number of rounds")
    grid.sentences([volatility.BANDS_NOTE])
    for table in volatility.bands(sheet):
        _add(grid, table)


def add_reveals(book: Book, sheet: ParSheet) -> None:
    if said := reveal_tables.play_assumed(sheet):
        grid = book.add("Play by reveal", [30, 22, 12, 12, 16, 16])
        grid.title(reveal_tables.TITLE)
        grid.sentences([said, *reveal_tables.NOTES])
        for table in reveal_tables.examples(sheet):
            _add(grid, table)


def add_simulation(book: Book, sheet: ParSheet) -> None:
    if not sheet.cross_check.checks:
        return
    grid = book.add(agreement.TITLE, [20, 52, 13, 13, 13, 13, 13, 9, 12])
    grid.title("Each figure beside its simulation")
    figures = "Calculated", "Its error", "Simulated", "Its error", "Rounds", "Errors apart"
    grid.header("Bet", "Figure", *figures, "Verdict", freeze=True, text=("Figure", "Verdict"))
    for subject, check in sheet.cross_check.checks.items():
        row = grid.next_row
        cells = grid.row(
            sheet.game.bet_name(subject.bet),
            agreement.in_words(subject),
            *(Number(each, PROBABILITY if 0 <= each < 1e-3 else DECIMAL) for each in check[:4]),
            Number(check.rounds, WHOLE),
            Number(check.apart, "0.0", f"(E{row}-C{row})/SQRT(D{row}^2+F{row}^2)"),
            "agrees" if check.agrees else "DISAGREES",
        )
        for cell in () if check.agrees else cells:
            cell.fill = fill(_FLAGGED)
    grid.skip()
    grid.sentences(agreement.method(sheet))


def _add(grid: Grid, table: Table) -> None:
    """A column with any error in it is followed by a column of errors."""
    columns = zip(*(row.cells for row in table.rows), strict=True)
    sampled = [any(map(_error, cells)) for cells in columns]
    grid.heading(table.title)
    grid.sentences(table.notes)
    if not table.rows:
        return
    first, *names = table.headings
    headings = (n for name, has in zip(names, sampled, strict=True) for n in (name, *["±"] * has))
    grid.header(first, *headings, text=[n for at, n in enumerate(names) if table.holds_text(at)])
    for row in table.rows:
        entries: list[Entry] = []
        for cell, has_errors in zip(row.cells, sampled, strict=True):
            entries += [_entry(cell, grid.next_row), *[_error(cell)] * has_errors]
        grid.row(row.name, *entries, bold=row.is_total)


def _error(cell: Amount | str) -> Number | None:
    if isinstance(cell, str) or cell.style is Style.ONE_IN or not cell.error:
        return None
    return Number(cell.error, _format(cell))


def _entry(cell: Amount | str, row: int) -> Entry:
    if isinstance(cell, str):
        return cell or None
    if cell.style is Style.ONE_IN:
        return Number(1 / cell.value, ONE_IN) if cell.value else None
    formula = cell.formula and cell.formula.replace("{row}", str(row))
    return Number(cell.value, _format(cell), formula)


def _format(cell: Amount) -> str:
    if cell.style is Style.CHANCE:
        return PROBABILITY
    shown = percent_format if cell.style is Style.PERCENT else decimal_format
    return shown(cell.error, cell.decimals)
