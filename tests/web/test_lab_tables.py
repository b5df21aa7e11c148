"""Private tables for the lab's drafts."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from fastapi import Request, Response

from cutcard import Refusal, RuleError
from cutcard.fairness.proof import read_proof
from cutcard.fairness.verifier import rules_in, verify
from cutcard.house.audit import audit
from cutcard.house.auth.tokens import hashed
from cutcard.house.tables import lab_clearing, lab_tables
from cutcard.rules.files.rule_file import RuleFile
from cutcard.web.lab.table import COOKIE, open_table
from tests.support.clients.operator import Operator
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.house.casino import LOSS, WIN, Casino, client_of
from tests.support.rounds.rule_data import DATA

DRAFT = 'id = "classic"\npenetration = 0\nside_bets = ["royal-match"]'
BETS = [main(), {"seat": 1, "bet": "royal-match", "amount": 100}]


def sit(casino, source=DRAFT, token=None):
    database = casino.house.database
    game_id, token = lab_tables.open_table(database, token, source, "draft.toml", lambda: None)
    return Player(casino.http, token), game_id


def test_a_browser_gets_a_table_that_no_other_can_reach(casino):
    scope = {"type": "http", "app": casino.http.app, "headers": [], "path": "/", "scheme": "http"}
    response = Response()
    address = open_table(Request(scope | {"client": ("::1", 1)}), response, DRAFT, "draft.toml")
    cookie = {"Cookie": response.headers["set-cookie"].partition(";")[0]}
    page = casino.http.get(address, headers=cookie)
    assert "Lab table" in page.text
    assert 'href="/lab"' in page.text
    assert accepted(casino.http.get("/api/v1/lab-table/me", headers=cookie))["balance"] == 100_000

    game, (other, _), guest = address.rpartition("/")[2], sit(casino), casino.guest()
    for stranger in (other, guest):
        cookie = {"Cookie": f"{COOKIE}={stranger.token}"}
        assert casino.http.get(address, headers=cookie).status_code == 404
        refused(stranger.start(game), 404, "no-such-game")
    refused(casino.http.get("/api/v1/lab-table/me", headers=cookie), 401)
    refused(other.start("classic"), 404, "no-such-game")
    assert casino.http.get(f"/play/{game}").status_code == 404


def test_a_table_shows_the_assumptions_as_they_were_last_worded(casino):
    token = None
    for said in ("A guess.", "Checked."):
        designer, game = sit(casino, f'assumptions = "{said}"\n{DRAFT}', token)
        token = designer.token
        assert accepted(designer.get(f"games/{game}/returns"))["assumptions"] == [said]


def test_a_lab_round_outlives_a_restart_is_proved_and_stays_out_of_the_books(fair_casino):
    casino, listed = fair_casino, fair_casino.http.get("/api/v1/games").json()
    designer, game = sit(casino)
    round = accepted(designer.start(game, BETS))
    casino.restart()
    designer.http = casino.http
    for_coach, _ = casino.house.observation(casino.house.identify(designer.token), round["id"], 0)
    assert for_coach.game.id == game
    round = designer.finish(round)
    assert round["balance"] == 100_000 - round["staked"] + round["returned"]
    assert accepted(designer.deposit(500))["balance"] == round["balance"] + 500
    assert [past["id"] for past in accepted(designer.get("rounds"))["rounds"]] == [round["id"]]
    proof = read_proof(accepted(designer.get(f"rounds/{round['id']}/proof")))
    assert {check.fault for check in verify(proof, rules_in(proof))} == {None}
    assert accepted(designer.get(f"games/{game}/examples"))[0]["title"] == "Royal match"
    returns = accepted(designer.get(f"games/{game}/returns"))
    assert returns == {"ready": True, "bets": {}, "shown": {}, "assumptions": [], "progress": None}

    assert audit(casino.house.database).ok
    assert casino.http.get("/api/v1/games").json() == listed
    assert casino.query("SELECT DISTINCT mode FROM accounts") == [("lab",)]
    for table in ("new_takings", "bet_takings", "version_returns"):
        assert casino.query(f"SELECT count(*) FROM {table}") == [(0,)]
    for table, key in [("games", "id"), ("rule_versions", "game_id")]:
        assert casino.query(f"SELECT count(*) FROM {table} WHERE {key} = 'classic'") == [(1,)]
    assert len(casino.query("SELECT id FROM games")) == len(listed)


def test_no_page_of_the_office_lists_a_draft(casino):
    sit(casino, f'name = "Secret draft"\n{DRAFT}')
    operator = Operator(casino)
    for page in ("games", "chips", "players", "rounds", "reports", "audit"):
        shown = operator.page(page)
        assert (shown.status_code, "Secret draft" in shown.text) == (200, False)


def test_a_draft_is_checked_and_the_same_one_is_stored_once(casino):
    designer, game = sit(casino)
    assert sit(casino, f"# Again.\n{DRAFT}", designer.token)[1] == game
    assert casino.query("SELECT game_id FROM lab_tables") == [(game,)]
    with casino.unchanged():
        with pytest.raises(Refusal, match="at most 30,000 characters"):
            sit(casino, f"decks = 2\n#{' ' * 30_000}")
        with pytest.raises(RuleError, match=r"draft\.toml: decks: 9 will not do"):
            sit(casino, "decks = 9")


def test_new_tables_are_counted_by_address_whatever_the_cookie(casino):
    app = casino.http.app
    app.state.open_lab, app.state.pool.prestart = True, lambda _: None

    def play(browser, number):
        draft = {"name": "draft.toml", "source": f'name = "Draft {number}"'}
        return browser.post("/lab/play", json={"draft": draft})

    browser, another = client_of(app, "198.51.100.7"), client_of(app, "198.51.100.7")
    for number in range(200):
        accepted(play(browser, number))
    with casino.unchanged():
        refused(play(another, 0), 429, "too-many-lab-tables")
    accepted(play(browser, 0))
    accepted(play(client_of(app, "198.51.100.8"), 0))


def test_a_table_that_the_release_stored_still_plays(tmp_path):
    game, day = "lab+900-0123456789ab", "2026-01-01 00:00:00.000000"
    rules = RuleFile.parse(DRAFT.replace("classic", game), "draft.toml")
    rows = {
        "players (id, next_server_seed, mode, created_at)": (900, bytes(32), "lab", day),
        "tokens": (hashed("visitor"), 900, day),
        "rule_versions": (rules.version, game, rules.name, rules.source, day),
    }
    with closing(sqlite3.connect(tmp_path / "house.db")) as db, db:
        db.executescript((DATA / "releases/0006.sql").read_text("utf-8"))
        for table, row in rows.items():
            db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    with closing(Casino(tmp_path)) as casino:
        assert tables(casino) == {game}
        assert accepted(Player(casino.http, "visitor").start(game))["game"] == game


def tables(casino):
    return {game for (game,) in casino.query("SELECT game_id FROM lab_tables")}


def test_a_full_lab_clears_its_oldest_table_but_never_an_open_round(casino, monkeypatch):
    monkeypatch.setattr(lab_clearing, "MAX_TABLES", 3)
    monkeypatch.setattr(lab_clearing, "_SHOES_AT_ONCE", 1)
    designer, left_open = sit(casino)
    round = casino.deal(designer, WIN, left_open, key="first")
    for decks, shoes in [(2, [WIN, WIN, WIN]), (4, [LOSS] * 5)]:
        _, game = sit(casino, f"decks = {decks}\n{DRAFT}", designer.token)
        for shoe in shoes:
            designer.finish(casino.deal(designer, shoe, game))
    balance = designer.me()["balance"]
    with casino.unchanged(), pytest.raises(Refusal, match="all 3 of this house"):
        sit(casino)

    monkeypatch.setattr(lab_clearing, "IN_USE_FOR", timedelta())
    kept = game
    for kind, stakes in [("adjust-up", 3), ("adjust-down", 2)]:
        _, newest = sit(casino)
        assert tables(casino) == {left_open, kept, newest}
        kept = newest
        adjustments = "SELECT kind, amount_minor FROM transfers WHERE kind LIKE 'adjust%'"
        assert casino.query(adjustments) == [(kind, stakes * main()["amount"])]
        assert designer.me()["balance"] == balance
        assert audit(casino.house.database, casino.shuffler).ok
    assert casino.query("SELECT count(*) FROM rule_versions WHERE game_id LIKE 'lab+%'") == [(3,)]
    assert casino.query("SELECT id FROM rounds") == [(round["id"],)]
    assert casino.query("SELECT round_ids FROM receipts") == [(bytes.fromhex(round["id"]),)]
    refused(designer.start(game), 404, "no-such-game")
    assert designer.finish(round)["balance"] == balance + 2 * main()["amount"]

    sit(casino)
    for table in ("rounds", "round_players", "shoes", "tables", "receipts"):
        assert casino.query(f"SELECT count(*) FROM {table}") == [(0,)]
    assert audit(casino.house.database, casino.shuffler).ok
