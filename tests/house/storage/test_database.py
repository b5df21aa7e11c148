import re
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine

from cutcard.house.storage import database
from cutcard.house.storage.database import Database, default_url
from cutcard.house.storage.schema import metadata
from cutcard.rules.errors import CutcardError
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import dump, query


@pytest.fixture
def path(tmp_path):
    return tmp_path / "house.db"


def migrate(path):
    with closing(Database(f"sqlite:///{path}")) as books:
        books.migrate()


def assert_refused_and_untouched(path, complaint):
    before = path.read_bytes()
    with pytest.raises(CutcardError, match=complaint) as error:
        migrate(path)
    assert str(path) in str(error.value)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def definitions(path):
    """Each table's and index's SQL as a set of clauses, since their order means nothing."""
    rows = query(
        path,
        "SELECT name, sql FROM sqlite_master "
        "WHERE type <> 'trigger' AND sql NOT NULL AND name <> 'alembic_version'",
    )
    between = r"\n|,(?![^()\n]*\))"  # SQLite puts an added column on the line of the last one.
    return {
        name: {clause.strip() for clause in re.split(between, sql.replace('"', ""))}
        for name, sql in rows
    }


def test_alembic_finds_no_difference_from_the_schema(casino):
    with casino.house.database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_checks_and_partial_indexes_match_the_schema_too(path, tmp_path):
    migrate(path)
    engine = create_engine(f"sqlite:///{tmp_path / 'model.db'}")
    metadata.create_all(engine)
    engine.dispose()
    assert definitions(path) == definitions(tmp_path / "model.db")
    assert {"CHECK", "WHERE"} <= set(re.findall(r"\w+", str(definitions(path))))


def test_closing_lets_a_transaction_finish_and_then_closes_its_connection(database_url):
    books = Database(database_url)
    with books.writing() as db:
        driver, closed = db.connection.dbapi_connection, db.dialect.loaded_dbapi.Error
        books.close()
        db.exec_driver_sql("CREATE TABLE marks AS SELECT 7 AS mark")
    with pytest.raises(closed, match="closed"):
        driver.execute("SELECT 1")
    assert query(database_url, "SELECT mark FROM marks") == [(7,)]


def test_a_restart_changes_nothing(casino, player):
    with casino.unchanged():
        casino.restart()


def test_a_new_database_is_private_and_in_wal_mode(tmp_path):
    path = tmp_path / "new" / "directory" / "house.db"
    migrate(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


def test_a_migration_that_fails_leaves_no_tables(path, monkeypatch):
    upgrade = database.command.upgrade

    def upgrade_and_crash(*arguments):
        upgrade(*arguments)
        raise RuntimeError("crash")

    monkeypatch.setattr(database.command, "upgrade", upgrade_and_crash)
    with pytest.raises(RuntimeError, match="crash"):
        migrate(path)
    assert dump(path) == ["BEGIN TRANSACTION;", "COMMIT;"]


def test_a_newer_database_is_refused(path):
    migrate(path)
    query(path, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_and_untouched(path, "newer cutcard")


@pytest.mark.parametrize("revisions", [[], ["0001"], ["3fa8c1"], ["3fa8c1", "b72e90"]], ids=str)
def test_another_programs_database_is_refused_even_if_it_uses_alembic(path, revisions):
    query(path, "CREATE TABLE players (name)")
    for revision in revisions:
        query(path, "CREATE TABLE IF NOT EXISTS alembic_version (version_num)")
        query(path, "INSERT INTO alembic_version VALUES (?)", revision)
    assert_refused_and_untouched(path, "some other program's database")


def test_a_file_that_is_no_database_is_refused(path):
    path.write_text("My shopping list\n" * 100)
    assert_refused_and_untouched(path, "not a database")


def test_a_truncated_database_is_refused(path):
    migrate(path)
    path.write_bytes(path.read_bytes()[:10_000])
    assert_refused_and_untouched(path, "malformed")


def test_a_large_file_is_read_through_only_on_request(path, monkeypatch):
    migrate(path)
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'transfers'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    monkeypatch.setattr(database, "_SMALL_FILE_BYTES", path.stat().st_size - 1)
    with closing(Database(f"sqlite:///{path}")) as books:
        books.check_intact()
        with pytest.raises(CutcardError, match=r"damaged|malformed"):
            books.check_intact(thorough=True)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "house.db",
        "sqlite://",
        "sqlite:///:memory:",
        "sqlite://house.db",
        "sqlite:///house.db?mode=ro",
        "sqlite:///house%00.db",
        "sqlite:///~no-such-user-here/house.db",
        "mysql://user:secret@127.0.0.1/house",
    ],
)
def test_a_bad_url_is_answered_with_a_good_one(url):
    with pytest.raises(CutcardError, match=r"such as sqlite:///house\.db") as error:
        Database(url)
    assert "secret" not in str(error.value)


def test_the_default_survives_an_awkward_data_directory(tmp_path, monkeypatch):
    home = tmp_path / "50%41 é?#@"
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    assert Database(default_url()).path == home / "cutcard" / "cutcard.db"


@pytest.mark.databases("sqlite")
def test_a_locked_database_is_a_503_that_can_be_retried(casino, player, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_TIMEOUT_S", 0)
    casino.restart()
    with closing(sqlite3.connect(casino.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        response = player.deposit(5, key="k")
        assert player.me()["balance"] == 100_000
    refused(response, 503, "unavailable")
    assert response.headers["retry-after"] == "1"
    assert accepted(player.deposit(5, key="k"))["balance"] == 100_005


@pytest.mark.databases("sqlite")
def test_a_database_damaged_while_serving_is_a_503(casino, player):
    casino.house.database.close()
    casino.path.write_bytes(b"damaged" * 1000)
    refused(casino.http.get("/healthz"), 503, "unavailable")
    refused(player.deposit(5), 503, "unavailable")
