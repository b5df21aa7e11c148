"""Times every page of the back office with a million rounds stored.

    .venv/bin/python benchmarks/office.py build FILE    # Takes minutes, and about 1.5 GB.
    .venv/bin/python benchmarks/office.py time FILE     # On an idle machine.

One day is really played, by 60 players at every game in three currencies, and then copied to each
day of a year. Each copy has new players, but for one regular who is in them all.
"""

import random
import sqlite3
import statistics
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import httpx2
from pydantic import TypeAdapter
from serving import serving
from sqlalchemy import Connection

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.money import takings_store
from cutcard.house.office.access.sign_in import OperatorAccounts
from cutcard.house.office.games import game_limits, production
from cutcard.house.office.games.currencies import open_currency
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.database import Database
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.play import Deal
from cutcard.house.tables.replies import RoundReply
from cutcard.rules.game import MAIN, Game
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.studies import StudyRunner

DAYS, ROUNDS_A_DAY, PLAYERS = 365, 2740, 60
CURRENCIES = ("FUN", "EUR", "JPY")
REGULAR = 1
OPERATOR = {"name": "bench", "password": "correct horse battery"}
BUDGET_MS = 300

_ROUND = TypeAdapter(RoundReply)


def build(path: Path) -> None:
    if path.exists():
        sys.exit(f"{path} exists; name a new file")
    house = House(Database(f"sqlite:///{path}"), read_games())
    open_currencies(house)
    play_a_day(house)
    survey(house)
    accounts = OperatorAccounts(house.database)
    accounts.set_up(accounts.new_setup_token() or "", **OPERATOR)
    house.database.close()
    copy_to_every_day(path)


def open_currencies(house: House) -> None:
    with house.database.writing() as db:
        tx = Transaction(db, house.catalogue, OPERATOR["name"])
        for game in house.catalogue.files:
            for currency in CURRENCIES[1:]:
                opened = open_currency(tx, game, currency, scale=1)
                production.release(tx, game_limits.save(tx, opened, opened.limits, True))


def play_a_day(house: House) -> None:
    chance, games = random.Random(0), [file.game for file in house.catalogue.files.values()]
    players = [house.welcome_guest()[0] for _ in range(PLAYERS)]
    with house.database.writing() as db:
        for player in players:
            for currency in CURRENCIES:
                house.deposit(db, Attempt(player), 10_000_000, currency)
        for _ in range(ROUNDS_A_DAY):
            play_round(db, house, chance.choice(players), chance.choice(games), chance)
        takings_store.post(db)


def play_round(
    db: Connection, house: House, player: int, game: Game, chance: random.Random
) -> None:
    bets = [Bet(MAIN, chance.choice((100, 500, 2500, 10_000)), 1)]
    for id, bet in game.side_bets.items():
        if not bet.after_deal and chance.random() < 0.5:
            bets.append(Bet(id, chance.choice((100, 500)), 1 if bet.per == "seat" else None))
    answer = house.play.deal(
        db, Attempt(player), Deal(game.id, Wager(bets), chance.choice(CURRENCIES))
    )
    while not (round := _ROUND.validate_json(answer)).finished:
        low = any(hand.in_play and hand.total < 15 for hand in round.hands)
        wishes = ["insure", *["hit"] * low, "stand", *game.after_deal_bets, "no-more-bets"]
        action = Action(next(wish for wish in wishes if wish in round.legal))
        if action.name in game.after_deal_bets:
            action = replace(action, seat=1, amount=100)
        answer = house.play.act(db, Attempt(player), round.id, round.step, action)


def survey(house: House) -> None:
    """As the first visit to each game's pages would start."""
    pool = Pool()
    with closing(StudyRunner(house.database, pool)) as studies, closing(pool):
        for rules in house.catalogue.files.values():
            while not all([studies.survey(rules), studies.returns(rules)]):
                time.sleep(1)


def copy_to_every_day(path: Path) -> None:
    def moved(column: str) -> str:
        return f"{column} + :day * 100000"

    def earlier(*columns: str) -> dict[str, str]:
        return {name: f"datetime({name}, -:day || ' days')" for name in columns}

    def round_id(column: str) -> str:
        return f"days_before({column}, :day)"

    def if_copied(column: str, table: str) -> str:
        return f"iif({column} IN (SELECT id FROM day_{table}), {moved(column)}, {column})"

    owner = {"player_id": f"iif(player_id = {REGULAR}, player_id, {moved('player_id')})"}
    at_table = {"table_id": if_copied("table_id", "tables")}
    day = {"day": "date(day, -:day || ' days')"}
    guests = f"(SELECT id FROM players WHERE mode = 'production' AND id <> {REGULAR})"
    changes = {
        "players": {"id": moved("id"), "name": "'Guest ' || (id + :day)"},
        "accounts": {"id": moved("id")} | owner,
        "tables": {"id": moved("id")} | owner,
        "shoes": {"id": moved("id"), "retired_at": "created_at"} | at_table,
        "rounds": {"id": round_id("id"), "shoe_id": moved("shoe_id")}
        | at_table
        | earlier("created_at", "acted_at", "finished_at"),
        "round_players": {"round_id": round_id("round_id")} | owner | earlier("finished_at"),
        "transfers": {"id": "NULL", "round_id": round_id("round_id")}
        | {side: if_copied(side, "accounts") for side in ("debit_account_id", "credit_account_id")},
        "bet_takings": day,
        "player_takings": day | owner,
    }
    only = {"players": f"id IN {guests}"} | dict.fromkeys(
        ("accounts", "tables"), f"player_id IN {guests}"
    )
    with closing(sqlite3.connect(path)) as db:
        db.create_function("days_before", 2, _days_before)
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        for table in changes:
            rows = f"SELECT * FROM {table} WHERE {only.get(table, 'true')}"
            db.execute(f"CREATE TEMP TABLE day_{table} AS {rows}")
        for table, changed in changes.items():
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            for number in range(DAYS - 1, 0, -1):
                db.execute(f"INSERT INTO {table} SELECT {values} FROM day_{table}", {"day": number})
                db.commit()


def _days_before(round_id: str | None, days: int) -> str | None:
    return round_id and f"{int(round_id[:12], 16) - days * 86_400_000:012x}{round_id[12:]}"


def pages(path: Path) -> list[str]:
    with closing(sqlite3.connect(path)) as db:
        (count, oldest), (version,), (first_day,), (old_line,) = (
            db.execute(query).fetchone()
            for query in (
                "SELECT count(*), min(id) FROM rounds",
                "SELECT newest_version FROM games WHERE id = 'quantum'",
                "SELECT min(day) FROM bet_takings",
                "SELECT max(id) / 100 FROM transfers",
            )
        )
    print(f"{count:,} rounds in {path.stat().st_size / 2**30:.1f} GB")
    limits = "games/quantum/limits/EUR"
    return [
        *("games", "games/quantum", f"games/quantum/versions/{version}", limits),
        *(f"{limits}/exposure?max_loss=50000", f"{limits}/exposure?rounds={10**9}"),
        *("chips", "audit", "players", "players?q=nobody", f"players?q={oldest}"),
        *(f"players/{REGULAR}", f"players/{REGULAR}?before={old_line}"),
        *("rounds", f"rounds/{oldest}", f"rounds/{oldest}/replay", f"rounds?day={first_day}"),
        *("rounds?game=quantum&currency=JPY", f"rounds?player={REGULAR}", "rounds?currency=USD"),
        *("rounds?state=open", "rounds?state=void", "rounds?state=finished", "rounds?mode=preview"),
        *("rounds?state=open&game=quantum", f"rounds?player={REGULAR}&currency=USD"),
        *(f"rounds?player={REGULAR}&state=open", f"rounds?state=void&day={first_day}"),
        *("reports", "reports?currency=JPY&plot=bust-bonus/bust-bonus", "reports?game=quantum"),
        f"reports?first_day={first_day}&last_day={first_day}",
    ]


def time_pages(path: Path) -> None:
    wanted, slow = pages(path), []
    print(f"{'ms':58}{'first':>8}{'median':>8}{'worst':>8}   of 10 more")
    with serving(f"sqlite:///{path}") as http:
        token = http.post("/api/v1/office/sessions", json=OPERATOR).json()["token"]
        http.cookies.set("cutcard_office", token)
        # FastAPI builds its routes on first use, whatever is stored, so this one has no budget.
        print(f"{'first request after a start':58}{_milliseconds(http, '/office/password'):8.0f}")
        for page in wanted:
            first, *later = (_milliseconds(http, f"/office/{page}") for _ in range(11))
            print(f"{page[:56]:58}{first:8.0f}{statistics.median(later):8.0f}{max(later):8.0f}")
            slow += [page] * (max(first, *later) > BUDGET_MS)
        for export in ("takings.csv", "takings.xlsx"):
            print(
                f"{'download ' + export:58}{_milliseconds(http, f'/office/reports/{export}'):8.0f}"
            )
    if slow:
        sys.exit(f"over {BUDGET_MS} ms: {', '.join(slow)}")


def _milliseconds(http: httpx2.Client, path: str) -> float:
    start = time.perf_counter()
    http.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", file]:
            build(Path(file).absolute())
        case ["time", file]:
            time_pages(Path(file).absolute())
        case _:
            sys.exit(__doc__)
