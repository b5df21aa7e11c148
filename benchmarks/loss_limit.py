"""What a loss limit and a sitting cost as the day goes on: `python benchmarks/loss_limit.py`.

Two players, one with a limit, stand on every hand. The figures are CPU time, on SQLite.
"""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.money import loss_limits, sittings
from cutcard.house.storage.database import Database
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.play import Deal

PLAYED, REPEATS = (0, 2000, 20_000), 300


def play(house: House, player: int) -> None:
    with house.database.writing(player) as db:
        answer = house.play.deal(
            db, Attempt(player), Deal("classic", Wager([Bet("main", 100, seat=1)]))
        )
        while not (round := json.loads(answer))["finished"]:
            action = Action("stand" if "stand" in round["legal"] else "decline-all")
            answer = house.play.act(db, Attempt(player), round["id"], round["step"], action)


def microseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    for _ in range(REPEATS):
        work()
    return (time.process_time() - started) / REPEATS * 1e6


def measure(house: House) -> None:
    free, limited = (house.welcome_guest()[0] for _ in range(2))
    for player in (free, limited):
        with house.database.writing(player) as db:
            house.deposit(db, Attempt(player), 10_000_000, "FUN")
    with house.database.writing(limited) as db:
        loss_limits.change(db, limited, "FUN", 10_000_000, None)
    print("rounds played, then microseconds: limit, sitting, round with a limit, round without")
    played = 0
    for rounds in PLAYED:
        for _ in range(rounds - played):
            play(house, limited)
        with house.database.reading() as db:
            times = [
                microseconds(lambda: loss_limits.find(db, limited, "FUN")),
                microseconds(lambda: sittings.find(db, limited, "FUN")),
            ]
        times += [
            microseconds(lambda: play(house, limited)),
            microseconds(lambda: play(house, free)),
        ]
        played = rounds + REPEATS
        print(f"{rounds:8,}", *(f"{each:8,.0f}" for each in times))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as directory,
        closing(Database(f"sqlite:///{Path(directory) / 'house.db'}")) as database,
    ):
        measure(House(database, read_games()))
