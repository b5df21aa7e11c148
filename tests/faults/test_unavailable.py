"""A database that is busy, full or read-only gives a 503, and the same request works later."""

from contextlib import closing, contextmanager

import pytest
from sqlalchemy import Engine, event

from cutcard.house import database
from cutcard.house.audit import audit
from cutcard.house.database import Database
from tests.support.client import accepted, main
from tests.support.databases import fail_after, is_postgresql
from tests.support.gambler import is_unavailable

FIVE_WINS = "Ts Td Th Tc Js 9d Ks Kd Kh Kc Qs 8c"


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
        with _on_each_connection("PRAGMA max_page_count = 1"):  # It stops at the present size.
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
    player.finish(casino.deal(player, FIVE_WINS, bets=bets))  # The next will need a new page.
    casino.shuffler.stack(FIVE_WINS)
    casino.house.database.close()
    with casino.unchanged(), trouble(casino.url):
        assert is_unavailable(player.start(bets=bets, key="k"))
        assert player.me()["balance"] == 100_500
    casino.house.database.close()
    assert accepted(player.start(bets=bets, key="k"))["balance"] == 100_000
    assert audit(casino.house.database, casino.shuffler).ok
