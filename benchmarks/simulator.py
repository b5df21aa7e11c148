"""Times `cutcard simulate`. Run it on an idle machine: `.venv/bin/python benchmarks/simulator.py`.

Each rate is from the command's own `seconds`, so it includes solving the strategy. The yardstick
is timed beside every run, which lets rates be compared between machines. `--accuracy` instead
plays the published cut-card tables for long enough to judge them.
"""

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

RUNS = 3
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


def simulate(*arguments: str) -> dict[str, Any]:
    """The command's answer, with its peak memory added."""
    command = [sys.executable, "-m", "cutcard", "simulate", *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        answer: dict[str, Any] = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return answer | {"megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def speed() -> None:
    print(f"Millions a second, each the median of {RUNS} runs")
    print(f"{'':34}{'cores':>6}{'rounds':>8}{'yardstick':>11}{'rounds a draw':>15}")
    for name, cores, millions, arguments in CASES:
        runs = []
        for _ in range(RUNS):
            draws = yardstick()
            found = simulate(*arguments, f"--rounds={millions}M", f"--workers={cores}")
            rounds = found["rounds"] / found["seconds"]
            runs.append((rounds / 1e6, draws / 1e6, rounds / draws))
        rounds, draws, ratio = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:34}{cores:6}{rounds:8.1f}{draws:11.0f}{ratio:15.3f}", flush=True)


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


if __name__ == "__main__":
    for part in [accuracy] if "--accuracy" in sys.argv else [memory, whole_quantum, speed]:
        part()
