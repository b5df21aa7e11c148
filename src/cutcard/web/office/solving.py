"""Run by the analyst as a process: a rule file in on stdin, and its returns out on stdout."""

import json
import os
import sys
from collections.abc import Callable

from cutcard.house.office.returns import RETURNS, BetReturn, Returns
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import Table
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game


def solve(game: Game) -> Returns:
    bets, warnings = {}, []
    for bet in (MAIN, *game.side_bets):
        try:
            if bet == MAIN:
                main = best_return(Table(game), None, Work())
                bets[bet] = BetReturn(main.rtp, main.rtp_error)
                if main.ev > 0:
                    warnings.append("At best play the main bet favours the player.")
            else:
                odds = analyse_side_bet(game, bet)
                bets[bet] = BetReturn(odds.returns.rtp)
                warnings += odds.warnings
        except CutcardError as error:
            warnings.append(f"{game.bet_name(bet)} could not be analysed: {error}.")
    return Returns(bets, warnings)


def answer(work: Callable[[Game], bytes]) -> None:
    if sys.platform != "win32":
        os.nice(10)  # The tables come first.
    source, name = json.load(sys.stdin)
    sys.stdout.buffer.write(work(RuleFile.parse(source, name).game))


if __name__ == "__main__":
    answer(lambda game: RETURNS.dump_json(solve(game)))
