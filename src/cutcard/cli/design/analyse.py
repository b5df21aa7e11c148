"""`cutcard analyse`: what a game's bets return."""

import json
from typing import Annotated, Any

import typer

from cutcard.cli.design.analysis_output import main_json, print_main, print_side_bet, side_bet_json
from cutcard.cli.options import (
    Bets,
    Exact,
    GameName,
    Json,
    RevealText,
    Scheduler,
    Set,
    Workers,
    read_fixed_reveal,
    read_game,
)
from cutcard.cli.printing import console, print_assumptions, print_warnings
from cutcard.maths.side_bets.analysis import analyse_side_bet, analyse_side_bets
from cutcard.rules import wording
from cutcard.rules.game import MAIN


def analyse(
    game: GameName,
    reveal: RevealText = None,
    bets: Bets = None,
    only: Annotated[
        str | None, typer.Option(metavar="BET", help="main, or the id of one side bet.")
    ] = None,
    exact: Exact = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """Work out what the main bet and each side bet return."""
    one_side_bet = [] if only in (None, MAIN) else [str(only)]
    rules = read_game(game, assignments, [*(bets or ()), *one_side_bet])
    fixed = read_fixed_reveal(rules.game, reveal)
    side_bets, unanalysed = analyse_side_bets(rules.game) if only is None else ([], {})
    side_bets += [analyse_side_bet(rules.game, id) for id in one_side_bet]
    main = None
    if not one_side_bet:
        # Imported here because side bets need no compiled code.
        from cutcard.cli.working import working
        from cutcard.maths.main_bet.analysis import analyse_main_bet

        with working(
            exact, workers, scheduler, whole=rules.game if fixed is None else None
        ) as work:
            main = analyse_main_bet(rules.game, fixed, work)

    shown = None if fixed is None else " ".join(map(str, fixed))
    assumed = wording.assumptions(rules.game, only or MAIN)
    if as_json:
        answer: dict[str, Any] = {"game": rules.game.id, "version": rules.version, "reveal": shown}
        answer["assumptions"] = assumed
        answer |= {"main": main_json(main)} if main else {}
        answer["side_bets"] = {bet.id: side_bet_json(bet) for bet in side_bets}
        answer["unanalysed"] = unanalysed
        print(json.dumps(answer, indent=2))
        return
    about = "" if shown is None else f", reveal {shown or 'with no cards'}"
    console().print(f"{rules.game.name}{about}", style="bold")
    print_assumptions(assumed)
    if main:
        print_main(main)
    for bet in side_bets:
        print_side_bet(bet)
    if side_bets:
        console().print("\nSide bets' figures are exact, for a fresh shoe.", style="dim")
    print_warnings(unanalysed.values())
