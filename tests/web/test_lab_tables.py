"""Private tables for the lab's drafts."""

import pytest
from fastapi import Request, Response

from cutcard import Refusal, RuleError
from cutcard.fairness.proof import read_proof
from cutcard.fairness.verifier import rules_in, verify
from cutcard.house import lab_tables
from cutcard.house.audit import audit
from cutcard.web.lab_tables import COOKIE, open_table
from tests.support.client import Player, accepted, main, refused
from tests.support.office_client import Operator

DRAFT = 'id = "classic"\npenetration = 0\nside_bets = ["royal-match"]'
BETS = [main(), {"seat": 1, "bet": "royal-match", "amount": 100}]


def sit(casino, source=DRAFT, token=None):
    table = lab_tables.open_table(casino.house.database, token, source, "draft.toml")
    return Player(casino.http, table.new_token or token), table.game_id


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


def test_a_lab_round_outlives_a_restart_is_proved_and_stays_out_of_the_books(fair_casino):
    casino, listed = fair_casino, fair_casino.http.get("/api/v1/games").json()
    designer, game = sit(casino)
    round = accepted(designer.start(game, BETS))
    casino.restart()
    designer.http = casino.http
    for_coach, _ = casino.house.sight(casino.house.identify(designer.token), round["id"], 0)
    assert for_coach.game.id == game
    round = designer.finish(round)
    assert round["balance"] == 100_000 - round["staked"] + round["returned"]
    assert accepted(designer.deposit(500))["balance"] == round["balance"] + 500
    assert [past["id"] for past in accepted(designer.get("rounds"))["rounds"]] == [round["id"]]
    proof = read_proof(accepted(designer.get(f"rounds/{round['id']}/proof")))
    assert {check.fault for check in verify(proof, rules_in(proof))} == {None}
    assert accepted(designer.get(f"games/{game}/examples"))[0]["title"] == "Royal match"
    assert accepted(designer.get(f"games/{game}/returns")) == {"ready": True, "bets": {}}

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


def test_drafts_are_limited_and_the_same_one_is_stored_once(casino, monkeypatch):
    monkeypatch.setattr(lab_tables, "MAX_DRAFTS_A_DAY", 1)
    monkeypatch.setattr(lab_tables, "MAX_DRAFTS", 2)
    designer, game = sit(casino)
    with casino.unchanged():
        assert sit(casino, f"# Again.\n{DRAFT}", designer.token)[1] == game
        with pytest.raises(Refusal, match="1 lab tables in 24 hours"):
            sit(casino, "decks = 2", designer.token)
        with pytest.raises(Refusal, match="at most 30,000 characters"):
            sit(casino, f"decks = 2\n#{' ' * 30_000}")
        with pytest.raises(RuleError, match=r"draft\.toml: decks: 9 will not do"):
            sit(casino, "decks = 9")
    sit(casino)
    with pytest.raises(Refusal, match="all the 2 lab tables"):
        sit(casino)
