"""`cutcard strategy`: the hard, soft and pairs chart, and what it gives up."""

from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from cutcard.cli.options import GameName, Json, RevealText, Set, read_fixed_reveal, read_game
from cutcard.cli.printing import console, figures, print_assumptions, print_json
from cutcard.reports.main_bet import BASES
from cutcard.reports.numbers import percent
from cutcard.rules import wording
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal

if TYPE_CHECKING:
    from cutcard.maths.main_bet.analysis import Return
    from cutcard.studies.strategy import Strategy


def strategy(
    game: GameName, reveal: RevealText = None, assignments: Set = None, as_json: Json = False
) -> None:
    """Draw the best strategy chart, and say what it gives up against best play."""
    # Imported here so that other commands need not wait for numba.
    from cutcard.cli.workers import start_workers
    from cutcard.maths.main_bet.analysis import best_return
    from cutcard.maths.model import GameModel
    from cutcard.studies.strategy import find_strategy

    rules = read_game(game, assignments).game
    fixed = read_fixed_reveal(rules, reveal)
    with start_workers(whole=rules if fixed is None else None) as work:
        table = GameModel(rules)
        found = find_strategy(table, fixed, best_return(table, fixed, work))
    if as_json:
        print_json(_as_json(rules, found))
    else:
        _print(rules, fixed, found)


def _as_json(game: Game, found: "Strategy") -> dict[str, object]:
    from cutcard.maths.main_bet.chart import COLUMNS, LEGEND

    best, basic = found.best, found.by_basic_strategy

    def priced(returns: "Return") -> dict[str, float]:
        return {"ev": returns.ev, "rtp": returns.rtp, "cost": found.cost_of(returns)}

    return {
        "chart": {
            name: {row.hand: dict(zip(COLUMNS, row.plays, strict=True)) for row in rows}
            for name, rows in found.chart.sections().items()
        },
        "legend": LEGEND,
        "best_play": {
            "ev": best.ev,
            "ev_error": best.ev_error,
            "rtp": best.rtp,
            "rtp_error": best.rtp_error,
        },
        "by_chart": priced(found.by_chart),
        "by_basic_strategy": priced(basic) if basic else None,
        "assumptions": wording.assumptions(game),
    }


def _print(game: Game, reveal: Reveal | None, found: "Strategy") -> None:
    from cutcard.maths.main_bet.chart import COLUMNS, LEGEND, PLAY_COLOURS

    def cell(play: str) -> Text:
        return Text(f" {play:3}", style=f"#000000 on #{PLAY_COLOURS[play[0]]}")

    out, sections = console(), found.chart.sections()
    about = f", reveal {' '.join(map(str, reveal))}" if reveal else ""
    out.print(f"{game.name}{about}", style="bold")
    for name, rows in sections.items():
        table = Table(f"{name:6}", *(f" {up:3}" for up in COLUMNS), box=None, padding=0)
        for row in rows:
            table.add_row(row.hand, *map(cell, row.plays))
        out.print(table, "")
    used = {play for rows in sections.values() for row in rows for play in row.plays}
    for play in filter(used.__contains__, LEGEND):
        out.print(cell(play), LEGEND[play])
    out.print("", _cost_table(found))
    if game.multipliers and reveal != ():
        knows = "which multiplier cards a hand holds" if reveal else "the reveal"
        out.print(f"Best play knows {knows}. A chart does not, but is paid the multipliers.")
    out.print("What is given up is a share of the opening bet.", BASES)
    print_assumptions(wording.assumptions(game))


def _cost_table(found: "Strategy") -> Table:
    best = found.best
    rows = [("best play", percent(best.rtp, best.rtp_error), percent(-best.ev, best.ev_error), "")]
    for name, each in (("this chart", found.by_chart), ("basic strategy", found.by_basic_strategy)):
        if each:
            cost = percent(found.cost_of(each), best.ev_error)
            rows.append((name, percent(each.rtp), percent(each.house_edge), cost))
    return figures(["", "RTP", "house edge", "gives up"], rows)
