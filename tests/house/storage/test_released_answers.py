"""A release kept each answer whole. After the upgrade it is rebuilt, and must be the same."""

import json
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, func, select

from cutcard.house.storage import database
from tests.support.clients.gambler import audited
from tests.support.clients.operator import API
from tests.support.clients.player import Player, accepted, refused
from tests.support.house.casino import Casino
from tests.support.rounds.rule_data import DATA
from tests.support.storage.postgres import shared_cluster

RELEASE = DATA / "releases/retries/0006.sql"
SENT = json.loads(RELEASE.with_suffix(".json").read_text())


@pytest.fixture
def upgraded(database_kind, tmp_path):
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(RELEASE.read_text(encoding="utf-8"))
    if database_kind == "sqlite":
        with closing(Casino(tmp_path)) as casino:
            yield casino
        return
    with shared_cluster().database(empty=True) as url:
        lay_out_in_postgresql(tmp_path / "house.db", url)
        with closing(Casino(tmp_path, url=url)) as casino:
            yield casino


def lay_out_in_postgresql(path, url):
    source, old, new = create_engine(f"sqlite:///{path}"), MetaData(), MetaData()
    with (
        closing(database.Database(url)) as target,
        target.writing() as db,
        source.connect() as file,
    ):
        config, _ = database._alembic()
        config.attributes["connection"] = db
        command.upgrade(config, "0006")
        old.reflect(file)
        new.reflect(db)
        db.exec_driver_sql("DELETE FROM currencies")
        for table in new.sorted_tables:
            rows = file.execute(select(old.tables[table.name])).mappings().all()
            if rows and table.name != "alembic_version":
                db.execute(table.insert(), rows)
                if (key := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, key.name)
                    db.execute(select(func.setval(sequence, func.max(key))))
    source.dispose()


def test_each_request_gets_its_first_answer_and_moves_nothing(upgraded):
    operator = accepted(upgraded.http.post(f"{API}/sessions", json=SENT["operator"]))["token"]
    with upgraded.unchanged():
        for sent in SENT["requests"]:
            token = operator if sent["operator"] else SENT["token"]
            headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": sent["key"]}
            again = upgraded.http.post(sent["path"], json=sent["body"], headers=headers)
            if sent["answer"] is None:  # The release was told to drop it.
                refused(again, 409, "answer-expired")
            else:
                assert accepted(again) == sent["answer"]
        refused(Player(upgraded.http, SENT["token"]).deposit(1, key="key 0"), 422, "key-reused")


def test_a_shoe_outside_fun_sees_its_open_round_out_and_then_loses_its_cut_card(upgraded):
    player = Player(upgraded.http, SENT["token"])
    [id] = accepted(player.get("me?currency=EUR"))["open_rounds"]
    old = player.finish(player.fetch({"id": id}))["shoe"]
    assert min(old["rounds_before"], old["cut_card"]) > 0
    new = player.play(currency="EUR")["shoe"]
    assert (new["rounds_before"], new["cut_card"]) == (0, 0)
    assert player.play()["shoe"]["cut_card"] == old["cut_card"]
    assert accepted(player.get(f"rounds/{id}/proof"))["commitment"] == old["commitment"]
    assert audited(upgraded.url)["ok"]
