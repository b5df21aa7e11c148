"""The school's page and its route."""

import json

import pytest

from cutcard.house.tables import lab_tables
from cutcard.studies.school.terms import MOST_ROUNDS
from cutcard.web.lab.table import COOKIE
from cutcard.web.server.settings import DEFAULTS
from tests.support.clients.player import accepted, refused
from tests.support.school.dealer import BustBonusDealer
from tests.support.school.pupil import Pupil

pytestmark = pytest.mark.databases("sqlite")
TEST = {"drill": "payouts", "seed": "1", "rounds": 1}


def paper(page, **changes):
    setup = json.loads(page.text.split('id="setup">')[1].split("</script>")[0])["game"]
    return {"game": setup["id"], "version": setup["version"], "test": TEST, "answers": []} | changes


def test_the_school_opens_on_a_game_with_a_procedure_and_offers_them_all(casino):
    page = casino.http.get("/school")
    assert paper(page)["game"] == "bust-bonus"
    assert "Quantum Blackjack Plus" in page.text
    assert "set-cookie" not in page.headers
    assert casino.http.get("/school?game=nothing").status_code == 404


def test_a_result_shows_a_name_and_a_seed_as_text(casino):
    test, page = TEST | {"seed": "<i>"}, casino.http.get("/school")
    sent = paper(page, name="<script>", test=test, answers=[["take", "", 900]])
    result = accepted(casino.http.post("/school/answers", json=sent))["result"]
    assert "&lt;script&gt;" in result
    assert "&lt;i&gt;" in result


def test_a_stale_or_impossible_paper_is_refused(casino):
    page = casino.http.get("/school")
    for changes, status, code in [
        ({"version": "old"}, 409, "rules-changed"),
        ({"game": "nothing"}, 404, "no-such-game"),
        ({"test": TEST | {"rounds": MOST_ROUNDS + 1}}, 422, None),
        ({"answers": [["pay", "1", -1]]}, 422, None),
        ({"answers": [["hit", "", 0]]}, 422, "bad-answer"),
    ]:
        refused(casino.http.post("/school/answers", json=paper(page, **changes)), status, code)


def test_a_draft_has_a_school_for_the_browser_that_opened_it_alone(casino):
    source = 'name = "Mine"\nside_bets = ["buster"]'
    id, token = lab_tables.open_table(casino.house.database, None, source, "d.toml", lambda: None)
    own = {"Cookie": f"{COOKIE}={token}"}
    page = casino.http.get("/school", params={"game": id}, headers=own)
    assert "Mine (your draft)" in page.text
    assert accepted(casino.http.post("/school/answers", json=paper(page), headers=own))["question"]
    assert casino.http.get("/school", params={"game": id}).status_code == 404
    refused(casino.http.post("/school/answers", json=paper(page)), 404, "no-such-game")


def test_the_longest_test_fits_in_one_request_with_room_to_spare():
    pupil, dealer = Pupil(rounds=4), BustBonusDealer()
    while pupil.standing["question"]:
        ruling = dealer.rule(pupil.standing)
        pupil.answer(ruling.choice, ruling.typed, 99_999)
    sent = json.dumps(pupil.answers, separators=(",", ":"))
    assert len(sent) * MOST_ROUNDS / 4 < DEFAULTS.max_body_bytes / 2
