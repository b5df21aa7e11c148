"""What is PostgreSQL's own: opening it, its locks, and where its SQL differs from SQLite's."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import create_engine, func, literal, select, text

from cutcard.house.storage import database
from cutcard.house.storage.backends.sharing import hold_table
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.house.storage.schema import metadata
from cutcard.house.storage.searching import holds
from cutcard.rules.errors import CutcardError
from tests.support.clients.player import accepted, refused
from tests.support.clients.table import Table
from tests.support.processes.command import cutcard
from tests.support.storage.databases import BROKEN_RULE, dump, query
from tests.support.storage.postgres import shared_cluster

pytestmark = pytest.mark.databases("postgresql")


@pytest.fixture
def empty():
    with shared_cluster().database(empty=True) as url:
        yield url


def migrate(url):
    with closing(Database(url)) as books:
        books.migrate()


def definitions(url):
    return query(
        url,
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename !~ 'alembic' "
        "UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint "
        "WHERE contype = 'c' ORDER BY 1",
    )


def test_checks_and_partial_indexes_match_the_schema(database_url, empty):
    engine = create_engine(empty.replace("postgresql", "postgresql+psycopg", 1))
    metadata.create_all(engine)
    engine.dispose()
    assert definitions(database_url) == definitions(empty)
    assert re.search("WHERE.*CHECK", str(definitions(empty)))


@pytest.mark.databases("sqlite", "postgresql")
def test_of_servers_that_start_together_one_migrates_and_the_rest_wait(
    database_kind, tmp_path, request, monkeypatch
):
    new_file = f"sqlite:///{tmp_path / 'house.db'}"
    url = new_file if database_kind == "sqlite" else request.getfixturevalue("empty")
    upgrade, upgrades, waiting = database.command.upgrade, [], threading.Event()

    def slow_upgrade(config, revision):
        if database_kind == "sqlite":  # Only the others are impatient: a commit waits for readers.
            config.attributes["connection"].exec_driver_sql("PRAGMA busy_timeout = 10000")
        upgrades.append(waiting.wait(60))
        upgrade(config, revision)

    monkeypatch.setattr(database, "_BUSY_TIMEOUT_S", 0)
    monkeypatch.setattr(database._log, "warning", lambda *_: waiting.set())
    monkeypatch.setattr(database.command, "upgrade", slow_upgrade)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(migrate, [url] * 3))
    assert upgrades == [True]


def test_a_newer_database_and_another_programs_are_refused_untouched(database_url, empty):
    query(database_url, "UPDATE alembic_version SET version_num = '9999'")
    query(empty, "CREATE TABLE players AS SELECT 'Ada' AS name")
    for url, complaint in ((database_url, "newer cutcard"), (empty, "other program's")):
        before = dump(url)
        with pytest.raises(CutcardError, match=complaint):
            migrate(url)
        assert dump(url) == before


def test_a_database_that_cannot_hold_every_name_is_refused():
    cluster = shared_cluster()
    cluster.administer("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'")
    with pytest.raises(CutcardError, match="its encoding is LATIN1"):
        migrate(cluster.url("latin"))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://cutcard:hunter2@/missing?host={}", '"missing" does not exist'),
        ("postgres://cutcard@/missing?password=hunter2&host={}", '"missing" does not exist'),
        ("postgresql://cutcard:hunter2@/house?host={}/absent", "No such file"),
        ("postgresql://cutcard:hunter2@/house?host={}&colour=red", '"colour"'),
        ("postgresql://cutcard:hunter2@/house?host={}&port=five", "host or port"),
        ("postgresql://cutcard:hunter2@/?host={}", "must name a database"),
        ("postgresql://cutcard:a@hunter2@/house?host={}", "write it as %40"),
        ("postgresql://cutcard:hunter2/house", "not a database URL"),
        ("dbname=house password=hunter2", "not a database URL"),
    ],
)
def test_a_failure_to_open_is_one_line_without_the_password(url, words):
    ran = cutcard("operator", "list", "--database", url.format(shared_cluster().directory))
    assert re.fullmatch(r"cutcard: .+\n", ran.err)
    assert words in ran.err
    assert "hunter2" not in ran.out + ran.err


def test_a_player_waits_only_for_their_own_row_and_the_office_for_everyone(casino, monkeypatch):
    slow, other = casino.guest(), casino.guest()
    monkeypatch.setattr(database, "_BUSY_TIMEOUT_S", 0)
    casino.restart()
    books = casino.house.database
    with books.writing(slow.id):
        refused(slow.deposit(1), 503, "unavailable")
        refused(slow.send("PUT", "loss-limit", amount=1), 503, "unavailable")
        other.finish(casino.deal(other, "Ts 9d Kh 8c"))
        accepted(other.send("PUT", "loss-limit", amount=1))
        casino.guest()
        with pytest.raises(DatabaseUnavailable, match="lock timeout"), books.writing():
            pass


def test_a_reader_sees_one_moment_and_commits_wait_for_the_disk(casino, player):
    [(name,)] = casino.query("SELECT current_database()")
    casino.query(f"ALTER DATABASE {name} SET synchronous_commit = off")
    casino.restart()
    transfers = text("SELECT count(*) FROM transfers")
    with casino.house.database.reading() as db:
        before = db.scalar(transfers)
        accepted(player.deposit(1))
        assert db.scalar(transfers) == before
        assert db.scalar(text("SHOW synchronous_commit")) == "on"


def test_plans_kept_for_a_shared_table_suit_a_house_that_will_grow(casino, player):
    Table.opened(player, "classic")
    [(table_id,)] = casino.query("SELECT table_id FROM shared_tables")
    casino.query("ANALYZE")
    by_key = "EXPLAIN SELECT * FROM shoes WHERE id = 1"
    with casino.house.database.writing_for(set()) as (db, _):
        db.execute(text("SET LOCAL jit = on"))  # As by default.
        hold_table(db, table_id, then=())
        assert "Index Scan" in db.scalar(text(by_key))
        assert "JIT:" not in db.scalars(text("EXPLAIN SELECT beat_ms + 1 FROM house_clock")).all()
    with casino.house.database.reading() as db:
        assert "Seq Scan" in db.scalar(text(by_key))


def test_nothing_append_only_can_be_changed_or_emptied(database_url):
    for table in ("transfers", "rule_versions", "audit_log"):
        with pytest.raises(BROKEN_RULE, match=f"{table} is append-only"):
            query(database_url, f"TRUNCATE {table} CASCADE")
    for change in ("UPDATE audit_log SET who = 'eve'", "DELETE FROM audit_log"):
        with pytest.raises(BROKEN_RULE, match="audit_log is append-only"):
            query(database_url, change)


@pytest.mark.databases("sqlite", "postgresql")
def test_sums_searches_and_nuls_are_alike_on_both(casino, player):
    with casino.house.database.reading() as db:
        total = db.scalar(select(func.sum(literal(2**62 + 1))))
        assert (type(total), total) == (int, 2**62 + 1)
        for stored, typed in (("Straße", "STRASSE"), ("ΟΔΥΣΣΕΎΣ", "οδυσσεύς"), ("ﬁÉ", "FIé")):
            assert db.scalar(select(holds(literal(stored), typed)))
        assert not db.scalar(select(holds(literal("Ada"), "%")))
    refused(player.get("rounds/a%00b"), 404, "no-such-round")
    assert player.start("clas\0sic").is_client_error
    assert player.start(client_seed="a\0b").is_client_error  # It could not be stored as it is.
