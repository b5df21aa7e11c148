"""Plays real games against a real server, times them, and audits what they leave behind.

    .venv/bin/python benchmarks/load.py run URL     # On an idle machine.
    .venv/bin/python benchmarks/load.py fill URL    # A million rounds: minutes, and about 2 GB.
    .venv/bin/python benchmarks/load.py beside DIR  # CPU and disk, beside another checkout's.

Name a database that is for nothing else. docs/load.md has the method and the figures.
"""

import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, NamedTuple

import crowd
import psutil
import typer
import uvloop
from many_rounds import multiply
from serving import serving
from sqlalchemy import func, select

from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house.audit.books import check_books
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.rounds import Replayer
from cutcard.house.audit.shoes import check_shoes
from cutcard.house.audit.takings import BetTakings
from cutcard.house.storage import schema
from cutcard.house.storage.database import Database

BUDGET_MS = 100
WARM_UP_S = 3
TARGET_PACE = 10

Paces = Annotated[
    list[float] | None,
    typer.Option(help="A player's actions a second: 10, unless given. 0 is flat out. Repeatable."),
]


class Measured(NamedTuple):
    answered: int
    p99_ms: float
    cpu_ms: float  # An action: the whole machine's, with the database and the players.


app = typer.Typer(
    help=__doc__, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


@app.command()
def run(
    url: str,
    workers: int = 1,
    players: int = 50,
    pace: Paces = None,
    seconds: float = 30,
    warm_up: Annotated[bool, typer.Option(help="While a new server works out its games.")] = False,
) -> None:
    """Fails if p99 is over the budget, an action is refused or lost, or the audit objects."""
    with closing(Database(url)) as database:
        database.migrate()
        last_shoe = last_shoe_in(database)
        with serving(url, workers, warm_up=warm_up) as http:
            time.sleep(2 * (workers - 1))  # Or the first worker up would take every connection.
            port = http.base_url.port or 0
            paces = pace or [TARGET_PACE]
            plays = [measure(port, players, each, seconds) for each in paces]
        check_all_stored(database, last_shoe, sum(each.answered for each in plays))
        audit(url, database, last_shoe)
    # Flat out, a wait is only the length of the queue.
    if any(each and play.p99_ms >= BUDGET_MS for each, play in zip(paces, plays, strict=True)):
        sys.exit(f"p99 is over {BUDGET_MS} ms")


@app.command()
def fill(url: str, rounds: int = 1_000_000) -> None:
    """Plays for a short while, and then copies those players until there are enough rounds."""
    with closing(Database(url)) as database:
        if not database.is_missing():
            sys.exit(f"{database.name} holds a house already; name a new database")
        with serving(url) as http:
            uvloop.run(crowd.play(http.base_url.port or 0, players=100, pace=2.5, seconds=11))
        multiply(database, rounds)


@app.command()
def beside(
    checkout: Path, turns: int = 3, workers: int = 1, pace: float = TARGET_PACE, seconds: float = 30
) -> None:
    """Takes turns with another checkout of cutcard, each time on a new SQLite file."""
    cpu_ms: dict[Path | None, list[float]] = {checkout: [], None: []}
    for source in [checkout, None] * turns:
        print(f"\n{source or 'This checkout'}")
        with tempfile.TemporaryDirectory(dir=".") as directory:
            path = Path(directory) / "house.db"
            with serving(f"sqlite:///{path}", workers, source) as http:
                time.sleep(2 * (workers - 1))
                empty, _ = _bytes_and_rounds(path)
                measured = measure(http.base_url.port or 0, 50, pace, seconds)
            size, rounds = _bytes_and_rounds(path)
        print(f"{(size - empty) / rounds:,.0f} bytes a round")
        cpu_ms[source].append(measured.cpu_ms)
    theirs, ours = map(statistics.median, cpu_ms.values())
    print(f"\nCPU an action, median: {ours:.2f} ms against {theirs:.2f}, or {ours / theirs:.2f}")


def _bytes_and_rounds(path: Path) -> tuple[int, int]:
    query = "SELECT page_count * page_size, (SELECT count(*) FROM rounds) "
    with closing(sqlite3.connect(path)) as db:
        size, rounds = db.execute(query + "FROM pragma_page_count, pragma_page_size").fetchone()
    return size, rounds


def measure(port: int, players: int, pace: float, seconds: float) -> Measured:
    print(f"{players} players, " + (f"{pace:g} actions a second each" if pace else "flat out"))
    seated_s: list[float] = []  # To make the guests and list the games is no part of an action.
    playing = crowd.play(
        port, players, pace, WARM_UP_S + seconds, lambda: seated_s.append(busy_s())
    )
    timings = uvloop.run(playing)
    cpu_ms = 1000 * (busy_s() - seated_s[0]) / len(timings)
    print(f"{cpu_ms:.2f} ms of the machine's CPU an action")
    return Measured(len(timings), report(timings), cpu_ms)


def busy_s() -> float:
    spent = psutil.cpu_times()._asdict()
    return float(sum(spent.get(kind, 0) for kind in ("user", "nice", "system", "irq", "softirq")))


def report(timings: Sequence[crowd.Timing]) -> float:
    """Returns p99. Each wait runs from when the action was due, not from when it was sent."""
    waits_ms = [1000 * (each.answered - each.due) for each in timings if each.due >= WARM_UP_S]
    percentiles = statistics.quantiles(waits_ms, n=100, method="inclusive")
    answered = [each.answered for each in timings if each.answered >= WARM_UP_S]
    took_s = max(answered) - WARM_UP_S
    print(f"{len(answered):,} actions in {took_s:.2f} s: {len(answered) / took_s:.0f} a second")
    print(f"p50 {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, max {max(waits_ms):.1f} ms")
    return percentiles[98]


def last_shoe_in(database: Database) -> int:
    with database.reading() as db:
        return db.scalar(select(func.max(schema.shoes.c.id))) or 0


def check_all_stored(database: Database, last_shoe: int, answered: int) -> None:
    played = select(schema.rounds.c.actions).where(schema.rounds.c.shoe_id > last_shoe)
    with database.reading() as db:
        steps = [1 + len(json.loads(actions)) for actions in db.scalars(played)]
    if sum(steps) != answered:
        sys.exit(f"{answered:,} actions were answered, but {sum(steps):,} are stored")
    print(f"All {answered:,} actions are stored, warm-up included, in {len(steps):,} rounds.")


def audit(url: str, database: Database, last_shoe: int) -> None:
    if last_shoe:
        audit_since(database, last_shoe)
    else:
        subprocess.run([sys.executable, "-m", "cutcard", "audit", "--database", url], check=True)


def audit_since(database: Database, last_shoe: int) -> None:
    """The whole ledger, and this run's rounds."""
    findings = Findings()
    with database.reading() as db:
        check_books(db, findings)
        replayer = Replayer(db, findings, BetTakings(), shuffle_for_round)
        check_shoes(db, findings, replayer, after_shoe=last_shoe)
    print(f"Checked {findings.transfers:,} transfers, and replayed {findings.rounds:,} rounds.")
    if not findings.ok:
        sys.exit("\n".join(f"{each.subject}: {each.detail}" for each in findings.problems))
    print("Everything reconciles.")


if __name__ == "__main__":
    app()
