"""The clocks and streams of shared tables, while real servers are killed and stopped.

No assertion depends on how fast a server is. test_crashes.py kills them under load.
"""

import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from cutcard.house.tables.shared.clock import LONGEST_GAP_MS
from cutcard.house.tables.shared.seating import LONGEST_CLOCK_S
from tests.support.clients.gambler import OPENING_BALANCE, audited
from tests.support.clients.player import Player, accepted, main
from tests.support.clients.table import Table, events_of
from tests.support.processes.server import PATIENCE_S, serving, until
from tests.support.storage.databases import query

CLOCK_S = 8
# The clock runs on past the last beat before a crash, and past the first after it.
MOST_LOST = timedelta(milliseconds=2 * LONGEST_GAP_MS)
# So that a server that waited for its streams would fail the test.
NO_HURRY = "--shutdown-grace", str(10 * PATIENCE_S)
LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@contextmanager
def server_on(url, directory, *options):
    with serving(directory, "--database", url, *options) as server, server.connect() as http:
        yield server, http


def clocks_of(seconds):
    return {"bet_seconds": seconds, "decision_seconds": seconds}


def wind_on(url, seconds):
    query(url, "UPDATE house_clock SET ticked_ms = ticked_ms + ?", 1000 * seconds)


def read_until(events, seen, condition):
    """The event that meets it. Each up to there follows the last, with no gap and no repeat."""
    for id, table in events:
        assert id == table["version"] == (seen := seen + 1)
        if condition(table):
            return table
    raise AssertionError("the stream ended")


def reaching(version):
    return lambda table: table["version"] == version


def is_paid(table):
    return "play" in table and table["play"]["finished"]


def deadlines(table):
    moments = [table["bets_close_at"], *(player["decides_by"] for player in table["players"])]
    return [moment and datetime.fromisoformat(moment) for moment in moments]


def apart_from_time(table):
    players = [player | {"decides_by": bool(player["decides_by"])} for player in table["players"]]
    return table["phase"], table["last_round"], players


def workers_listening(server):
    children = psutil.Process(server.process.pid).children()
    sockets = ([c for c in each.net_connections() if c.status == "LISTEN"] for each in children)
    return sum(len(own) > 1 for own in sockets)  # One is the server's, which they inherit.


def check_stops(server, streams):
    server.process.terminate()
    for events in streams:
        list(events)  # A line that was cut, and not closed, raises an error.
    assert server.wait() == (0, "", "")


def test_time_that_a_killed_server_was_down_does_not_count(tmp_path, database_url):
    with server_on(database_url, tmp_path) as (server, http):
        players = ada, _ = Player(http), Player(http)
        tables = playing, betting = [Table.seating(players, **clocks_of(CLOCK_S)) for _ in range(2)]
        seen = [table.seen_by(ada)["version"] for table in tables]
        net = 0
        playing.bet_all(players)
        while (round := playing.round_of(ada))["finished"]:
            net += round["returned"] - round["staked"]
            playing.bet_all(players)
        before = [playing.seen_by(ada), accepted(betting.bet(ada, main(500)))]
        server.kill()
    killed_at = datetime.now(UTC)
    versions = dict(query(database_url, "SELECT link, version FROM shared_tables"))
    time.sleep(CLOCK_S)

    started_at = datetime.now(UTC)
    with server_on(database_url, tmp_path, *NO_HURRY) as (server, http), ExitStack() as stack:
        streams = []
        for table, last_id, was in zip(tables, seen, before, strict=True):
            streams.append(events := events_of(stack.enter_context(table.stream(http, last_id))))
            now = read_until(events, last_id, reaching(versions[table.id] + 1))
            assert apart_from_time(now) == apart_from_time(was)
            for old, new in zip(deadlines(was), deadlines(now), strict=True):
                if old or new:
                    assert new - started_at >= old - killed_at - MOST_LOST
                    assert new - datetime.now(UTC) <= timedelta(seconds=CLOCK_S)

        ada.http = http
        for table in tables:
            while (state := table.seen_by(ada))["phase"] == "playing" or state["bets_close_at"]:
                wind_on(database_url, CLOCK_S)
                time.sleep(0.1)
        rounds = [table.round_of(ada) for table in tables]
        assert rounds[0]["events"][: len(round["events"])] == round["events"]
        assert [each["staked"] for each in rounds] == [100, 500]
        net += sum(each["returned"] - each["staked"] for each in rounds)
        assert ada.me()["balance"] == OPENING_BALANCE + net
        check_stops(server, streams)
    audited(database_url)


def test_every_stream_of_two_workers_on_sqlite_sees_each_action(tmp_path):
    """Each line goes to either worker, so all to one about once in two thousand runs."""
    url = f"sqlite:///{tmp_path / 'house.db'}"
    with (
        server_on(url, tmp_path, "--workers", "2", *NO_HURRY) as (server, http),
        ExitStack() as stack,
    ):
        players = [Player(http), Player(http)]
        table = Table.seating(players, **clocks_of(LONGEST_CLOCK_S))
        until(lambda: workers_listening(server) == 2)
        streams = [events_of(stack.enter_context(table.stream(http))) for _ in range(12)]
        (seen,) = {next(events)[0] for events in streams}
        table.bet_all(players)
        round, _ = table.finish(players)
        for events in streams:
            assert read_until(events, seen, is_paid)["play"]["events"] == round["events"]
        check_stops(server, streams)


@pytest.mark.databases("postgresql")
def test_a_second_server_relays_the_firsts_play_and_keeps_its_clocks(tmp_path, database_url):
    with ExitStack() as stack:
        options = "--database", database_url, *NO_HURRY
        first, second = [stack.enter_context(serving(tmp_path, *options)) for _ in range(2)]
        here, there = [stack.enter_context(server.connect()) for server in (first, second)]
        players = ada, _ = Player(here), Player(here)
        table = Table.seating(players, **clocks_of(LONGEST_CLOCK_S))
        events = events_of(stack.enter_context(table.stream(there)))
        seen, _ = next(events)

        for name in ("Heard", "Said while the line was down", "Heard again"):
            until(lambda: query(database_url, f"SELECT pid {LISTENERS}"))
            if "down" in name:
                assert query(database_url, f"SELECT pg_terminate_backend(pid, 60000) {LISTENERS}")
            version = accepted(table.sit(ada, 1, name=name))["version"]
            assert read_until(events, seen, reaching(version))["players"][0]["name"] == name
            seen = version

        accepted(table.bet(ada, main()))
        first.kill()
        wind_on(database_url, LONGEST_CLOCK_S - 2)  # Too little, unless a server beats it.
        dealt = read_until(events, seen, lambda table: "play" in table)
        while not is_paid(dealt):
            wind_on(database_url, LONGEST_CLOCK_S)
            dealt = read_until(events, dealt["version"], lambda table: "play" in table)
        returned = dealt["play"]["players"][0]["returned"]
        assert Player(there, ada.token).me()["balance"] == OPENING_BALANCE - 100 + returned
        check_stops(second, [events])
    audited(database_url)
