"""Plays at shared tables on a real server, and times how soon the others see each action.

    .venv/bin/python benchmarks/shared_tables.py URL --workers 2    # On an idle machine.

Name a database that is for nothing else. docs/load.md has the method and the figures.
"""

import json
import resource
import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Annotated, NamedTuple, Self

import parties
import psutil
import typer
import uvloop
from load import audit, busy_s, last_shoe_in
from parties import PLAYERS, Sighting
from serving import serving
from sqlalchemy import select

from cutcard.house.storage import schema
from cutcard.house.storage.database import Database

BUDGET_MS = 250
WARM_UP_S = 12  # About a round, so that the tables are at every stage of one.

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


class Spent(NamedTuple):
    """Seconds so far, by the clock and then of CPU."""

    wall: float
    machine: float
    server: float
    players: float

    @classmethod
    def now(cls) -> Self:
        server = sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(True))
        return cls(time.perf_counter(), busy_s(), server, time.process_time())


@app.command(help=__doc__)
def run(
    url: str,
    workers: int = 1,
    tables: int = 100,
    every: Annotated[float, typer.Option(help="Seconds between a player's actions.")] = 3,
    seconds: float = 60,
) -> None:
    _allow_files(4 * PLAYERS * tables)
    marks: list[Spent] = []
    with closing(Database(url)) as database:
        database.migrate()
        last_shoe = last_shoe_in(database)
        with serving(url, workers) as http:
            time.sleep(2 * (workers - 1))  # Or the first worker up would take every connection.
            port, mark = http.base_url.port or 0, lambda: marks.append(Spent.now())
            sightings = uvloop.run(parties.play(port, tables, every, WARM_UP_S, seconds, mark))
        p99_ms = report([each for each in sightings if each.due >= WARM_UP_S], tables, *marks)
        check_all_stored(database, last_shoe, sum(not each.is_opening_bet for each in sightings))
        audit(url, database, last_shoe)
    if p99_ms >= BUDGET_MS:
        sys.exit(f"p99 is over {BUDGET_MS} ms")


def report(sightings: Sequence[Sighting], tables: int, before: Spent, after: Spent) -> float:
    """Returns p99."""
    spent, count = Spent(*(b - a for a, b in zip(before, after, strict=True))), len(sightings)
    rate = count / spent.wall
    print(f"{tables} tables of {PLAYERS}: {count:,} actions in {spent.wall:.1f} s")
    print(f"{rate:.0f} a second, or one from each player every {tables * PLAYERS / rate:.2f} s")
    machine, server, players = (1000 * each / count for each in spent[1:])
    print(f"CPU an action: machine {machine:.2f} ms, server {server:.2f}, players {players:.2f}")
    _report_waits("Answered", [each.answered - each.due for each in sightings])
    return _report_waits("Seen by all the others", [each.seen - each.due for each in sightings])


def _report_waits(what: str, waits_s: Sequence[float]) -> float:
    waits_ms = [1000 * each for each in waits_s]
    ms = statistics.quantiles(waits_ms, n=100, method="inclusive")
    print(f"{what}: p50 {ms[49]:.1f} ms, p99 {ms[98]:.1f} ms, max {max(waits_ms):.1f} ms")
    return ms[98]


def check_all_stored(database: Database, last_shoe: int, answered: int) -> None:
    """No more either: the house has had to decide for nobody."""
    played = select(schema.rounds.c.actions).where(schema.rounds.c.shoe_id > last_shoe)
    with database.reading() as db:
        steps = [len(json.loads(actions)) for actions in db.scalars(played)]
    if sum(steps) != answered:
        sys.exit(
            f"{answered:,} actions after the deal were answered, but {sum(steps):,} are stored"
        )
    print(f"All {answered:,} actions after the deal are stored, in {len(steps):,} rounds.")


def _allow_files(count: int) -> None:
    """Each player has two sockets."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


if __name__ == "__main__":
    app()
