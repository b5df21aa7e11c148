"""A database that a release wrote opens whole, and its rounds go on with the same cards."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing

import pytest

from cutcard.house.storage.database import Database
from cutcard.house.storage.packing import unpack
from tests.support.clients.gambler import audited
from tests.support.clients.operator import API, Operator
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.house.casino import Casino, query
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import shipped_games

RELEASES = sorted((DATA / "releases").glob("*.sql"))
PLAYERS_ROUNDS = (
    "SELECT r.id FROM rounds r JOIN tables t ON t.id = table_id WHERE mode = 'production'"
)
# Each gives a table's rows in the shape that they were released in. Answers have their own test.
RESHAPED = {
    "shoes": "(SELECT s.*, player_id, game_id, currency, mode FROM shoes s "
    "JOIN tables t ON t.id = table_id)",
    "rounds": "(SELECT r.*, p.player_id, p.currency, chip_grant_id, chip_seat, game_id, mode, "
    "rule_version, sheet AS limits FROM rounds r JOIN round_players p ON round_id = r.id "
    "JOIN tables t ON t.id = r.table_id JOIN shoes s ON s.id = shoe_id "
    "LEFT JOIN limit_sheets l ON l.id = sheet_id)",
    "table_limits": "(SELECT *, sheet AS limits FROM table_limits "
    "JOIN limit_sheets ON id = sheet_id)",
}
# Gives Bust Bonus the reviewed limits and the release in EUR that the stored classic has.
RELEASE_BUST_BONUS = """
INSERT INTO releases SELECT game_id, 'EUR', rule_version FROM releases WHERE game_id = 'bust-bonus';
CREATE TEMP TABLE copied AS SELECT * FROM table_limits WHERE currency = 'EUR';
UPDATE copied SET (rule_version, limits) = (
    SELECT rule_version, limits FROM table_limits JOIN releases USING (rule_version, currency)
    WHERE game_id = 'bust-bonus'
);
INSERT INTO table_limits SELECT * FROM copied;
"""


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def expected(request, tmp_path):
    """Lays out the release's database."""
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(request.param.read_text(encoding="utf-8"))
    return json.loads(request.param.with_suffix(".json").read_text())


def as_released(row):
    def value(each):
        if isinstance(each, bytes) and len(each) > 32:
            return unpack(each).decode()
        return re.sub(r', "cut_card": \w+}$', "}", each) if isinstance(each, str) else each

    return tuple(map(value, row))


def test_a_released_database_keeps_every_row_as_it_was(expected, tmp_path):
    path = tmp_path / "house.db"
    tables = query(
        path,
        "SELECT m.name, group_concat(c.name) FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND m.name NOT IN ('alembic_version', 'answers') GROUP BY 1",
    )
    before = {table: query(path, f"SELECT {columns} FROM {table}") for table, columns in tables}
    assert {table for table, rows in before.items() if not rows} <= {"setup_links"}

    def changed():
        now = {
            table: query(path, f"SELECT {columns} FROM {RESHAPED.get(table, table)}")
            for table, columns in tables
        }
        return {
            table for table in now if not set(map(as_released, now[table])) >= set(before[table])
        }

    with closing(Database(f"sqlite:///{path}")) as database:
        database.migrate()
    assert not changed()
    Casino(tmp_path).close()
    assert changed() <= {"games", "releases"}  # They follow the shipped rule files.
    assert query(path, "PRAGMA foreign_key_check") == []


def test_the_office_shows_and_voids_a_released_databases_rounds(expected, tmp_path):
    with closing(Casino(tmp_path)) as casino:
        admin, player = Operator(casino), Player(casino.http, expected["token"])
        rounds = admin.items("rounds")
        assert len(rounds) == len(casino.query(PLAYERS_ROUNDS))
        for round in rounds:
            assert admin.page(f"rounds/{round['id']}/replay").status_code == 200
            if round["state"] == "open":
                accepted(admin.post(f"rounds/{round['id']}/void", reason="Left open"))
        ledger = admin.items(f"players/{rounds[0]['player']}/ledger")
        assert sum(line["amount"] for line in ledger) == player.me()["balance"]
        assert player.me()["open_rounds"] == []


@pytest.mark.parametrize("expected", RELEASES[1:2], ids=lambda path: path.stem, indirect=True)
def test_the_released_quantum_keeps_its_version_and_says_whose_its_weights_are(expected, tmp_path):
    with closing(Casino(tmp_path)) as casino:
        [(version, source)] = casino.query(
            "SELECT version, source FROM rule_versions WHERE game_id = 'quantum'"
        )
        assert "assumptions" not in source
        for page in ("/", "/play/quantum"):
            assert "the multiplier weights are ours, fitted" in casino.http.get(page).text
        player = Player(casino.http)
        round = player.play("quantum")
        proof = accepted(player.get(f"rounds/{round['id']}/proof"))["rules"]
        assert (proof["version"], tomllib.loads(proof["source"])) == (
            version,
            tomllib.loads(source),
        )


def test_an_upgraded_house_offers_every_shipped_game_as_a_new_one_does(expected, tmp_path):
    with closing(Casino(tmp_path)) as casino:
        games = accepted(casino.http.get("/api/v1/games"))
        offered = {game["id"]: game["version"] for game in games}
        assert offered.items() >= {file.game.id: file.version for file in shipped_games()}.items()
        assert casino.guest().play("spanish-21")["shoe"]["size"] == 6 * 48


def test_a_released_database_plays_on(expected, tmp_path):
    with closing(Casino(tmp_path)) as casino:
        player = Player(casino.http, expected["token"])
        rounds = [player.fetch({"id": id}) for (id,) in casino.query(PLAYERS_ROUNDS)]
        still_open = {round["id"]: round for round in rounds if not round["finished"]}
        assert sorted(still_open) == player.me()["open_rounds"] == sorted(expected["open"])
        for id, ending in expected["open"].items():
            round = player.finish(still_open[id])
            assert round["dealer"]["cards"] == ending["dealer"]
            assert (round["reveal"], round["net"]) == (ending["reveal"], ending["net"])
        accepted(player.deposit(5000, key="deposit-1"))  # A repeat, which must not count again.
        assert player.me()["balance"] == expected["balance_at_the_end"]
        assert audited(casino.url)["ok"]


@pytest.mark.parametrize("expected", RELEASES[1:], ids=lambda path: path.stem, indirect=True)
def test_a_released_databases_passwords_and_golden_chips_still_work(expected, tmp_path):
    """The first release had neither."""
    with closing(Casino(tmp_path)) as casino:
        accepted(casino.http.post(f"{API}/sessions", json=expected["operator"]))
        session = accepted(casino.http.post("/api/v1/sessions", json=expected["account"]))
        player = Player(casino.http, session["token"])
        [chips], [held] = expected["golden_chips"], accepted(player.get("golden-chips"))
        assert held.items() >= chips.items()


@pytest.mark.parametrize("expected", RELEASES[1:2], ids=lambda path: path.stem, indirect=True)
def test_an_upgrade_gives_seven_seats_to_fun_and_to_real_money_once_reviewed(expected, tmp_path):
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(RELEASE_BUST_BONUS)

    def seats(currency):
        games = accepted(casino.http.get(f"/api/v1/games?currency={currency}"))
        return {game["id"]: game["seats"] for game in games}

    with closing(Casino(tmp_path)) as casino:
        player, last_seat = Player(casino.http), [main(seat=7)]
        accepted(player.post("deposits", {"amount": 5000, "currency": "EUR"}))
        larger = {id for id, count in seats("FUN").items() if count == 7}
        assert larger == {"break-the-house", "break-the-house-2d", "bust-bonus"}
        assert seats("EUR") == {"classic": 5, "bust-bonus": 5}
        assert player.play("bust-bonus", last_seat)["finished"]
        refused(player.start("bust-bonus", last_seat, currency="EUR"), 422, "no-such-seat")

        admin = Operator(casino)
        assert admin.try_release("bust-bonus", "EUR").status_code == 409
        accepted(admin.try_limits("bust-bonus", "EUR"))
        accepted(admin.try_release("bust-bonus", "EUR"))
        assert seats("EUR") == {"classic": 5, "bust-bonus": 7}
        assert player.play("bust-bonus", last_seat, currency="EUR")["finished"]
