"""`cutcard strategy`: the hard, soft and pairs chart, and what it gives up."""

import json

from cutcard.cli.options import GameName, Json, RevealText, Set, read_fixed_reveal, read_game


def strategy(
    game: GameName, reveal: RevealText = None, assignments: Set = None, as_json: Json = False
) -> None:
    """Draw the best strategy chart, and say what it gives up against best play."""
    from cutcard.cli.play.strategy_output import print_strategy, strategy_json
    from cutcard.cli.working import working
    from cutcard.maths.main_bet.analysis import best_return
    from cutcard.maths.model import GameModel
    from cutcard.studies.strategy import find_strategy

    rules = read_game(game, assignments).game
    fixed = read_fixed_reveal(rules, reveal)
    with working(whole=rules if fixed is None else None) as work:
        table = GameModel(rules)
        found = find_strategy(table, fixed, best_return(table, fixed, work))
    if as_json:
        print(json.dumps(strategy_json(rules, found), indent=2))
    else:
        print_strategy(rules, fixed, found)
