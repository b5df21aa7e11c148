"""`cutcard strategy`: the hard, soft and pairs chart, and what it gives up."""

import json
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from cutcard.cli.options import GameName, Json, RevealText, Set, read_fixed_reveal, read_game
from cutcard.cli.printing import console, figures, percent

if TYPE_CHECKING:
    from cutcard.studies.strategy import Strategy

# By the first letter of a play.
_COLOURS = {"H": "#9fdfae", "S": "#f5a9a3", "D": "#f7d774", "P": "#9cc5f5", "R": "#dcdcdc"}


def strategy(
    game: GameName, reveal: RevealText = None, assignments: Set = None, as_json: Json = False
) -> None:
    """Draw the best strategy chart, and say what it gives up against best play."""
    from cutcard.cli.working import working
    from cutcard.maths.analysis import best_return
    from cutcard.maths.chart import COLUMNS, LEGEND
    from cutcard.maths.table import Table as ExactTable
    from cutcard.studies.strategy import find_strategy

    rules = read_game(game, assignments).game
    fixed = read_fixed_reveal(rules, reveal)
    with working() as work:
        found = find_strategy(rules, fixed, best_return(ExactTable(rules), fixed, work))
    sections = found.chart.sections()
    if as_json:
        chart = {
            name: {row.hand: dict(zip(COLUMNS, row.plays, strict=True)) for row in rows}
            for name, rows in sections.items()
        }
        print(json.dumps({"chart": chart, "legend": LEGEND, **_costs(found)}, indent=2))
        return

    out = console()
    out.print(rules.name + (f", reveal {' '.join(map(str, fixed))}" if fixed else ""), style="bold")
    for name, rows in sections.items():
        table = Table(f"{name:6}", *(f" {up:3}" for up in COLUMNS), box=None, padding=0)
        for row in rows:
            table.add_row(row.hand, *map(_cell, row.plays))
        out.print(table, "")
    used = {play for rows in sections.values() for row in rows for play in row.plays}
    for play in filter(used.__contains__, LEGEND):
        out.print(_cell(play), LEGEND[play])
    out.print("", _cost_table(found))
    if rules.multipliers and fixed != ():
        knows = "which multiplier cards a hand holds" if fixed else "the reveal"
        out.print(f"Best play knows {knows}. A chart does not, but is paid the multipliers.")
    out.print("What is given up is a share of the opening bet.")


def _cell(play: str) -> Text:
    return Text(f" {play:3}", style=f"#000000 on {_COLOURS[play[0]]}")


def _costs(found: "Strategy") -> dict[str, object]:
    best, basic = found.best, found.by_basic_strategy
    return {
        "best_play": {"ev": best.ev, "ev_error": best.ev_error, "rtp": best.rtp},
        "by_chart": {"ev": found.by_chart.ev, "rtp": found.by_chart.rtp, "cost": found.chart_cost},
        "by_basic_strategy": basic
        and {"ev": basic.ev, "rtp": basic.rtp, "cost": found.basic_strategy_cost},
    }


def _cost_table(found: "Strategy") -> Table:
    best = found.best
    rows = [("best play", percent(best.rtp, best.rtp_error), percent(-best.ev, best.ev_error), "")]
    for name, each in (("this chart", found.by_chart), ("basic strategy", found.by_basic_strategy)):
        if each:
            cost = percent(best.ev - each.ev, best.ev_error)
            rows.append((name, percent(each.rtp), percent(each.house_edge), cost))
    return figures(["", "RTP", "house edge", "gives up"], rows)
