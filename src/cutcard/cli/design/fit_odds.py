"""`cutcard fit --bet`: find pay tables that give a side bet a target house edge."""

import json
from pathlib import Path

from cutcard.cli.design.paytable_output import print_tables, tables_json
from cutcard.cli.design.paytable_writing import write_chosen
from cutcard.cli.options import read_game
from cutcard.studies.paytables import fit_odds
from cutcard.studies.paytables.beam_search import TOLERANCE


def fit_side_bet(
    game: str,
    bet: str,
    edge: float,
    *,
    top_prize: str | None,
    hold: list[str],
    count: int,
    choose: str | None,
    output: Path | None,
    assignments: list[str] | None,
    as_json: bool,
) -> None:
    rules = read_game(game, assignments, [bet])
    found = fit_odds(rules.game, bet, edge, top_prize=top_prize, hold=hold, count=count)
    tables = [each.table for each in found]
    choice = "1" if output and choose is None else choose
    write_chosen(rules, assignments, bet, tables, choice, output)
    on_target = found[0].on_target
    target = f"within {TOLERANCE * 100:g} points of a house edge of {edge:.2%}"
    nearest = min((each.edge for each in found), key=lambda each: abs(each - edge))
    verdict = (
        f"Each table is {target}; the roundest and most like the present one come first."
        if on_target
        else f"No table of round odds is {target}. The nearest is {nearest:.2%}."
    )
    if as_json:
        answer = tables_json(rules.game, bet, found, [verdict], output)
        print(json.dumps({"target_edge": edge, "on_target": on_target} | answer, indent=2))
    else:
        print_tables(rules.game, bet, found, [verdict], output)
