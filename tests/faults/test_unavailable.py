"""A database that is busy, full or read-only gives a 503, and the same request works later."""

import resource
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from sqlalchemy import Engine, event

from cutcard.house.audit import audit
from cutcard.house.storage import database, health
from cutcard.house.storage.database import Database
from tests.support.clients.gambler import is_unavailable
from tests.support.clients.player import accepted, main, refused
from tests.support.storage.databases import fail_after, is_postgresql

FIVE_WINS = "Ts Td Th Tc Js 9d Ks Kd Kh Kc Qs 8c"
A_TRANSFER_NEEDS_NEW_PAGES = (
    "CREATE TEMP TRIGGER filler AFTER INSERT ON transfers "
    "BEGIN INSERT INTO health_probes VALUES (zeroblob(1000000)); END"
)


@contextmanager
def busy(url):
    with closing(Database(url)) as another_program, another_program.writing():
        yield


@contextmanager
def full(url):
    if is_postgresql(url):
        with fail_after(url, "INSERT ON transfers"):
            yield
    else:
        with (
            _on_each_connection("PRAGMA max_page_count = 1"),  # It stops at the present size.
            _on_each_connection(A_TRANSFER_NEEDS_NEW_PAGES),
        ):
            yield


def read_only(url):
    """As a standby is, after a failover."""
    postgresql = "SET default_transaction_read_only = on"
    return _on_each_connection(postgresql if is_postgresql(url) else "PRAGMA query_only = ON")


@contextmanager
def _on_each_connection(setting):
    hook = Engine, "connect", lambda driver, _: driver.execute(setting)
    event.listen(*hook)
    try:
        yield
    finally:
        event.remove(*hook)


@pytest.mark.parametrize("trouble", [busy, full, read_only])
def test_no_round_is_half_made(casino, player, monkeypatch, trouble):
    monkeypatch.setattr(database, "_BUSY_TIMEOUT_S", 0)
    casino.restart()
    bets = [main(seat=seat) for seat in range(1, 6)]
    player.finish(casino.deal(player, FIVE_WINS, bets=bets))
    casino.shuffler.stack(FIVE_WINS)
    casino.house.database.close()
    with casino.unchanged(), trouble(casino.url):
        assert is_unavailable(player.start(bets=bets, key="k"))
        assert player.me()["balance"] == 100_500
    casino.house.database.close()
    assert accepted(player.start(bets=bets, key="k"))["balance"] == 100_000
    assert audit(casino.house.database, casino.shuffler).ok


@pytest.fixture
def clock(monkeypatch):
    """Runs ahead by as many seconds as a test adds."""
    clock = SimpleNamespace(ahead=0)
    clock.monotonic = lambda: time.monotonic() + clock.ahead
    for module in (database, health):
        monkeypatch.setattr(module, "time", clock)
    return clock


@contextmanager
def no_file_may_grow(casino):
    """The system itself refuses the write, as on a full disk, where a small one may still fit."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    room = casino.path.with_name("house.db-wal").stat().st_size + 20_000
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.databases("sqlite")
def test_health_fails_while_a_full_disk_refuses_play_and_recovers_with_none(casino, player, clock):
    casino.shuffler.stack(FIVE_WINS)
    with casino.house.database.reading() as db, no_file_may_grow(casino):
        db.exec_driver_sql("SELECT 1 FROM players")  # Another connection stays open.
        accepted(casino.http.get("/healthz"))
        assert is_unavailable(player.start(key="k"))
        for _ in range(3):
            refused(player.deposit(10**12), 422)  # It commits, having written nothing.
            refused(casino.http.get("/healthz"), 503, "unavailable")
            clock.ahead += health.RETRY_S
    accepted(casino.http.get("/healthz"))


def test_health_finds_an_idle_house_read_only_and_recovers_by_itself(casino, clock):
    casino.house.database.close()
    with casino.unchanged():
        with read_only(casino.url):
            clock.ahead += health.IDLE_S
            for _ in range(2):
                refused(casino.http.get("/healthz"), 503, "unavailable")
        clock.ahead += health.RETRY_S
        accepted(casino.http.get("/healthz"))


def test_health_writes_seldom_however_often_it_is_asked_and_never_during_play(casino, clock):
    books, player = casino.house.database, casino.guest()

    def writes():
        before = books.committed_at
        accepted(casino.http.get("/healthz"))
        return books.committed_at != before

    clock.ahead += health.IDLE_S
    assert [writes() for _ in range(3)] == [True, False, False]
    clock.ahead += health.IDLE_S
    accepted(player.deposit(5))
    assert not writes()


def test_a_busy_database_is_not_taken_for_a_broken_one(casino, player, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_TIMEOUT_S", 0)
    casino.restart()
    with busy(casino.url):
        assert is_unavailable(player.deposit(5))
    accepted(casino.http.get("/healthz"))
