"""A par sheet as one HTML file that needs nothing else."""

from cutcard.reports.chart import PLAY_COLOURS
from cutcard.reports.exposure import winning_round
from cutcard.reports.html import rendered
from cutcard.reports.main_bet import statistics
from cutcard.reports.par_sheet import notes, plots
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.rules import wording
from cutcard.rules.summary import table_limits

_TABLES_ACROSS = 6  # Pay tables that fit the width of a page.


def render_page(sheet: ParSheet) -> bytes:
    return rendered(
        "par_sheet.html",
        notes=notes,
        winning_round=winning_round,
        wording=wording,
        plots=plots,
        sheet=sheet,
        game=sheet.game,
        main=sheet.main,
        rules_hash=sheet.file.version,
        statistics=statistics(sheet.main),
        limits=table_limits(sheet.game),
        chart=sheet.chart,
        play_colours=PLAY_COLOURS,
        tables_across=_TABLES_ACROSS,
    )
