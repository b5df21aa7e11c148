"""The main bet's worksheets. With multiplier cards, its return is a formula over the weights."""

from cutcard.maths.main_bet.analysis import MainBet, Return
from cutcard.reports.main_bet import statistics
from cutcard.reports.par_sheet import notes
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.spreadsheets.book import Book
from cutcard.reports.spreadsheets.grid import (
    PERCENT,
    PROBABILITY,
    WHOLE,
    Grid,
    Number,
    decimal_format,
    percent_format,
)
from cutcard.rules import wording
from cutcard.rules.multipliers import Multipliers

_EDITING = (
    "Edit a shaded weight and the whole game's return follows, here and on the Summary. The mix "
    "changes best play within a round, so it cannot be edited here: change the rule file and "
    "analyse it again. The other figures of the main bet stay as analysed."
)


def add_main_bet(book: Book, sheet: ParSheet) -> list[Number]:
    """Gives the RTP, house edge, hit rate and standard deviation, for another sheet."""
    grid = book.add("Main bet", [22, 14, 16, 22, 52])
    grid.title("Main bet, as analysed")
    grid.header(
        "At best play", "Value", "Standard error", "Method", None, freeze=True, text=["Method"]
    )
    figures = {}
    for figure in statistics(sheet.main):
        name, value, error, is_share, decimals, meaning = figure
        shown = (percent_format if is_share else decimal_format)(error, decimals)
        figures[name] = Number(value, shown)
        method = notes.method_of(sheet, figure)
        grid.row(name, figures[name], Number(error, shown) if error else None, method, meaning)
    grid.skip()
    grid.sentences(filter(None, [notes.scope(sheet), *notes.assumptions(sheet)]))
    grid.heading("Lines")
    grid.header("Line", "Pays", "Hands a round", "Standard error", None, text=["Pays"])
    for name, meaning, odds, (rate, error) in notes.main_lines(sheet):
        errors = Number(error, PROBABILITY) if error else None
        grid.row(name, odds, Number(rate, PROBABILITY), errors, meaning)
    grid.sentences([notes.LINES_NOTE])
    if sheet.game.multipliers:
        figures |= _add_multipliers(book, sheet.game.multipliers, sheet)
    return [figures[name] for name in ("RTP", "House edge", "Win", "Standard deviation")]


def _add_multipliers(book: Book, multipliers: Multipliers, sheet: ParSheet) -> dict[str, Number]:
    grid = book.add("Multipliers", [42, 13, 11, 12, 13, 12, 13, 13, 20, 11])
    grid.title("Multiplier cards")
    live = {}
    if sheet.main.kinds:
        live = _kinds(grid, multipliers, sheet.main)
    else:
        grid.header("Round", "Chance")
        for shows, chance in wording.round_frequencies(multipliers):
            grid.row(shows, chance)
    if weights := sum(entry.weight for entry in multipliers.mix):
        grid.heading("Multiplier mix")
        grid.header("Multiplier", "Weight", "Chance")
        for entry in multipliers.mix:
            share = Number(entry.weight / weights, PERCENT)
            grid.row(f"×{entry.times}", Number(entry.weight, WHOLE), share)
    grid.skip()
    grid.sentences(wording.assumptions(sheet.game))
    return live


def _kinds(grid: Grid, multipliers: Multipliers, main: MainBet) -> dict[str, Number]:
    names = "Weight", "Chance", "EV", "Error of EV", "Stake", "RTP", "Adds to EV"
    grid.header("Kind of round", *names, "Reveals, suits aside", "Solved", freeze=True)
    first, end = grid.next_row, grid.next_row + len(main.kinds)
    weights, chances, evs, errors, stakes = (f"{c}${first}:{c}${end - 1}" for c in "BCDEF")
    for row, kind in enumerate(main.kinds, start=first):
        adds = percent_format(kind.chance * kind.returns.ev_error)
        grid.row(
            f"{kind.id}: {kind.description}",
            Number(multipliers.rounds[kind.id].weight, WHOLE, editable=True),
            Number(kind.chance, PERCENT, f"B{row}/SUM({weights})"),
            *_returns(kind.returns, row),
            Number(kind.chance * kind.returns.ev, adds, f"C{row}*D{row}"),
            Number(kind.reveals, WHOLE),
            Number(kind.reveals_solved, WHOLE),
        )
    whole = main.returns
    ev, stake = (f"SUMPRODUCT({chances}*{each})" for each in (evs, stakes))
    error = f"SQRT(SUMPRODUCT(({chances}*{errors})^2))"
    grid.row("Whole game", None, None, *_returns(whole, end, ev, error, stake), bold=True)
    grid.skip()
    grid.sentences([_EDITING])
    rtp, edge = grid.reference(f"G{end}"), f"-{grid.reference(f'D{end}')}"
    return {
        "RTP": Number(whole.rtp, percent_format(whole.rtp_error), rtp),
        "House edge": Number(whole.house_edge, percent_format(whole.ev_error), edge),
    }


def _returns(
    of: Return, row: int, ev: str | None = None, error: str | None = None, stake: str | None = None
) -> list[Number]:
    """Columns D to G, with any formulas for the first three."""
    return [
        Number(of.ev, decimal_format(of.ev_error), ev),
        Number(of.ev_error, decimal_format(of.ev_error), error),
        Number(of.stake, decimal_format(of.stake_error), stake),
        Number(of.rtp, percent_format(of.rtp_error), f"1+D{row}/F{row}"),
    ]
