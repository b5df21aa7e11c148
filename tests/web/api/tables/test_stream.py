"""Server-sent events, over a real socket."""

import json
from contextlib import closing
from itertools import islice

import pytest

from cutcard.house.tables.shared import updates
from cutcard.house.tables.shared.timekeeper import Timekeeper
from tests.support.browser.live_casino import LiveCasino
from tests.support.clients.operator import Operator
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.clients.table import Table, events_of
from tests.support.storage.databases import query


@pytest.fixture
def live(tmp_path, database_url, monkeypatch):
    # These tests count a table's events, and a stall of the machine would add one.
    monkeypatch.setattr(Timekeeper, "tick", lambda _: False)
    with closing(LiveCasino(tmp_path, database_url)) as casino:
        casino.open()
        yield casino


def test_a_watcher_sees_each_change_and_a_dropped_line_misses_none(live):
    ada, bo = Player(live.http), Player(live.http)
    table = Table.opened(ada)
    with table.stream(live.http) as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        events = events_of(stream)
        heard = [next(events)]
        accepted(table.sit(ada, 1))
        accepted(table.sit(bo, 2))
        live.shuffler.stack("Ts Th 7d 9s 7h Td")
        table.bet_all([ada, bo])
        table.finish([ada, bo])
        heard += islice(events, 6)
    assert [id for id, _ in heard] == [data["version"] for _, data in heard] == [*range(1, 8)]
    assert ["play" in data for _, data in heard] == [False] * 4 + [True] * 3
    own = {name: table.round_of(bo)[name] for name in ("step", "legal", "staked", "returned")}
    assert heard[-1][1]["play"]["players"][1].items() >= own.items()
    assert heard[-1][1]["play"]["events"] == table.round_of(bo)["events"]

    with table.stream(live.http, last_id=3) as behind, table.stream(live.http, 7) as abreast:
        accepted(table.leave(bo))
        *missed, latest = islice(events_of(behind), 5)
        assert (missed, latest[0]) == (heard[3:], 8)
        assert next(events_of(abreast)) == latest


@pytest.mark.databases("sqlite")
def test_a_stream_that_cannot_be_resumed_gets_the_table_as_it_stands(live, monkeypatch):
    monkeypatch.setattr(updates, "MOST_MISSED", 5)
    player = Player(live.http)
    table = Table.seating([player])
    live.shuffler.stack("As 9d Kh 8c")
    accepted(table.bet(player, main()))
    for number in range(17):
        accepted(table.sit(player, 1, name=f"Name {number}"))
    assert query(live.house.database.path, "SELECT count(*) FROM table_updates") == [(6,)]
    for last_id in (None, 2, 21, "x", "9" * 5000):
        with table.stream(live.http, last_id) as stream:
            id, data = next(events_of(stream))
        assert (id, data["play"]["finished"]) == (20, True)
    refused(live.http.get("/api/v1/tables/nowhere/events"), 404, "no-such-table")


def test_the_stream_holds_no_secret_and_ends_with_the_table(live, database_url):
    ada, bo, admin = Player(live.http), Player(live.http), Operator(live)
    accepted(ada.deposit(7_554_321))
    table = Table.seating([ada, bo], "bust-bonus")
    with table.stream(live.http) as stream:
        events = events_of(stream)
        said = [next(events)]
        live.shuffler.stack("Ts Th 6d 9s 7h Qc Kd")
        table.bet_all([ada, bo])
        accepted(table.act(ada, "stand"))
        said += [*islice(events, 3), table.seen_by(bo), accepted(table.act(bo, "stand"))]
        stored = "SELECT server_seed FROM shoes UNION SELECT next_server_seed FROM shared_tables"
        seeds = [seed.hex() for (seed,) in query(database_url, stored)]
        secrets = [*seeds, '"Qc"', '"Kd"', str(ada.me()["balance"])]
        assert [secret for secret in secrets if secret in json.dumps(said)] == []

        accepted(admin.post(f"tables/{table.id}/close"))
        table.finish([ada, bo])
        *_, (last_id, last) = events
    assert (last["phase"], last["players"]) == ("closed", [])
    assert sum(secret in json.dumps(last) for secret in secrets) == 3  # The shoe's seed, and cards.
    with table.stream(live.http, last_id) as stream:
        assert stream.status_code == 204
