"""The floor's report with its plot, as one HTML file that needs nothing else."""

from importlib.metadata import version
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from cutcard.reports.floor import phrases
from cutcard.reports.floor.sections import RANGES, assumptions, days_section, extent, sections
from cutcard.reports.floor.verdict import verdict_on
from cutcard.reports.html import rendered
from cutcard.reports.plotting import HOUSE, INK, PLAYER, new_axes, svg
from cutcard.rules import wording
from cutcard.studies.floor.luck import Luck
from cutcard.studies.floor.study import FloorSums

_MARKS = 32  # Points at which the bands are worked out.
_DAYS_NAMED = 5
_MOST_DOTS = 62
_THOUSANDS = "{x:,.10g}"


def contents(sums: FloorSums) -> dict[str, Any]:
    """What the page shows, and the lab too."""
    luck = sums.luck
    over = "The running win against theory" if luck else "How the win may run over a month"
    return {
        "extent": extent(sums),
        "verdict": luck and verdict_on(sums, luck),
        "reading_notes": sums.reading_notes,
        "svg": _plot(sums),
        "caption": f"{over}, with the ranges that luck gives.",
        "sections": list(sections(sums)),
        "assumptions": assumptions(sums),
        "days": days_section(sums, luck) if luck and luck.days else None,
    }


def render_floor(sums: FloorSums, rules_hash: str) -> bytes:
    game = sums.table.game
    return rendered(
        "floor/report.html",
        game=game,
        rules_hash=rules_hash,
        rules=wording.table_rules(game),
        identity=[("Rules hash", rules_hash), ("Worked out by", f"cutcard {version('cutcard')}")],
        **contents(sums),
    )


def _plot(sums: FloorSums) -> str:
    whole = sums.luck.period if sums.luck else sums.by_period["month"]
    # The bands open as a square root does, so the marks are closer at the start.
    marks = np.unique(np.ceil(whole.rounds * np.linspace(0, 1, _MARKS + 1) ** 2))
    periods = list(map(sums.periods.of, marks[1:]))
    with new_axes(3.0) as axes:
        for depth, (name, share) in enumerate(reversed(RANGES.items()), start=1):
            lows, highs = np.transpose([(0, 0), *(period.middle(share) for period in periods)])
            axes.fill_between(marks, lows, highs, color=HOUSE, alpha=0.12 * depth, lw=0, label=name)
        axes.axhline(0, color=INK, linewidth=0.5)
        axes.plot(marks, marks * sums.periods.mean, color=HOUSE, linestyle="--", label="theory")
        axes.set(xlabel="Rounds", ylabel="The house's win", xlim=(0, 1.02 * marks[-1]))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter(_THOUSANDS))
        if sums.luck:
            _draw_result(axes, sums.luck)
        axes.legend(frameon=False, ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1))
        return svg(axes)


def _draw_result(axes: Axes, luck: Luck) -> None:
    if not (days := luck.days):
        axes.plot(luck.period.rounds, luck.win, "o", color=PLAYER, label="actual")
        return
    rounds, wins = np.cumsum([(0, 0), *((day.rounds, day.win) for day in days)], axis=0).T
    marker = "." if len(days) <= _MOST_DOTS else ""
    axes.plot(rounds, wins, color=PLAYER, marker=marker, label="actual")
    named = np.unique(rounds.searchsorted(np.linspace(0, rounds[-1], _DAYS_NAMED + 1)[1:]))
    axes.set_xticks(rounds[named], [phrases.day(days[place - 1].when)[-24:] for place in named])
    axes.set_xlabel("Days, spaced by the rounds dealt")
