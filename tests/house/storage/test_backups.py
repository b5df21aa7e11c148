"""Backing up and restoring, as docs/audit.md says to."""

import stat
import subprocess
from contextlib import closing

import pytest

from cutcard.house.audit import audit
from cutcard.house.office import sites
from tests.support.clients.player import Player
from tests.support.clients.site import Site
from tests.support.house.busy_house import open_round
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard
from tests.support.storage.databases import dump
from tests.support.storage.postgres import program, shared_cluster

on_sqlite = pytest.mark.databases("sqlite")


@on_sqlite
def test_a_backup_is_one_private_file_of_what_was_committed(fair_casino, tmp_path):
    fair_casino.guest().play()
    copy, committed = tmp_path / "copy.db", dump(fair_casino.url)
    with fair_casino.house.database.writing() as db:
        db.exec_driver_sql("UPDATE accounts SET balance_minor = 1")
        assert cutcard("backup", copy, "--database", fair_casino.url).status == 0
    assert list(tmp_path.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert dump(f"sqlite:///{copy}") == committed


def test_a_backup_that_cannot_be_made_leaves_nothing(casino, database_kind, tmp_path_factory):
    directory = tmp_path_factory.mktemp("backups")
    (earlier := directory / "earlier.db").write_text("the last good one")
    for file, words in ((earlier, "is there already"), (directory / "no/copy.db", "cannot write")):
        ran = cutcard("backup", file, "--database", casino.url)
        assert ran.status == 1
        assert (words if database_kind == "sqlite" else "pg_dump") in ran.err
    assert [path.read_text() for path in directory.iterdir()] == ["the last good one"]


@on_sqlite
def test_a_restored_house_deals_from_no_seed_shown_since_its_backup(fair_casino, tmp_path):
    player, url = fair_casino.guest(), f"sqlite:///{tmp_path / 'house.db'}"
    player.play()
    left_open = open_round(player, "quantum")
    cutcard("backup", tmp_path / "house.db", "--database", fair_casino.url)
    secret = "SELECT server_seed FROM shoes UNION SELECT next_server_seed FROM players"
    at_risk = set(fair_casino.query(secret))

    ran = cutcard("reseed", "--database", url, "--yes")
    assert ran.out == "Voided 1 open round, retired 2 shoes and drew new seeds for 1 player\n"
    with closing(Casino(tmp_path)) as restored:
        again = Player(restored.http, player.token)
        assert again.fetch(left_open)["voided"]
        assert again.me()["balance"] == left_open["balance"] + left_open["staked"]
        for game in ("classic", "quantum"):
            seed = (
                "SELECT server_seed FROM shoes JOIN rounds r ON shoes.id = shoe_id WHERE r.id = ?"
            )
            assert at_risk.isdisjoint(restored.query(seed, again.play(game)["id"]))
        assert audit(restored.house.database).ok


@pytest.mark.databases("postgresql")
def test_postgresql_comes_back_whole_from_pg_dump(fair_casino, tmp_path):
    player, file = fair_casino.guest(), tmp_path / "house.dump"
    open_round(player)
    dumping = ["--format=custom", f"--file={file}", fair_casino.url]
    subprocess.run([program("pg_dump"), *dumping], check=True)
    with shared_cluster().database(empty=True) as url:
        restoring = ["--single-transaction", "--no-owner", f"--dbname={url}", file]
        subprocess.run([program("pg_restore"), *restoring], check=True)
        assert dump(url) == dump(fair_casino.url)
        assert "Voided 1 open round" in cutcard("reseed", "--database", url, "--yes").out
        assert cutcard("audit", "--database", url).status == 0


def test_no_site_goes_on_after_a_restore_until_it_has_a_new_key(casino):
    site = Site(casino)
    site.transfer(500)
    player = site.seat()
    assert "Revoked the key of 1 site" in cutcard("reseed", "--database", casino.url, "--yes").out
    assert (site.try_transfer(-500).status_code, player.get("me").status_code) == (401, 401)
    site.key = site.change(sites.rotate_key, site.id).key
    assert [entry["amount"] for entry in site.feed()] == [500]
