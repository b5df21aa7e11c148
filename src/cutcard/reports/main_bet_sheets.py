"""The main bet's worksheets. With multiplier cards, its return is a formula over the weights."""

from dataclasses import replace

from cutcard.maths.analysis import MainBet
from cutcard.reports import words
from cutcard.reports.grid import DECIMAL, PERCENT, WHOLE, Book, Grid, Number
from cutcard.reports.par_sheet import ParSheet, statistics
from cutcard.rules import wording
from cutcard.rules.multipliers import Multipliers

_EDITING = (
    "Edit a shaded weight and the whole game's return follows, here and on the Summary. The mix "
    "changes best play within a round, so it cannot be edited here: change the rule file and "
    "analyse it again. The other figures of the main bet stay as analysed."
)


def add_main_bet(book: Book, sheet: ParSheet) -> list[Number]:
    """Gives the RTP, house edge, hit rate and standard deviation, for another sheet."""
    grid = book.add("Main bet", [22, 14, 16, 56])
    grid.title("Main bet, as analysed")
    grid.header("At best play", "Value", "Standard error", None, freeze=True)
    figures = {}
    for name, value, error, is_share, meaning in statistics(sheet.main):
        shown = PERCENT if is_share else DECIMAL
        figures[name] = Number(value, shown)
        grid.row(name, figures[name], Number(error, shown) if error else None, meaning)
    grid.skip()
    grid.sentences(filter(None, [words.scope(sheet)]))
    if sheet.game.multipliers:
        figures |= _add_multipliers(book, sheet.game.multipliers, sheet.main)
    deviation = replace(figures["Standard deviation"], format="0.0000")
    return [figures["RTP"], figures["House edge"], figures["Win"], deviation]


def _add_multipliers(book: Book, multipliers: Multipliers, main: MainBet) -> dict[str, Number]:
    grid = book.add("Multipliers", [42, 13, 11, 12, 13, 12, 13, 13, 13, 11])
    grid.title("Multiplier cards")
    live = {}
    if main.kinds:
        live = _kinds(grid, multipliers, main)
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
    return live


def _kinds(grid: Grid, multipliers: Multipliers, main: MainBet) -> dict[str, Number]:
    names = "Weight", "Chance", "EV", "Error of EV", "Stake", "RTP", "Adds to EV"
    grid.header("Round", *names, "Reveals", "Solved", freeze=True)
    first, end = grid.next_row, grid.next_row + len(main.kinds)
    weights, chances, evs, errors, stakes = (f"{c}${first}:{c}${end - 1}" for c in "BCDEF")
    for row, kind in enumerate(main.kinds, start=first):
        grid.row(
            f"{kind.id}: {kind.description}",
            Number(multipliers.rounds[kind.id].weight, WHOLE, editable=True),
            Number(kind.chance, PERCENT, f"B{row}/SUM({weights})"),
            Number(kind.returns.ev),
            Number(kind.returns.ev_error),
            Number(kind.returns.stake),
            Number(kind.returns.rtp, PERCENT, f"1+D{row}/F{row}"),
            Number(kind.chance * kind.returns.ev, PERCENT, f"C{row}*D{row}"),
            Number(kind.reveals, WHOLE),
            Number(kind.reveals_solved, WHOLE),
        )
    whole = main.returns
    grid.row(
        "Whole game",
        None,
        None,
        Number(whole.ev, DECIMAL, f"SUMPRODUCT({chances}*{evs})"),
        Number(whole.ev_error, DECIMAL, f"SQRT(SUMPRODUCT(({chances}*{errors})^2))"),
        Number(whole.stake, DECIMAL, f"SUMPRODUCT({chances}*{stakes})"),
        Number(whole.rtp, PERCENT, f"1+D{end}/F{end}"),
        bold=True,
    )
    grid.skip()
    grid.sentences([_EDITING])
    return {
        "RTP": Number(whole.rtp, PERCENT, grid.reference(f"G{end}")),
        "House edge": Number(whole.house_edge, PERCENT, f"-{grid.reference(f'D{end}')}"),
    }
