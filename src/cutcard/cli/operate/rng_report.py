"""`cutcard rng-report`: the statistical tests that a lab asks for, on the shuffle that deals."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from cutcard.cli.options import GameName, Json, Set, read_game
from cutcard.cli.printing import console, figures
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds, new_server_seed

if TYPE_CHECKING:
    from cutcard.fairness.statistics import Result

_WORDS = {
    "position": "Each card at each position",
    "odd-pairs": "Pairs: cards 1–2, 3–4, …",
    "even-pairs": "Pairs: cards 2–3, 4–5, …",
    "reveal-kinds": "Kinds of reveal",
    "reveal-multipliers": "Multipliers",
    "reveal-cards": "Cards revealed",
}


def rng_report(
    game: GameName = "quantum",
    shuffles: Annotated[
        int, typer.Option(min=1000, max=100_000_000, metavar="N", help="Shoes to shuffle.")
    ] = 10_000,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="Derive the server seeds from this, to repeat a report."),
    ] = None,
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """Test the real shuffle for bias: positions, pairs and reveals."""
    from cutcard.fairness import statistics

    rules = read_game(game, assignments).game
    results = statistics.run_tests(rules, _seeds(shuffles, seed))
    least = statistics.threshold(results)
    ok = all(result.p_value >= least for result in results)
    if as_json:
        tests = [asdict(r) | {"p_value": r.p_value, "ok": r.p_value >= least} for r in results]
        run = {"game": rules.id, "shuffle_version": SHUFFLE_VERSION, "shuffles": shuffles}
        print(json.dumps({"ok": ok, **run, "seed": seed, "threshold": least, "tests": tests}))
    else:
        source = "the operating system" if seed is None else f"seed {seed}"
        console().print(
            f"{rules.name}: {shuffles:,} shoes of {rules.shoe_size} cards, shuffle version "
            f"{SHUFFLE_VERSION}, server seeds from {source}\n"
        )
        _print_tables(results, least)
        console().print(
            f"{'No sign of bias' if ok else 'The shuffle FAILED'}. A test fails below p = "
            f"{least:.2g}, so a fair shuffle fails 1 report in {1 / statistics.FALSE_ALARMS:,.0f}."
        )
    raise typer.Exit(0 if ok else 1)


def _seeds(count: int, seed: int | None) -> Iterator[Seeds]:
    """With no client seed, which is the least that a player can add."""
    for number in range(count):
        derived = hashlib.sha256(f"{seed}:{number}".encode()).digest()
        yield Seeds(new_server_seed() if seed is None else derived, "")


def _print_tables(results: list["Result"], least: float) -> None:
    rows = (
        (
            *(_WORDS[r.name], f"{r.samples:,}", f"{r.chi_square:,.1f}"),
            *(f"{r.degrees_of_freedom:,}", f"{r.p_value:.3g}"),
            "pass" if r.p_value >= least else "FAIL",
        )
        for r in results
    )
    console().print(figures(("Test", "Samples", "Chi-square", "d.f.", "p", ""), rows), "")
    for result in results:
        if result.cells:
            cells = ((c.name, f"{c.observed:,}", f"{c.expected:,.1f}") for c in result.cells)
            console().print(figures((_WORDS[result.name], "Observed", "Expected"), cells), "")
