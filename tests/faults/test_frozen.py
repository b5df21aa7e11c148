"""A database that neither answers nor hangs up holds up no worker for good."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import func, select

from cutcard.house.audit import audit
from cutcard.house.storage.backends import postgresql
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.web.server import shutdown
from tests.support.house.casino import Casino
from tests.support.house.commits import submit

PATIENCE_S = 30


@pytest.fixture
def freeze():
    """Stops the PostgreSQL process that serves a connection, until the block ends."""

    class Freezer(ExitStack):
        def __call__(self, pid):
            os.kill(pid, signal.SIGSTOP)
            self.callback(os.kill, pid, signal.SIGCONT)

    return Freezer()


def server_process(db):
    return db.connection.dbapi_connection.info.backend_pid


@pytest.mark.databases("postgresql")
def test_a_frozen_connection_fails_its_batch_and_the_next_goes_on(casino, freeze, monkeypatch):
    stuck, other = casino.guest(), casino.guest()
    with freeze:
        with monkeypatch.context() as hurry:
            hurry.setattr(postgresql, "_FROZEN_AFTER_S", 0.2)
            lost = submit(casino, stuck, lambda db: freeze(server_process(db)) or b"lost")
            assert isinstance(lost.exception(PATIENCE_S), DatabaseUnavailable)
        assert submit(casino, other, lambda _: b"next").result(PATIENCE_S) == b"next"
    assert audit(casino.house.database).ok


@pytest.mark.databases("postgresql")
def test_a_reader_leaves_a_frozen_connection_but_waits_for_a_long_query(
    casino, freeze, monkeypatch
):
    database = casino.house.database

    def read_slowly():
        with database.reading() as db:
            db.execute(select(func.pg_sleep(0.7)))
            return server_process(db)

    with database.reading() as db:
        frozen = server_process(db)
    monkeypatch.setattr(postgresql, "_FROZEN_AFTER_S", 0.5)
    with ThreadPoolExecutor() as pool, freeze:
        freeze(frozen)
        assert pool.submit(read_slowly).result(PATIENCE_S) != frozen


def test_a_stop_does_not_wait_for_ever_for_a_writer(tmp_path, monkeypatch):
    started, exited = threading.Event(), threading.Event()
    monkeypatch.setattr(shutdown, "_LONGEST_CLOSING_S", 0.05)
    monkeypatch.setattr(shutdown.os, "_exit", lambda _: exited.set())

    def hang(_):
        started.set()
        return b"%d" % exited.wait(PATIENCE_S)

    with closing(Casino(tmp_path)) as casino:
        submit(casino, casino.guest(), hang)
        assert started.wait(PATIENCE_S)
    assert exited.is_set()
