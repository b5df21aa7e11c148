"""What a worker reads ahead or remembers, to save time, changes no result."""

import json
from contextlib import closing

import pytest

from cutcard.engine.actions import Action
from cutcard.house.storage.backends import TableHeld
from cutcard.house.tables import dealing
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.shared import table_store
from tests.support.clients.player import Player, accepted
from tests.support.clients.table import Table
from tests.support.house.casino import LOW, Casino
from tests.support.house.commits import together
from tests.support.storage.databases import fail_after

BOTH_WIN = "Ts Th 7d Ks Kh Td"
BOTH_LOW = "2s 2h 9d 3s 3h Kc 2d 4c 5d"


def dealt(casino, players, shoe):
    table = Table.seating(players)
    casino.shuffler.stack(shoe)
    table.bet_all(players)
    return table


def key_of(casino, table):
    with casino.house.database.reading() as db:
        return table_store.id_of(db, table.id)


def test_a_reply_counts_what_another_players_action_has_paid_in_the_same_commit(casino, friends):
    ada, bo, _ = friends
    table, private = dealt(casino, [ada, bo], BOTH_WIN), casino.deal(ada, LOW)
    shared = accepted(table.act(ada, "stand"))
    _, reply = together(
        casino,
        bo,
        (bo, casino.house.play.act, Attempt(bo.id), shared["id"], 0, Action("stand")),
        (ada, casino.house.play.act, Attempt(ada.id), private["id"], 0, Action("hit")),
    )
    assert json.loads(reply)["balance"] == ada.me()["balance"] == shared["balance"] + 200


@pytest.mark.databases("postgresql")
@pytest.mark.parametrize("held", ["table_id", "player_id"])
def test_a_table_that_was_found_held_is_read_afresh_once_it_is_free(casino, friends, held):
    other_player, _, player = friends
    key, database = key_of(casino, Table.seating([player])), casino.house.database
    with database.writing(other_player.id) as db:
        with database.writing(**{held: key if held == "table_id" else player.id}) as other:
            other.exec_driver_sql("UPDATE table_players SET name = 'Ada'")
            with pytest.raises(TableHeld):
                table_store.hold(db, key)
        for read in (table_store.hold, table_store.load):
            assert read(db, key).seated[0].name == "Ada"


@pytest.mark.databases("postgresql")
def test_a_new_house_reads_no_wallets_but_those_at_the_table(casino, friends):
    for _ in range(100):
        casino.house.welcome_guest()
    key = key_of(casino, dealt(casino, friends[:2], BOTH_WIN))
    so_far = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s"
    with casino.house.database.writing(table_id=key) as db:
        before = db.exec_driver_sql(so_far, ("accounts",)).scalar()
        table_store.load(db, key)
        assert db.exec_driver_sql(so_far, ("accounts",)).scalar() - before < 100


@pytest.mark.databases("sqlite")
def test_a_worker_plays_on_from_what_it_remembers_unless_that_was_rolled_back(
    casino, friends, tmp_path, monkeypatch
):
    ada, bo, _ = friends
    table = dealt(casino, [ada, bo], BOTH_LOW)
    with closing(Casino(tmp_path, casino.shuffler, casino.url)) as second_worker:
        elsewhere = Player(second_worker.http, ada.token)
        accepted(table.act(elsewhere, "hit"))
        with monkeypatch.context() as patch:
            patch.delattr(dealing, "deal")
            assert accepted(table.act(ada, "hit"))["hands"][0]["cards"] == ["2s", "3s", "2d", "4c"]
        with fail_after(casino.url, "INSERT ON table_updates"):
            assert table.act(ada, "hit").status_code == 503
        accepted(table.act(elsewhere, "stand"))
    assert accepted(table.act(bo, "hit"))["hands"][1]["cards"] == ["2h", "3h", "5d"]
