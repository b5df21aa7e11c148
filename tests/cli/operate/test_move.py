"""`cutcard move`, from real SQLite files to a real PostgreSQL."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from cutcard.house.storage import copying
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import metadata
from tests.support.clients.gambler import audited
from tests.support.clients.operator import API
from tests.support.clients.player import Player, accepted
from tests.support.house.busy_house import add_sites, fill
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard
from tests.support.processes.server import serving
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import dump, fail_after, query
from tests.support.storage.postgres import shared_cluster


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(copying, "BATCH_ROWS", 7)


@pytest.fixture
def target():
    with shared_cluster().database(empty=True) as url:
        yield url


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    with closing(Casino(tmp_path_factory.mktemp("busy"))) as casino:
        busy = fill(casino)
        add_sites(casino, busy.admin)
        busy.deposit = accepted(busy.player.deposit(700, key="once"))
        casino.guest().play()
    casino.house.database.close()
    busy.file = casino.path.read_bytes()
    return busy


@pytest.fixture
def source(busy, tmp_path):
    (tmp_path / "house.db").write_bytes(busy.file)
    return tmp_path / "house.db"


def move(source, target, *more):
    return cutcard("move", "--database", f"sqlite:///{source}", "--to", target, *more)


def rows_of(url):
    with closing(Database(url)) as database, database.reading() as db:
        return {
            table.name: sorted(map(repr, db.execute(select(table))))
            for table in metadata.sorted_tables
        }


def assert_nothing_moved(source, target):
    assert {name for name, rows in rows_of(target).items() if rows} == {"currencies"}
    assert [path.name for path in source.parent.glob("house.db*")] == ["house.db"]


def test_a_busy_house_arrives_whole_and_plays_on(busy, source, target, tmp_path):
    ran = move(source, f"{target}&password=hush-hush", "--json")
    assert ran.status == 0, ran.err
    assert "Copying transfers: " in ran.err
    assert "hush" not in ran.out + ran.err + (tmp_path / "house.db.moved").read_text()
    assert source.read_bytes() == busy.file
    before, [answer] = rows_of(f"sqlite:///{source}"), ran.rows
    assert rows_of(target) == before
    assert answer["rows"] == {name: len(rows) for name, rows in before.items()}
    assert answer["audit"] == audited(f"sqlite:///{source}")

    with closing(Casino(tmp_path, url=target)) as casino:
        player = Player(casino.http, busy.player.token)
        balance = player.me()["balance"]
        assert accepted(player.deposit(700, key="once")) == busy.deposit
        assert player.me()["balance"] == balance
        assert player.fetch(busy.open)["events"] == busy.open["events"]
        assert player.finish(player.fetch(busy.open))["finished"]
        newcomer = casino.guest()  # Each of these takes numbers from sequences.
        newcomer.play()
        busy.admin.casino = casino
        busy.admin.grant(newcomer.id)
    assert audited(target)["ok"]


@pytest.mark.parametrize(
    "release", sorted((DATA / "releases").glob("*.sql")), ids=lambda path: path.stem
)
def test_an_older_releases_house_moves_and_is_itself_left_as_it_was(release, target, tmp_path):
    source, expected = tmp_path / "old.db", json.loads(release.with_suffix(".json").read_text())
    with closing(sqlite3.connect(source)) as db:
        db.executescript(release.read_text("utf-8"))
    before = source.read_bytes()
    ran = move(source, target)
    assert "Everything reconciles" in ran.out, ran
    assert source.read_bytes() == before

    with closing(Casino(tmp_path, url=target)) as casino:
        player = Player(casino.http, expected["token"])
        for id, ending in expected["open"].items():
            round = player.finish(player.fetch({"id": id}))
            assert (round["dealer"]["cards"], round["net"]) == (ending["dealer"], ending["net"])
        accepted(player.deposit(5000, key="deposit-1"))  # A repeat, which must not count again.
        assert player.me()["balance"] == expected["balance_at_the_end"]
        if "operator" in expected:
            accepted(casino.http.post(f"{API}/sessions", json=expected["operator"]))
            accepted(casino.http.post("/api/v1/sessions", json=expected["account"]))


def test_a_house_that_has_moved_cannot_deal_or_move_again_until_its_note_goes(source, target):
    url = f"sqlite:///{source}"
    assert move(source, target).status == 0
    arrived = dump(target)
    for again in (move(source, target), cutcard("serve", "--port", 0, "--database", url)):
        assert again.status == 1
        assert f"has moved; use --database '{target}'" in again.err
    source.with_name("house.db.moved").unlink()
    assert "already holds a house" in move(source, target).err
    assert dump(target) == arrived
    assert cutcard("reseed", "--yes", "--database", url).status == 0


def test_a_running_server_prevents_it_and_a_killed_one_loses_nothing(source, target, tmp_path):
    with serving(tmp_path, "--database", f"sqlite:///{source}") as server:
        with server.connect() as http:
            player = Player(http)
            assert "is in use" in move(source, target).err
            assert dump(target) == []
            round = player.play()
        server.kill()
    assert move(source, target).status == 0
    assert query(target, "SELECT count(*) FROM rounds WHERE id = ?", round["id"]) == [(1,)]


def test_no_other_program_gets_in_while_it_copies(source, target, monkeypatch):
    def intrude(*_):
        with closing(sqlite3.connect(source, timeout=0)) as db:
            db.execute("SELECT * FROM players")

    monkeypatch.setattr(copying, "_copy_batch", intrude)
    assert "in use" in move(source, target).err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("name = 'a' || char(0) || 'b'", "its name has a NUL character"),
        ("name = x'00ff'", "its name is not text"),
        ("name = CAST(x'ff' AS TEXT)", "Could not decode to UTF-8"),
        ("reminder_minutes = 1.5", "its reminder_minutes is not integer"),
        ("reminder_minutes = 1 << 40", "integer out of range"),
        ("blocked_at = 'Monday'", "Invalid isoformat string"),
    ],
)
def test_a_value_that_cannot_be_kept_is_named(source, target, change, cause):
    query(source, f"UPDATE players SET {change} WHERE id = 2")
    ran = move(source, target)
    assert ran.status == 1
    assert f"cannot copy the row of players where id = 2: {cause}" in ran.err
    assert_nothing_moved(source, target)


def test_a_row_whose_player_is_gone_is_named_and_the_move_works_once_it_is_mended(source, target):
    query(source, "INSERT INTO tokens VALUES (x'abcd', 999, '2026-01-01 00:00:00.000000')")
    assert "the row of tokens where sha256 = x'abcd': insert or" in move(source, target).err
    assert_nothing_moved(source, target)
    query(source, "DELETE FROM tokens WHERE sha256 = x'abcd'")
    assert move(source, target).status == 0


def test_ctrl_c_or_a_full_disk_halfway_moves_nothing(source, target, monkeypatch):
    copy = copying._copy_batch

    def interrupted(old, new, table, keys):
        if table.name == "transfers":
            raise KeyboardInterrupt
        copy(old, new, table, keys)

    with monkeypatch.context() as patched:
        patched.setattr(copying, "_copy_batch", interrupted)
        ran = move(source, target)
    assert ran.status == 130
    assert "The same command starts again" in ran.err
    assert_nothing_moved(source, target)
    with fail_after(target, "INSERT ON transfers"):
        assert "disk_full" in move(source, target).err
    assert_nothing_moved(source, target)
    assert move(source, target).status == 0


def test_a_move_whose_commit_fails_can_be_run_again_to_that_database_alone(source, target):
    with closing(Database(target)) as database, shared_cluster().database(empty=True) as other:
        database.migrate()
        query(
            target,
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END'",
        )
        query(
            target,
            "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON tokens INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION full_disk()",
        )
        assert "disk_full" in move(source, target).err
        assert "has moved" in move(source, other).err
    query(target, "DROP TRIGGER at_commit ON tokens")
    assert move(source, target).status == 0
    assert rows_of(target)["transfers"]


def test_rows_that_do_not_arrive_undo_it(source, target):
    with closing(Database(target)) as database:
        database.migrate()
    query(target, "CREATE RULE lose AS ON INSERT TO tokens DO INSTEAD NOTHING")
    assert "but 0 arrived" in move(source, target).err
    assert_nothing_moved(source, target)


def test_it_fails_if_the_audit_objects(source, target):
    query(source, "UPDATE accounts SET balance_minor = balance_minor + 1")
    ran = move(source, target)
    assert ran.status == 1
    assert "The audit FAILED" in ran.out


def test_what_cannot_be_a_source_or_a_target_is_refused_untouched(busy, source, target, tmp_path):
    url, nowhere = f"sqlite:///{source}", tmp_path / "nowhere.db"
    for one, other in ((target, url), (url, f"sqlite:///{nowhere}"), (target, target)):
        assert "from SQLite to PostgreSQL" in cutcard("move", "--database", one, "--to", other).err
    assert "there is no database" in move(nowhere, target).err
    query(target, "CREATE TABLE recipes (name text)")
    assert "some other program's database" in move(source, target).err
    assert dump(target) == []
    assert not nowhere.exists()
    assert source.read_bytes() == busy.file
