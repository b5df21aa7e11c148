"""Times the exact maths. Run it on an idle machine: `.venv/bin/python benchmarks/exact_maths.py`.

The kernels are already compiled. A game's tables are made afresh for every run, except where a case
has a "first" beside it: that one makes them, and the other finds them made.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cutcard.maths.compiled.tables import compiled
from cutcard.maths.main_bet.advice import advise
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.rules.cards import read_cards
from cutcard.rules.files.rule_file import SHIPPED, load_game, rule_files_in
from cutcard.rules.game import Game
from cutcard.rules.multipliers import read_reveal
from cutcard.studies.side_bets.pricing import counted_chances, price_side_bets

# Low multiplier cards make the most states, and a low pair the most hands.
WORST_REVEAL = "As:10 2s:5 2h:3 3s:2.5 4s:2.5"
VARIANTS = "european", "spanish-21", "free-bet", "double-exposure"
QUESTIONS = [
    *(("classic", hand, "") for hand in ("Ts 6d", "2s 2d")),
    *(("quantum", hand, WORST_REVEAL) for hand in ("2c 2d", "2s 2h", "As Ad")),
    *((id, hand, "") for id in VARIANTS for hand in ("2s 2d", "As Ad")),
]


class Case(NamedTuple):
    name: str
    work: Callable[[], object]
    runs: int
    keeps_tables: bool = False

    def seconds(self) -> float:
        if self.runs > 1:
            self.work()
        found = []
        for _ in range(self.runs):
            if not self.keeps_tables:
                compiled.cache_clear()
                counted_chances.cache_clear()
            start = time.perf_counter()
            self.work()
            found.append(time.perf_counter() - start)
        return statistics.median(found)


def expected_value(game: Game) -> float:
    return best_return(GameModel(game), None, Work()).ev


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


def cases(exact: bool) -> Iterator[Case]:
    for name, hands in (("no resplit", 2), ("resplit to four", 4)):
        game = load_game("classic", {"max_split_hands": hands})
        solve = partial(expected_value, game)
        yield Case(f"first 6 decks, {name}, one core", solve, 21)
        yield Case(f"6 decks, {name}, one core", solve, 21, keeps_tables=True)
    for id in VARIANTS:
        game = load_game(id, {"max_split_hands": 4})
        yield Case(f"{id}, resplit to four, one core", partial(expected_value, game), 5)

    for id, hand, reveal in QUESTIONS:
        game = load_game(id)
        dealer = read_cards("2h 3d" if game.dealer_cards_face_up else "6h")
        advice = partial(advise, game, read_cards(hand), dealer, read_reveal(reveal))
        yield Case(f"first advice, {id}, {hand}", advice, 21)
        yield Case(f"advice, {id}, {hand}", advice, 21, keeps_tables=True)

    for game in map(load_game, rule_files_in(SHIPPED)):
        if game.side_bets:
            yield Case(f"side bets, {game.id}", partial(price_side_bets, game), 5)

    for id in ("classic", *VARIANTS):
        yield Case(f"`cutcard analyse {id}`", partial(analyse, id), 5)
    yield Case("`cutcard analyse quantum`, all cores", partial(analyse, "quantum"), 3)
    if exact:
        yield Case("`cutcard analyse quantum --exact`, all cores", enumerate_quantum, 1)


def seconds_in(checkout: Path, exact: bool) -> dict[str, float]:
    """By that checkout's own copy of this script, which knows its modules."""
    printed = subprocess.run(
        [sys.executable, checkout / "benchmarks/exact_maths.py", *["--exact"] * exact],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    rows = re.findall(r"^(.+?) +([\d.]+) s   median", printed, re.MULTILINE)
    return {name: float(seconds) for name, seconds in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exact", action="store_true", help="enumerate Quantum too: minutes")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="first time this checkout")
    options = parser.parse_args()
    theirs = seconds_in(options.beside, options.exact) if options.beside else {}
    for case in cases(options.exact):
        seconds = case.seconds()
        row = f"{case.name:48}{seconds:10.4f} s   median of {case.runs:<4}"
        if other := theirs.get(case.name.removeprefix("first ")):
            row += f"{seconds / other:6.2f} of {other:.4f} s"
        print(row, flush=True)
    if not options.beside:  # Whose commands would count too.
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"peak memory of a command {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
