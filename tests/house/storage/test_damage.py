"""An index that disagrees with its table is caught, though every page of it is well formed."""

from contextlib import closing

import pytest

from cutcard.house.storage.backends.postgresql_indexes import faults_in_indexes
from tests.support.clients.player import accepted
from tests.support.house.busy_house import fill
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard
from tests.support.storage.databases import query
from tests.support.storage.postgres import TABLES

on_postgresql = pytest.mark.databases("postgresql")

PAGE_BYTES = 4096
ITS_INDEXES = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = ?"
OURS = "WHERE collname = 'ours'"
KEYS_INDEXES = "WHERE indrelid = 'receipts'::regclass"


def test_audit_backup_and_start_up_refuse_index_pages_that_went_back_in_time(tmp_path):
    with closing(Casino(tmp_path)) as casino:
        player, path, url = casino.guest(), casino.path, casino.url
        casino.close()
        earlier = path.read_bytes()
        casino.restart()
        accepted(player.deposit(5, key="once"))
    pages = query(path, ITS_INDEXES, "transfers")
    with path.open("r+b") as file:
        for (page,) in pages:
            file.seek(start := (page - 1) * PAGE_BYTES)
            file.write(earlier[start : start + PAGE_BYTES])
    assert query(path, "PRAGMA quick_check") == [("ok",)]

    for command in (["audit"], ["backup", tmp_path / "copy.db"], ["serve", "--port", 0]):
        ran = cutcard(*command, "--database", url)
        assert (ran.status, ran.out) == (1, "")
        assert "it is damaged (row 2 missing from index" in ran.err
    assert not list(tmp_path.glob("*copy*"))


@on_postgresql
def test_the_audit_refuses_an_index_that_missed_a_row_in_postgresql(fair_casino):
    player = fair_casino.guest()
    fair_casino.query(f"UPDATE pg_index SET indisready = false {KEYS_INDEXES}")
    accepted(player.deposit(5, key="once"))
    fair_casino.query(f"UPDATE pg_index SET indisready = true {KEYS_INDEXES}")
    ran = cutcard("audit", "--database", fair_casino.url)
    assert ran.status == 1
    assert "does not lead to the rows of receipts" in ran.err


@on_postgresql
@pytest.mark.parametrize(
    ("words", "change"),
    [
        # As when an upgrade of the system changes how text sorts.
        ("aB", "pg_collation SET collprovider = 'c', collcollate = 'C', collctype = 'C' " + OURS),
        ("aa", "pg_index SET indisunique = true WHERE indexrelid = 'by_word'::regclass"),
    ],
    ids=["out of order", "repeated"],
)
def test_a_key_out_of_order_or_repeated_is_caught_in_postgresql(casino, words, change):
    casino.query("CREATE COLLATION ours (provider = icu, locale = 'und')")
    casino.query(
        "CREATE TABLE words (word text COLLATE ours); CREATE INDEX by_word ON words (word)"
    )
    casino.query("INSERT INTO words VALUES (?), (?), (NULL), (NULL)", *words)
    assert casino.house.database.damage() is None
    casino.query(f"UPDATE {change}")
    casino.house.database.close()
    assert casino.house.database.damage() == "index by_word has a key out of order or repeated"


@on_postgresql
def test_postgresql_really_reads_every_index(fair_casino):
    fill(fair_casino)
    # While two indexes that begin alike are the same size, the planner may read either for both.
    fair_casino.query(
        "INSERT INTO rounds SELECT copy.* FROM rounds, generate_series(1, 300) AS n, "
        "jsonb_populate_record(rounds, jsonb_build_object("
        "'id', md5(id || n), 'rounds_before', rounds_before + 1000 * n)) AS copy "
        "WHERE rounds.finished_at IS NOT NULL"
    )
    # Pages split by chance, and can leave the two the same size. A rebuilt index is packed.
    for (table,) in fair_casino.query(TABLES):
        fair_casino.query(f"REINDEX TABLE {table}")
    unread = (
        "SELECT indexrelname FROM pg_stat_user_indexes "
        "WHERE schemaname = 'public' AND pg_stat_get_xact_numscans(indexrelid) = 0"
    )
    for step in ("SELECT", "ANALYZE"):  # The planner chooses with statistics, and without.
        fair_casino.query(step)
        fair_casino.house.database.close()
        with fair_casino.house.database.reading() as db:
            assert db.exec_driver_sql(unread).all()
            assert list(faults_in_indexes(db)) == []
            assert db.exec_driver_sql(unread).all() == []
