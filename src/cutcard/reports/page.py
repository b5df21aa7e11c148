"""A par sheet as one HTML file that needs nothing else."""

from fractions import Fraction

from jinja2 import Environment, PackageLoader, StrictUndefined

from cutcard.maths.chart import COLUMNS, LEGEND, PLAY_COLOURS
from cutcard.reports import plots, words
from cutcard.reports.par_sheet import ParSheet, statistics
from cutcard.rules import wording
from cutcard.rules.money import FUN
from cutcard.rules.summary import table_limits

_TINY = 1e-6  # Below this, eight decimals would show two digits or none.
_TABLES_ACROSS = 6  # Pay tables that fit the width of a page.


def _number(value: float, decimals: int = 4) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−")


def _percent(value: float, decimals: int = 4) -> str:
    return f"{_number(100 * value, decimals)}%"


def _probability(value: float) -> str:
    return f"{value:.3e}" if 0 < value < _TINY else f"{value:.8f}"


def _one_in(chance: float) -> str:
    return _number(1 / chance, 2 if chance > 1e-3 else 0) if chance else "never"


def _times(profit: Fraction) -> str:
    return _number(float(profit)).rstrip("0").rstrip(".")


def render_page(sheet: ParSheet) -> bytes:
    environment = Environment(
        loader=PackageLoader("cutcard.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": _number,
        "percent": _percent,
        "probability": _probability,
        "one_in": _one_in,
        "times": _times,
        "money": FUN.figure,
    }
    environment.globals |= {"words": words, "wording": wording, "plots": plots}
    page = environment.get_template("par_sheet.html").render(
        sheet=sheet,
        game=sheet.game,
        statistics=statistics(sheet.main),
        limits=table_limits(sheet.game),
        upcards=COLUMNS,
        legend=LEGEND,
        play_colours=PLAY_COLOURS,
        tables_across=_TABLES_ACROSS,
    )
    return words.printable(page).encode()
