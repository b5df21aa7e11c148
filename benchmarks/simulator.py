"""Times `cutcard simulate`. Run it on an idle machine: `.venv/bin/python benchmarks/simulator.py`.

Each rate is from the command's own `seconds`, so it includes solving the strategy. The yardstick
is timed beside every run, which lets rates be compared between machines.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

PUBLISHED = Path(__file__).parent.parent / "tests/data/cut-card.toml"
QUANTUM_BETS = "--bet=21+3", "--bet=players-pair", "--bet=dealers-pair"
# What is played, on how many cores, and how many millions of rounds.
CASES = [
    ("classic", 1, 100, ["classic"]),
    ("classic, shuffled every round", 1, 100, ["classic", "--set=penetration=0"]),
    ("classic", 2, 200, ["classic"]),
    (
        "quantum, a reveal, 3 side bets",
        1,
        60,
        ["quantum", "--reveal=4h:5 Ks:2.5 9d:3", *QUANTUM_BETS],
    ),
    ("bust-bonus, with its side bet", 1, 60, ["bust-bonus", "--bet=bust-bonus"]),
    ("classic, Hi-Lo with indexes", 1, 60, ["classic", "--count=hi-lo"]),
    ("classic, five seats", 1, 30, ["classic", "--seats=5"]),
    ("classic, seven seats", 1, 30, ["classic", "--set=seats=7", "--seats=7"]),
    ("quantum, every kind of reveal", 1, 10, ["quantum"]),
    ("european", 1, 100, ["european"]),
    ("spanish-21", 1, 100, ["spanish-21"]),
    ("free-bet", 1, 100, ["free-bet"]),
    ("free-bet, with Pot of Gold", 1, 100, ["free-bet", "--bet=pot-of-gold"]),
    ("double-exposure", 1, 100, ["double-exposure"]),
]


@cache
def _drawing_loop() -> Callable[[int], float]:
    # Imported late, since on Linux a command's peak memory starts from its parent's.
    import numba
    import numpy as np

    @numba.njit
    def draw(random: np.random.Generator, draws: int) -> float:
        total = 0.0
        for _ in range(draws):
            total += random.random()
        return total

    loop = partial(draw, np.random.Generator(np.random.PCG64(1)))
    loop(1)
    return loop


def yardstick(draws: int = 50_000_000) -> float:
    """Draws a second from `Generator(PCG64).random()`, in a numba loop."""
    loop, start = _drawing_loop(), time.perf_counter()
    loop(draws)
    return draws / (time.perf_counter() - start)


def _cutcard(checkout: Path | None, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    source = {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    command = [sys.executable, "-m", "cutcard", *arguments, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | source, **options)


def has_game(checkout: Path, game: str) -> bool:
    with _cutcard(checkout, "games", game, stderr=subprocess.DEVNULL) as process:
        process.communicate()
    return process.returncode == 0


def simulate(*arguments: str, checkout: Path | None = None) -> dict[str, Any]:
    """The command's answer, with its peak memory added."""
    with _cutcard(checkout, "simulate", *arguments) as process:
        assert process.stdout
        answer: dict[str, Any] = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return answer | {"megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def rate(arguments: list[str], checkout: Path | None = None) -> float:
    """Millions of rounds a second."""
    found = simulate(*arguments, checkout=checkout)
    return float(found["rounds"] / found["seconds"] / 1e6)


def speed(runs: int, beside: Path | None) -> None:
    print(f"Millions a second, each the median of {runs} runs")
    headings = ["cores", "yardstick", "rounds", "rounds a draw", "of the first"]
    headings += ["beside", "ours to theirs"] if beside else []
    print(f"{'':32}" + "".join(f"{heading:>15}" for heading in headings))
    first = None
    for name, cores, millions, game in CASES:
        other, turns = beside if beside and has_game(beside, game[0]) else None, []
        for seed in range(runs):
            arguments = [*game, f"--rounds={millions}M", f"--workers={cores}", f"--seed={seed}"]
            draws, ours = yardstick() / 1e6, rate(arguments)
            theirs = rate(arguments, other) if other else ours
            turns.append((draws, ours, ours / draws, theirs, ours / theirs))
        draws, ours, a_draw, theirs, ratio = map(statistics.median, zip(*turns, strict=True))
        first = first or ours
        row = f"{name:32}{cores:15}{draws:15.0f}{ours:15.2f}{a_draw:15.3f}{ours / first:15.2f}"
        print(row + (f"{theirs:15.2f}{ratio:15.2f}" if other else ""), flush=True)


def whole_quantum() -> None:
    found = simulate("quantum", "--until-error=0.0005", "--workers=2")
    print(
        f"whole quantum, 2 cores: {found['main']['ev']:.5f} ± {found['main']['ev_error']:.5f} in "
        f"{found['seconds']:.1f} s, {found['rounds']:,} rounds, {found['megabytes']:.0f} MB"
    )


def memory() -> None:
    for rounds in ("10M", "1B"):
        found = simulate("classic", f"--rounds={rounds}", "--workers=2")
        print(f"classic, {rounds} rounds, 2 cores: {found['megabytes']:.0f} MB", flush=True)


def accuracy() -> None:
    for table in tomllib.loads(PUBLISHED.read_text("utf-8"))["tables"]:
        rules = [f"--set={key}={json.dumps(value)}" for key, value in table["rules"].items()]
        game = "classic", "--strategy=chart", "--seed=1", *rules
        one = simulate(*game, "--rounds=1B")["main"]
        five = simulate(*game, "--rounds=20M", "--seats=5")["main"]
        covariance = (five["variance"] - 5 * one["variance"]) / 20
        print(
            f"{table['rules']}\n  return {one['ev']:.5f} ± {one['ev_error']:.5f} ({table['ev']})"
            f"  variance {one['variance']:.3f} ({table['variance']})"
            f"  covariance {covariance:.3f} ({table['covariance']})",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="take turns with this checkout")
    parser.add_argument("--runs", type=int, default=3, help="of each case")
    parser.add_argument("--accuracy", action="store_true", help="play the published tables instead")
    options = parser.parse_args()
    if options.beside and not (options.beside / "src/cutcard").is_dir():
        parser.error(f"{options.beside} has no src/cutcard")
    if options.accuracy:
        accuracy()
    else:
        memory()
        whole_quantum()
        speed(options.runs, options.beside)


if __name__ == "__main__":
    main()
