"""No commit can meet a checkpoint, which rules out SQLite's WAL-reset race on every version."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from cutcard.house.storage.backends import sqlite
from cutcard.house.storage.database import Database
from tests.support.processes.command import cutcard
from tests.support.storage.databases import lay_out_house, query

LONGEST = 256 * 1024
ROW_BYTES = 20_000


@pytest.fixture
def path(tmp_path):
    path = lay_out_house(tmp_path / "house.db")
    query(path, "CREATE TABLE filler (bytes)")
    return path


@pytest.fixture
def open_database():
    with ExitStack() as stack:
        yield lambda path: stack.enter_context(closing(Database(f"sqlite:///{path}")))


@pytest.fixture
def short_log(monkeypatch):
    monkeypatch.setattr(sqlite, "_LONGEST_LOG_BYTES", LONGEST)


def write(database, size=ROW_BYTES):
    with database.writing() as db:
        db.exec_driver_sql(f"INSERT INTO filler VALUES (zeroblob({size}))")


def log_bytes(path):
    return Path(f"{path}-wal").stat().st_size


def could_commit(path):
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        return True


def test_no_commit_close_or_command_checkpoints_by_itself(path, open_database):
    """Only a checkpoint writes to the main file."""
    server, before = open_database(path), path.stat()
    write(server, sqlite._LONGEST_LOG_BYTES - 2**20)
    url = f"sqlite:///{path}"
    for command in (["backup", path.with_name("copy.db")], ["audit"], ["reseed", "--yes"]):
        assert cutcard(*command, "--database", url).status == 0
    worker = open_database(path)
    write(worker, 2 * 2**20)
    worker.close()
    assert log_bytes(path) > sqlite._LONGEST_LOG_BYTES
    assert (path.stat().st_size, path.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    write(server)
    assert path.stat().st_size > sqlite._LONGEST_LOG_BYTES >= log_bytes(path)


@pytest.mark.usefixtures("short_log")
def test_the_write_lock_is_held_from_before_each_checkpoint_until_after_it(path, open_database):
    chances = []

    def watch(_connection, _cursor, statement, *_):
        if "checkpoint" in statement:
            chances.append(could_commit(path))

    database = open_database(path)
    with ExitStack() as undo:
        for moment in ("before_cursor_execute", "after_cursor_execute"):
            event.listen(Engine, moment, watch)
            undo.callback(event.remove, Engine, moment, watch)
        for _ in range(50):
            write(database)
    assert len(chances) >= 6
    assert not any(chances)


@pytest.mark.usefixtures("short_log")
def test_the_log_stays_short_under_several_workers_and_through_a_link(path, open_database):
    (link := path.with_name("link.db")).symlink_to(path)

    def work(database):
        return [write(database) or log_bytes(path) for _ in range(100)]

    with ThreadPoolExecutor(3) as pool:
        sizes = pool.map(work, [open_database(link) for _ in range(3)])
        assert max(map(max, sizes)) < 3 * LONGEST < 300 * ROW_BYTES / 5
    assert query(path, "SELECT count(*) FROM filler") == [(300,)]
    assert query(path, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.usefixtures("short_log")
def test_a_long_reader_holds_up_no_writer_and_the_log_shrinks_after_it(path, open_database):
    database = open_database(path)
    with database.reading() as db:
        db.exec_driver_sql("SELECT * FROM filler").all()
        for _ in range(50):
            write(database)
        assert log_bytes(path) > 3 * LONGEST
    write(database)
    assert log_bytes(path) <= LONGEST


def test_a_commit_waits_for_the_disk_itself(path, open_database):
    with open_database(path).writing() as db:
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_sqlite_below_3_35_is_refused_by_name_and_no_other(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert cutcard("audit", "--database", f"sqlite:///{path}").status == 0
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    new = path.with_name("new.db")
    ran = cutcard("serve", "--port", 0, "--database", f"sqlite:///{new}")
    assert (ran.status, new.exists()) == (1, False)
    assert "has SQLite 3.34.1, and cutcard needs 3.35 or later" in ran.err
