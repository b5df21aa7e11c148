"""Outside FUN a table shuffles after every round, unless an operator has reviewed its cut card."""

import json
from contextlib import closing

import pytest
from pydantic import TypeAdapter

from cutcard.fairness.proof import Proof
from cutcard.fairness.verifier import rules_in, verify
from cutcard.house.games.limit_sheets import LimitSheet, bound_by, table_stamp
from tests.support.clients.gambler import audited
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard
from tests.web.office.games.test_release import Previewer

SHEET = TypeAdapter(LimitSheet)
CUT = 234  # Three quarters of six decks.
EUR = "games/classic/limits/EUR"


@pytest.fixture
def casino(tmp_path):
    """With real shuffles, so that its rounds can be audited and proved."""
    with closing(Casino(tmp_path)) as casino:
        yield casino


@pytest.fixture
def in_euros(admin, player):
    admin.release("classic", "EUR")
    accepted(player.post("deposits", {"amount": 100_000, "currency": "EUR"}))


def shoes(player, currency="EUR", rounds=3):
    return [player.play(currency=currency)["shoe"] for _ in range(rounds)]


def is_shuffled_every_round(shoes):
    return all(
        (shoe["rounds_before"], shoe["cut_card"]) == (0, 0) and shoe["server_seed"]
        for shoe in shoes
    )


def faults_in_proof(player, round):
    proof = Proof.model_validate(accepted(player.get(f"rounds/{round['id']}/proof")))
    return [check.fault for check in verify(proof, rules_in(proof)) if check.fault]


def leave_open(player):
    while (round := accepted(player.start(currency="EUR")))["finished"]:
        pass
    return round


@pytest.mark.usefixtures("in_euros")
def test_only_fun_has_a_cut_card_by_default_and_players_are_told_which(casino, admin, player):
    assert is_shuffled_every_round(shoes(player))
    assert is_shuffled_every_round(shoes(Previewer(casino.http, admin.token)))
    practice = [(each["rounds_before"], each["cut_card"]) for each in shoes(player, "FUN")]
    assert practice == [(0, CUT), (1, CUT), (2, CUT)]
    for currency, penetration, when in (("EUR", 0, "every round"), ("FUN", 0.75, "once 75%")):
        games = accepted(player.get(f"games?currency={currency}"))
        (classic,) = (game for game in games if game["id"] == "classic")
        assert f'"penetration": {penetration}' in json.dumps(classic)
        assert f"shuffled {when}" in words(casino.http.get(f"/play/classic?currency={currency}"))
    assert not faults_in_proof(player, player.play(currency="EUR"))
    assert audited(casino.url)["ok"]


@pytest.mark.usefixtures("in_euros")
@pytest.mark.parametrize("with_a_round_open", [False, True])
def test_a_part_dealt_shoe_deals_no_more_once_its_cut_card_goes(
    casino, admin, player, with_a_round_open
):
    accepted(admin.try_limits("classic", "EUR", cut_card=True))
    old = [player.play(currency="EUR") for _ in range(2)]
    assert (old[1]["shoe"]["rounds_before"], old[1]["shoe"]["cut_card"]) == (1, CUT)
    left = leave_open(player) if with_a_round_open else None
    accepted(admin.try_limits("classic", "EUR", cut_card=False))
    casino.restart()
    assert admin.read(EUR)["limits"]["cut_card"] is False
    assert admin.read("games/classic/limits/FUN")["limits"]["cut_card"] is True
    if left:
        old.append(player.finish(left))
    assert audited(casino.url)["ok"]
    assert is_shuffled_every_round(shoes(player))
    assert not any(faults_in_proof(player, round) for round in old)
    assert shoes(player, "FUN")[-1]["rounds_before"] == 2
    assert audited(casino.url)["ok"]


@pytest.mark.usefixtures("in_euros")
def test_the_audit_names_a_shoe_that_was_not_shuffled_when_its_limits_said(casino, admin, player):
    accepted(admin.try_limits("classic", "EUR", cut_card=True))
    shoes(player, rounds=2)
    with casino.house.database.writing() as db:
        db.exec_driver_sql(
            "UPDATE rounds SET sheet_id = "
            "(SELECT min(id) FROM limit_sheets WHERE NOT json_extract(sheet, '$.cut_card') "
            "AND json_extract(sheet, '$.bets.main.max') = 50000) "
            "WHERE rounds_before = 1"
        )
    found = cutcard("audit", "--database", casino.url).out
    assert "was dealt after the shoe had to be retired" in " ".join(found.split())


@pytest.mark.usefixtures("in_euros")
def test_a_cut_card_is_reviewed_and_logged_and_goes_unless_it_is_asked_for(admin):
    refused(admin.try_limits("classic", "EUR", reviewed=False, cut_card=True), 409, "not-reviewed")
    kept = accepted(admin.try_limits("classic", "EUR", cut_card=True))
    logged = {"what": "Shuffle in EUR", "before": "every round", "after": "at the cut card"}
    assert admin.items("audit")[0]["changes"] == [logged]

    accepted(admin.upload("classic", "decks = 8"))
    assert admin.read(EUR)["limits"]["cut_card"] is False
    assert admin.read("games/classic/limits/FUN")["limits"]["cut_card"] is True

    assert kept["limits"].pop("cut_card") is True
    unsaid = accepted(admin.put(EUR, version=kept["version"], reviewed=True, **kept["limits"]))
    assert unsaid["limits"]["cut_card"] is False


def test_fun_keeps_its_cut_card_and_a_game_without_one_gains_none(admin):
    assert accepted(admin.try_limits("classic", cut_card=False))["limits"]["cut_card"] is True
    admin.open_currency("quantum", "EUR")
    kept = accepted(admin.try_limits("quantum", "EUR", cut_card=True))
    assert kept["limits"]["cut_card"] is False


def test_a_page_reviews_a_cut_card_only_at_limits_whose_figure_it_showed(casino, admin):
    saved = admin.open_currency("classic", "EUR")
    path = f"{EUR}?version={saved['version']}"
    form = {"bets.main.min": "1", "bets.main.max": "500", "table_max": "3,000", "chips.0": "1"}
    form |= {"cut_card": "true", "reviewed": "true", "stamp": saved["stamp"]}

    def shown_for(most):
        sheet = saved["limits"] | {"bets": {"main": {"min": 100, "max": most}}, "chips": [100]}
        rules = casino.house.catalogue.files["classic"]
        return {
            "weighed": table_stamp(
                bound_by(rules, SHEET.validate_python(sheet | {"cut_card": True}))
            )
        }

    for shown in ({}, shown_for(1000)):
        assert "shows what a counter wins" in words(admin.submit(path, form | shown))
        assert admin.read(EUR) == saved
    assert admin.submit(path, form | shown_for(50_000)).status_code == 303
    assert (admin.read(EUR)["limits"]["cut_card"], admin.read(EUR)["reviewed_by"]) == (True, "ada")
