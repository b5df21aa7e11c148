"""Times the exact maths. Run it on an idle machine: `.venv/bin/python benchmarks/exact_maths.py`.

Compiled code is warm, and nothing else is kept from one run to the next. `--exact` adds the
enumeration of every Quantum reveal, which takes minutes.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.work import Work
from cutcard.rules.cards import Card, read_cards
from cutcard.rules.files.rule_file import SHIPPED, load_game, rule_files_in
from cutcard.rules.game import Game
from cutcard.rules.multipliers import read_reveal

# Low multiplier cards make the most states, and a low pair the most hands.
WORST_REVEAL = "As:10 2s:5 2h:3 3s:2.5 4s:2.5"


def report(what: str, work: Callable[[], object], runs: int) -> None:
    if runs > 1:
        work()
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"{what:48}{statistics.median(seconds):10.4f} s   median of {runs}", flush=True)


def expected_value(game: Game) -> float:
    return best_return(GameModel(game), None, Work()).ev


def side_bets(game: Game) -> None:
    for id in game.side_bets:
        analyse_side_bet(game, id)


def analyse(*arguments: str) -> str:
    """The whole command, start-up included, with no saved work to resume from."""
    with tempfile.TemporaryDirectory() as home:
        return subprocess.run(
            [sys.executable, "-m", "cutcard", "analyse", *arguments],
            env=os.environ | {"XDG_CACHE_HOME": home, "HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout


def enumerate_quantum() -> None:
    print(json.dumps(json.loads(analyse("quantum", "--exact", "--json"))["main"], indent=2))


def main() -> None:
    classic, quantum = load_game("classic"), load_game("quantum")
    no_resplit = load_game("classic", {"max_split_hands": 2})
    report("6 decks, no resplit, one core", partial(expected_value, no_resplit), 21)
    report("6 decks, resplit to four, one core", partial(expected_value, classic), 21)

    for game, hand, reveal in (
        (classic, "Ts 6d", ""),
        (classic, "2s 2d", ""),
        (quantum, "2c 2d", WORST_REVEAL),
        (quantum, "2s 2h", WORST_REVEAL),
        (quantum, "As Ad", WORST_REVEAL),
    ):
        advice = partial(advise, game, read_cards(hand), Card("6h"), read_reveal(reveal))
        report(f"advice, {game.id}, {hand}", advice, 21)

    for game in map(load_game, rule_files_in(SHIPPED)):
        if game.side_bets:
            report(f"side bets, {game.id}", partial(side_bets, game), 5)

    report("`cutcard analyse classic`", partial(analyse, "classic"), 5)
    report("`cutcard analyse quantum`, all cores", partial(analyse, "quantum"), 1)
    if "--exact" in sys.argv:
        report("`cutcard analyse quantum --exact`, all cores", enumerate_quantum, 1)

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(
        f"peak memory of a command {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"
    )


if __name__ == "__main__":
    main()
