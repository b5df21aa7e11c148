"""The running totals behind the loss limit and the sitting, against sums over every round."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import Pool, event

from cutcard.house.office.players import round_admin
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.schema import now
from cutcard.house.upkeep import Upkeep
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.house.casino import LOSS, WIN, Casino
from tests.support.house.clock import Clock
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import old_migration

DAY, BREAK, TICK = timedelta(hours=24), timedelta(minutes=30), timedelta(microseconds=1)
LIMIT = 1500


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


class Diary:
    """Every round as its player saw it, and the rule worked out the slow way."""

    def __init__(self, clock):
        self.clock, self.open, self.ended = clock, {}, []

    def note(self, round):
        self.open[round["game"]] = round
        if round["finished"]:
            del self.open[round["game"]]
            self.ended.append((self.clock.present, round["returned"] - round["staked"]))

    def left(self, moment):
        nets = [net for at, net in self.ended if at > moment - DAY]
        worst = max(-sum(nets[start:]) for start in range(len(nets) + 1))
        at_risk = sum(max(each["staked"] - each["returned"], 0) for each in self.open.values())
        return LIMIT - worst - at_risk

    def resumes_at(self, stake):
        moments = (at + DAY for at, _ in self.ended if at + DAY > self.clock.present)
        return next((moment for moment in moments if self.left(moment) >= stake), None)

    def worst_period(self):
        return max(
            -sum(net for _, net in self.ended[first : last + 1])
            for last, (end, _) in enumerate(self.ended)
            for first, (start, _) in enumerate(self.ended[: last + 1])
            if end - start < DAY
        )

    def sitting(self):
        nets, later = [], self.clock.present
        for at, net in reversed(self.ended):
            if later - at >= BREAK:
                break
            nets, later = [*nets, net], at
        return len(nets), sum(nets)


def stack(casino, chance):
    """Small shoes of few ranks, for many pairs, splits and blackjacks."""
    cards = [rank + suit for rank in "A2689TK" for suit in "shdc"] * 2
    casino.shuffler.stack(" ".join(chance.sample(cards, len(cards))))


def void(casino, round):
    with casino.house.database.writing() as db:
        round_admin.void(Transaction(db, casino.house.catalogue, "ada"), round["id"], "A fault")


def migrate_again(casino, clock, monkeypatch):
    """Throws the totals away, for the migration that brought them to work out afresh."""
    with (
        casino.house.database.writing() as db,
        old_migration(db, "0011_running_totals") as migration,
    ):
        monkeypatch.setattr(migration, "datetime", clock)
        for table in ("sittings", "loss_marks"):
            db.exec_driver_sql(f"DROP TABLE {table}")
        db.exec_driver_sql("ALTER TABLE loss_limits DROP COLUMN total_minor")
        migration.upgrade()


@pytest.mark.parametrize("seed", range(2))
def test_no_24_hours_lose_more_than_the_limit_and_no_stake_is_refused_needlessly(
    casino, player, clock, seed, monkeypatch
):
    chance, diary, refusals = random.Random(seed), Diary(clock), 0
    accepted(player.send("PUT", "loss-limit", amount=LIMIT))
    for turn in range(150):
        if turn % 25 == 24:
            migrate_again(casino, clock, monkeypatch)
        clock.move(minutes=chance.choice([0.01, 0.01, 1, 1, 5, 29, 30, 200, 700]))
        game = chance.choice(["classic", "quantum"])
        round, left = diary.open.get(game), diary.left(clock.present)
        if round is None:
            bets = [main(chance.choice([100, 300, 600, 900]))]
            bets += [{"seat": 1, "bet": "players-pair", "amount": 100}] * (game == "quantum")
            stake = sum(bet["amount"] for bet in bets)
            told = accepted(player.get(f"loss-limit?stake={stake}"))["resumes_at"]
            if stake > left:
                assert (told and datetime.fromisoformat(told)) == diary.resumes_at(stake)
                refusals += 1
            else:
                assert told is None
            stack(casino, chance)
            response = player.start(game, bets)
            assert response.is_success == (stake <= left)
        elif (fate := chance.random()) < 0.2:
            if fate < 0.1:
                void(casino, round)
            else:
                assert Upkeep(casino.house, 0).stand(player.id, round["id"], clock.present + TICK)
            response = player.get(f"rounds/{round['id']}")
        else:
            response = player.act(round, chance.choice(round["legal"]))
        if response.is_success:
            diary.note(response.json())
        else:
            refused(response, 403, "loss-limit")
        assert accepted(player.get("loss-limit"))["left"] == diary.left(clock.present)
        sitting = accepted(player.get("sitting"))
        assert (sitting["rounds"], sitting["net"]) == diary.sitting()
    assert refusals
    assert LIMIT / 2 < diary.worst_period() <= LIMIT


def test_the_totals_survive_a_clock_that_is_put_back(casino, player, clock):
    accepted(player.send("PUT", "loss-limit", amount=LIMIT))
    for _ in range(3):
        player.finish(casino.deal(player, LOSS))
        clock.move(seconds=-1)
    assert accepted(player.get("loss-limit"))["lost"] == 300


def test_a_released_databases_limit_and_sitting_carry_over(tmp_path):
    release = DATA / "releases/0006.sql"
    with closing(sqlite3.connect(tmp_path / "house.db")) as db, db:
        db.executescript(release.read_text(encoding="utf-8"))
        # As if its player had set their limit long before, and played their rounds a minute ago.
        db.execute("UPDATE loss_limits SET since = '2020-01-01 00:00:00.000000'")
        at = "strftime('%Y-%m-%d %H:%M:%S.', 'now', '-1 minute') || printf('%06d', rowid)"
        db.execute(f"UPDATE rounds SET finished_at = {at} WHERE finished_at IS NOT NULL")
    with closing(Casino(tmp_path)) as casino:
        player = Player(casino.http, json.loads(release.with_suffix(".json").read_text())["token"])
        casino.query("UPDATE loss_limits SET amount_minor = ?", LIMIT)
        diary = Diary(SimpleNamespace(present=now()))
        for id in [each["id"] for each in accepted(player.get("rounds?count=100"))["rounds"]][::-1]:
            diary.note(player.fetch({"id": id}))
        sitting = accepted(player.get("sitting"))
        assert (sitting["rounds"], sitting["net"]) == diary.sitting() != (0, 0)
        for id in player.me()["open_rounds"]:
            diary.note(player.fetch({"id": id}))
        assert accepted(player.get("loss-limit"))["lost"] == LIMIT - diary.left(now())


@pytest.mark.databases("sqlite")
def test_the_work_does_not_grow_with_the_rounds_of_the_day(casino, player, clock):
    steps = Counter()

    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.update([doing]), 1)

    def measure():
        nonlocal doing
        steps.clear()
        event.listen(Pool, "checkout", count_steps)
        for doing in ("loss-limit", f"loss-limit?stake={10**6}", "sitting"):
            accepted(player.get(doing))
        doing = "deal"
        round = casino.deal(player, LOSS)
        doing = "the rest"
        event.remove(Pool, "checkout", count_steps)
        player.finish(round)
        return {name: count for name, count in steps.items() if name != "the rest"}

    def lose(rounds):
        for _ in range(rounds):
            clock.move(seconds=1)
            player.finish(casino.deal(player, LOSS))

    doing = "the rest"
    accepted(player.send("PUT", "loss-limit", amount=10**6))
    player.finish(casino.deal(player, WIN))
    lose(3)
    early = measure()
    lose(100)
    late = measure()
    clock.move(hours=25)
    lose(1)
    next_day = measure()
    assert len(early) == 4
    for name, count in early.items():
        assert max(late[name], next_day[name]) <= count + 50, (early, late, next_day)
    lose(25)
    assert casino.query("SELECT count(*) FROM loss_marks") == [(27,)]  # Yesterday's are swept.
