"""New versions of the rules: uploaded, picked from pay tables, and found at start-up."""

import json
import time

import pytest

from cutcard.house.house import House
from cutcard.rules.files.rule_file import SHIPPED, RuleFile
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused
from tests.support.processes.command import cutcard
from tests.support.processes.server import PATIENCE_S

BUST = "break-the-house"


def in_production(admin, game):
    currencies = admin.read(f"games/{game}")["currencies"]
    return {each["currency"]: (each["production"] or {}).get("version") for each in currencies}


def test_another_pay_table_shows_what_changed_and_what_it_does_to_the_return(casino, admin):
    old = admin.newest(BUST)
    page = admin.form(f"games/{BUST}", f"games/{BUST}/paytables/{BUST}")(paytable="4")
    new = admin.newest(BUST)
    assert page.headers["location"] == f"/office/games/{BUST}/versions/{new}"
    assert in_production(admin, BUST) == {"FUN": old}

    deadline = time.monotonic() + 5 * PATIENCE_S
    while "Solving…" in (shown := words(admin.page(f"games/{BUST}/versions/{new}"))):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    casino.restart()  # The figures are kept.
    report = admin.read(f"games/{BUST}/versions/{new}")
    now, before = report["returns"]["bets"], report["against"][0]["returns"]["bets"]
    assert now["main"] == before["main"]
    for bets, table in ((before, "1"), (now, "4")):
        assert bets[BUST]["rtp"] == pytest.approx(1 + exact_ev(table), abs=1e-12)
    assert f"\u2212{100 * (before[BUST]['rtp'] - now[BUST]['rtp']):.3f}" in shown
    assert "Suited 888.pays 250 to 1 → 100 to 1" in shown
    assert "Any bust.pays" not in shown


def exact_ev(table):
    setting = f"side_bets.{BUST}.paytable={table}"
    printed = cutcard("analyse", BUST, "--only", BUST, "--set", setting, "--json").out
    return json.loads(printed)["side_bets"][BUST]["ev"]


def test_a_versions_returns_come_with_what_they_assume(admin, no_studies):
    page = admin.page(f"games/quantum/versions/{admin.newest('quantum')}")
    assert "the multiplier weights are ours, fitted" in words(page)


def test_an_upload_is_compared_by_meaning(admin, no_studies):
    source = (SHIPPED / "classic.toml").read_text().replace('"3:2"', '"6:5"  # Mean.')
    new = accepted(admin.upload("classic", source))["newest_version"]
    (against,) = admin.read(f"games/classic/versions/{new}")["against"]
    assert against["in_production"] == ["FUN"]
    assert against["changes"] == [{"what": "blackjack_pays", "before": "3 to 2", "after": "6 to 5"}]


def test_a_file_as_notepad_saves_it_is_the_same_version(admin):
    source = admin.page(f"games/quantum/versions/{admin.newest('quantum')}/file").text
    for encoding in ("utf-8-sig", "utf-16"):
        saved = source.replace("\n", "\r\n").encode(encoding)
        page = admin.submit("games/quantum/versions", files={"file": ("quantum (1).toml", saved)})
        assert "That changes nothing" in words(page)


def test_what_is_not_a_version_of_the_game_is_refused(casino, admin):
    with casino.unchanged():
        for source, why in [
            ("decks = 9", "classic.toml: decks"),
            ("decks = ", "classic.toml"),
            ("", "classic.toml"),
            (b"\x89PNG\r\n\x1a\n\0\xff", "classic.toml"),
            ('id = "other"', "is for other"),
        ]:
            assert why in refused(admin.upload("classic", source), 422)["detail"]
        refused(admin.upload("classic", "#" * 600_000), 413)
        refused(admin.post(f"games/{BUST}/paytables/{BUST}", paytable="9"), 422)
        refused(admin.post(f"games/{BUST}/paytables/{BUST}", paytable="1"), 409, "same-version")
        assert "Choose a file" in words(admin.submit("games/classic/versions"))


def test_a_new_game_starts_in_preview_even_in_fun_and_outlives_a_restart(casino, admin, player):
    admin.form("games", "versions")(files={"file": ("My Table.toml", b"decks = 2")})
    refused(admin.try_release("my-table", "FUN"), 409, "not-reviewed")
    casino.restart()
    refused(player.start("my-table"), 404, "no-such-game")
    version = admin.release("my-table")["newest_version"]
    casino.restart()
    assert in_production(admin, "my-table") == {"FUN": version}


def test_a_new_version_keeps_the_operators_limits_narrowed_to_its_step(admin):
    accepted(admin.try_limits("classic", bets={"main": (102, 1008)}, chips=[102, 500]))
    accepted(admin.upload("classic", 'blackjack_pays = "6:5"'))
    carried = admin.read("games/classic/limits/FUN")
    assert carried["limits"]["bets"] == {"main": {"min": 110, "max": 1000}}
    assert (carried["limits"]["chips"], carried["reviewed_by"]) == ([500], None)


def test_a_file_from_the_games_directory_goes_live_in_fun_only(casino, admin):
    casino.restart(mine="decks = 2")
    old = admin.newest("mine")
    assert in_production(admin, "mine") == {"FUN": old}
    admin.release("mine", "EUR")
    casino.restart(mine="decks = 1")
    assert admin.newest("mine") != old
    assert in_production(admin, "mine") == {"FUN": admin.newest("mine"), "EUR": old}
    refused(admin.try_release("mine", "EUR"), 409, "not-reviewed")
    casino.restart()
    assert in_production(admin, "mine") == {"FUN": None, "EUR": old}


def test_an_upgrade_changes_a_shipped_game_in_fun_only_and_keeps_its_limits(casino, admin):
    old = admin.release("classic", "EUR")["newest_version"]
    accepted(admin.try_limits("classic", table_max=60_000))
    upgraded = RuleFile.parse("decks = 8", "classic.toml")
    House(casino.house.database, [upgraded])
    assert in_production(admin, "classic") == {"FUN": upgraded.version, "EUR": old}
    assert admin.read("games/classic/limits/FUN")["limits"]["table_max"] == 60_000


def test_a_file_takes_the_place_of_a_shipped_game_with_its_id(casino, admin):
    shipped = admin.newest("european")
    casino.restart(european="decks = 2")
    assert in_production(admin, "european")["FUN"] == admin.newest("european") != shipped


def test_an_uploaded_game_stays_when_an_upgrade_ships_one_with_its_id(casino, admin):
    earlier = [file for id, file in casino.house.catalogue.files.items() if id != "european"]
    shipped = admin.newest("european")
    House(casino.house.database, earlier)
    accepted(admin.upload("european", "decks = 2"))
    mine = admin.release("european")["newest_version"]
    with casino.unchanged():
        casino.restart()
    assert in_production(admin, "european") == {"FUN": mine}

    accepted(admin.post("games/european/limits/FUN/withdraw"))
    assert admin.form("games/european", "games/european/remove")().status_code == 303
    casino.restart()
    assert in_production(admin, "european") == {"FUN": shipped}


def test_a_restart_undoes_no_operators_work(casino, admin):
    accepted(admin.upload("classic", "decks = 8"))
    admin.release("classic")
    accepted(admin.post("games/quantum/limits/FUN/withdraw"))
    with casino.unchanged():
        casino.restart()


def test_an_upload_whose_new_assumptions_would_be_lost_is_refused(casino, admin):
    def upload(assumptions=None, decks=8):
        said = f'assumptions = "{assumptions}"' if assumptions else ""
        return admin.upload("classic", f"decks = {decks}\n{said}")

    accepted(upload("A guess."))
    first = admin.newest("classic")
    assert "changes nothing" in refused(upload("A guess."), 409, "same-version")["detail"]
    for decks, words_again in ((2, "A guess."), (4, None)):
        assert "keeps its own" in refused(upload("Checked."), 409, "same-version")["detail"]
        accepted(upload("Checked.", decks))
        with casino.unchanged():
            assert "keeps its own" in refused(upload("Checked."), 409, "same-version")["detail"]
        accepted(upload(words_again))
        assert admin.newest("classic") == first
