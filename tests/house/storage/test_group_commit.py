"""Jobs that wait together share a commit, and nothing else."""

import json
import threading

import pytest
from sqlalchemy import Engine, event, insert
from sqlalchemy.exc import IntegrityError

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.audit import audit
from cutcard.house.money import ledger
from cutcard.house.money.ledger import Kind, Transfer
from cutcard.house.storage import group_commit
from cutcard.house.storage.backends.pipeline import Pipeline
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, tokens
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.play import Deal
from cutcard.rules.errors import Refusal
from tests.support.house.casino import WIN
from tests.support.house.commits import held_up, submit, together
from tests.support.storage.databases import fail_after

PATIENCE_S = 30


def deposit(player, amount, then=lambda db: None):
    def work(db):
        wallet = ledger.wallets_of(db, player.id)["FUN"]
        wallet = ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, amount)])
        then(db)
        return b"%d" % wallet.balance_minor

    return player, work


def refuse(_):
    raise Refusal("no", "not today")


def test_waiting_jobs_share_one_commit_and_keep_their_order(casino, player):
    other, commits = casino.guest(), []
    hook = Engine, "commit", lambda _: commits.append(threading.current_thread().name)
    event.listen(*hook)
    try:
        answers = together(
            casino, player, deposit(player, 1), deposit(other, 2), deposit(player, 4)
        )
    finally:
        event.remove(*hook)
    assert answers == [b"100001", b"100002", b"100005"]
    assert commits.count("writer_0") == 2  # The other is that of the job that held them up.


def dealing(casino, player):
    casino.shuffler.stack(WIN)
    asked = Deal("classic", Wager([Bet("main", 100, 1)]))
    return player, casino.house.play.deal, Attempt(player.id), asked


def standing(casino, player, round):
    return player, casino.house.play.act, Attempt(player.id), round["id"], 0, Action("stand")


def test_each_of_a_players_jobs_in_one_batch_sees_what_the_last_one_did(casino, player):
    stand = standing(casino, player, casino.deal(player, WIN))
    jobs = deposit(player, 1), stand, stand, dealing(casino, player), dealing(casino, player)
    _, stood, again, dealt, second = together(casino, player, *jobs)
    assert (json.loads(stood)["balance"], json.loads(dealt)["balance"]) == (100_101, 100_001)
    assert (again.code, second.code) == ("stale-step", "round-open")


@pytest.mark.databases("postgresql")
def test_a_batch_makes_as_few_trips_to_postgresql_for_six_players_as_for_two(casino, monkeypatch):
    trips, ask = [], Pipeline._ask
    monkeypatch.setattr(Pipeline, "_ask", lambda *given: (trips.append(given), ask(*given))[1])

    def trips_for(pairs):
        in_play, between = ([casino.guest() for _ in range(pairs)] for _ in range(2))
        for each in between:
            each.finish(casino.deal(each, WIN))
        jobs = [standing(casino, each, casino.deal(each, WIN)) for each in in_play]
        jobs += [dealing(casino, each) for each in between]
        trips.clear()
        assert {type(answer) for answer in together(casino, in_play[0], *jobs)} == {bytes}
        return len(trips)

    assert trips_for(3) == trips_for(1)


def test_a_refusal_undoes_its_own_writes_and_no_others(casino, player):
    jobs = deposit(player, 1), deposit(player, 20, then=refuse), deposit(player, 300)
    first, refusal, last = together(casino, player, *jobs)
    assert (first, refusal.code, last) == (b"100001", "no", b"100301")
    assert player.me()["balance"] == 100_301
    assert audit(casino.house.database).ok


def test_a_write_that_breaks_a_constraint_fails_only_its_job(casino, player):
    def break_one(db):
        Prepared(insert(tokens)).run(db, sha256=b"x", player_id=987654, created_at=now())

    jobs = deposit(player, 1), deposit(player, 20, then=break_one), deposit(player, 300)
    outcomes = together(casino, player, *jobs)
    assert list(map(type, outcomes)) == [bytes, IntegrityError, bytes]
    assert player.me()["balance"] == 100_301


def test_when_the_database_fails_nobody_in_the_batch_is_answered(casino, player):
    jobs = (player, lambda _: b"seen"), (player, refuse), deposit(player, 1)
    with fail_after(casino.url, "INSERT ON transfers"):
        outcomes = together(casino, player, *jobs)
    assert list(map(type, outcomes)) == [DatabaseUnavailable] * 3
    assert together(casino, player, deposit(player, 2)) == [b"100002"]


@pytest.mark.databases("postgresql")
def test_a_player_whom_another_server_holds_keeps_nobody_else_waiting(casino, player):
    other = casino.guest()
    with casino.house.database.writing(player.id) as db:
        with held_up(casino, other):
            waiting, free = submit(casino, *deposit(player, 1)), submit(casino, *deposit(other, 2))
        assert free.result(PATIENCE_S) == b"100002"
        assert not waiting.done()
        deposit(player, 10)[1](db)
    assert waiting.result(PATIENCE_S) == b"100011"


@pytest.mark.databases("sqlite")
def test_a_job_that_is_cancelled_or_too_late_is_not_carried_out(casino, player, monkeypatch):
    with held_up(casino, player):
        assert submit(casino, *deposit(player, 1)).cancel()
        monkeypatch.setattr(group_commit, "_LONGEST_WAIT_S", -1)
        late = submit(casino, *deposit(player, 2))
    assert isinstance(late.exception(PATIENCE_S), DatabaseUnavailable)
    assert player.me()["balance"] == 100_000


@pytest.mark.databases("sqlite")
def test_a_writer_that_is_always_busy_cannot_starve_one_that_waits(casino, player):
    database, order = casino.house.database, []

    def write(name):
        with database.writing():
            order.append(name)

    waiting = threading.Thread(target=write, args=["waiting"])
    with database.writing():
        waiting.start()
        while not database._next_writer.locked():
            waiting.join(0.001)
    write("busy")
    waiting.join()
    assert order == ["waiting", "busy"]


@pytest.mark.databases("postgresql")
def test_two_players_can_open_the_same_account_of_the_houses_at_once(casino, player):
    database, other = casino.house.database, casino.guest()

    def adjust(db, player):
        wallet = ledger.wallets_of(db, player.id)["FUN"]
        return b"%d" % ledger.post(db, wallet, [Transfer(Kind.ADJUST_UP, 5)]).balance_minor

    with database.writing(player.id) as db:
        adjust(db, player)
        second = submit(casino, other, lambda db: adjust(db, other))
        blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'transactionid'"
        while not casino.query(f"{blocked} AND datname = current_database()"):
            assert not second.done()
    assert second.result(PATIENCE_S) == b"100005"
