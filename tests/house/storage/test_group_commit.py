"""Errands that wait together share a commit, and nothing else."""

import json
import threading
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import Engine, event, insert
from sqlalchemy.exc import IntegrityError

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.audit import audit
from cutcard.house.money import ledger
from cutcard.house.money.ledger import Kind, Transfer
from cutcard.house.storage import group_commit
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.storage.group_commit import Errand, Writers
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, tokens
from cutcard.house.tables import seats
from cutcard.house.tables.idempotency import Attempt
from cutcard.rules.errors import Refusal
from tests.support.casino import WIN
from tests.support.databases import fail_after

PATIENCE_S = 30


@pytest.fixture
def queue(casino):
    with closing(Writers(casino.house.database)) as queue:
        yield queue


def deposit(player, amount, then=lambda db: None):
    def work(db):
        wallet = ledger.wallets_of(db, player.id)["FUN"]
        wallet = ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, amount)])
        then(db)
        return b"%d" % wallet.balance_minor

    return Errand(player.id, work)


@contextmanager
def held_up(queue, player):
    """What is submitted inside waits, and then goes as one batch."""
    started, go_on = threading.Event(), threading.Event()

    def wait(_):
        started.set()
        return b"%d" % go_on.wait(PATIENCE_S)

    queue.submit(Errand(player.id, wait))
    assert started.wait(PATIENCE_S)
    try:
        yield
    finally:
        go_on.set()


def together(queue, player, *errands):
    with held_up(queue, player):
        answers = [queue.submit(errand) for errand in errands]
    return [answer.exception(PATIENCE_S) or answer.result() for answer in answers]


def refuse(_):
    raise Refusal("no", "not today")


def test_waiting_errands_share_one_commit_and_keep_their_order(casino, player, queue):
    other, commits = casino.guest(), []
    hook = Engine, "commit", lambda _: commits.append(threading.current_thread().name)
    event.listen(*hook)
    try:
        answers = together(queue, player, deposit(player, 1), deposit(other, 2), deposit(player, 4))
    finally:
        event.remove(*hook)
    assert answers == [b"100001", b"100002", b"100005"]
    assert commits.count("writer") == 2  # The other is that of the errand that held them up.


def test_a_refusal_undoes_its_own_writes_and_no_others(casino, player, queue):
    errands = deposit(player, 1), deposit(player, 20, then=refuse), deposit(player, 300)
    first, refusal, last = together(queue, player, *errands)
    assert (first, refusal.code, last) == (b"100001", "no", b"100301")
    assert player.me()["balance"] == 100_301
    assert audit(casino.house.database).ok


def test_a_players_second_errand_sees_what_the_first_wrote(casino, player, queue):
    def balance(player, then_deposit):
        place = seats.before_round(player.id, "FUN", "classic")

        def work(db):
            before = place.row(db).balance_minor
            deposit(player, then_deposit).work(db)
            return b"%d %d" % (before, place.row(db).balance_minor)

        return Errand(player.id, work, [place])

    other = casino.guest()
    errands = balance(player, 1), balance(other, 20), balance(player, 300)
    answers = together(queue, player, *errands)
    assert answers == [b"100000 100001", b"100000 100020", b"100001 100301"]


def test_deals_and_actions_look_everything_up_before_the_first_of_them_writes(casino, queue):
    house, attempt, verbs = casino.house, Attempt(None, ""), []
    first, second = casino.guest(), casino.guest()
    open_round = casino.deal(first, WIN)
    casino.shuffler.stack(WIN, "")
    stand = house.act(first.id, attempt, open_round["id"], 0, Action("stand"))
    deal = house.start_round(second.id, attempt, "classic", [Bet("main", 100, seat=1)])

    def note(_db, _cursor, sql, *_):
        if threading.current_thread().name == "writer":
            verbs.append(sql.split()[0])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        answers = together(queue, first, stand, deal)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert [json.loads(answer)["finished"] for answer in answers] == [True, False]
    assert "SELECT" not in verbs[verbs.index("UPDATE") :]


def test_a_write_that_breaks_a_constraint_fails_only_its_errand(player, queue):
    def break_one(db):
        Prepared(insert(tokens)).run(db, sha256=b"x", player_id=987654, created_at=now())

    errands = deposit(player, 1), deposit(player, 20, then=break_one), deposit(player, 300)
    outcomes = together(queue, player, *errands)
    assert list(map(type, outcomes)) == [bytes, IntegrityError, bytes]
    assert player.me()["balance"] == 100_301


def test_when_the_database_fails_nobody_in_the_batch_is_answered(casino, player, queue):
    errands = Errand(player.id, lambda _: b"seen"), Errand(player.id, refuse), deposit(player, 1)
    with fail_after(casino.url, "INSERT ON transfers"):
        outcomes = together(queue, player, *errands)
    assert list(map(type, outcomes)) == [DatabaseUnavailable] * 3
    assert together(queue, player, deposit(player, 2)) == [b"100002"]


@pytest.mark.databases("postgresql")
def test_a_player_whom_another_server_holds_keeps_nobody_else_waiting(casino, player, queue):
    other = casino.guest()
    with casino.house.database.writing(player.id) as db:
        with held_up(queue, other):
            waiting, free = queue.submit(deposit(player, 1)), queue.submit(deposit(other, 2))
        assert free.result(PATIENCE_S) == b"100002"
        assert not waiting.done()
        deposit(player, 10).work(db)
    assert waiting.result(PATIENCE_S) == b"100011"


@pytest.mark.databases("sqlite")
def test_an_errand_that_is_cancelled_or_too_late_is_not_carried_out(player, queue, monkeypatch):
    with held_up(queue, player):
        assert queue.submit(deposit(player, 1)).cancel()
        monkeypatch.setattr(group_commit, "_LONGEST_WAIT_S", -1)
        late = queue.submit(deposit(player, 2))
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

    with closing(Writers(database)) as queue:
        with database.writing(player.id) as db:
            adjust(db, player)
            second = queue.submit(Errand(other.id, lambda db: adjust(db, other)))
            blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'transactionid'"
            while not casino.query(f"{blocked} AND datname = current_database()"):
                assert not second.done()
        assert second.result(PATIENCE_S) == b"100005"
