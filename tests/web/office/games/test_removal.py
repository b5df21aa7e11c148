"""Trials and mistakes: a second copy of a game, a version to discard and a game to remove."""

from contextlib import closing

import pytest

from cutcard.rules.files.rule_file import SHIPPED
from tests.support.clients.gambler import audited
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import Casino
from tests.web.office.games.test_release import Previewer, offered

pytestmark = pytest.mark.usefixtures("no_studies")


@pytest.fixture
def casino(tmp_path, database_url):
    """With real shuffles, so that its rounds can be audited."""
    with closing(Casino(tmp_path, url=database_url)) as casino:
        yield casino


def add(admin, file_name, source):
    return admin.request("POST", "versions", params={"file_name": file_name}, content=source)


def leave_open(player, game):
    while (round := accepted(player.start(game)))["finished"]:
        pass
    return round


def test_a_second_download_is_a_version_and_no_two_games_share_a_name(casino, admin):
    source = (SHIPPED / "quantum.toml").read_text().replace('"3:2"', '"6:5"')
    assert accepted(add(admin, "quantum (1).toml", source))["id"] == "quantum"
    with casino.unchanged():
        refused(add(admin, "quantum(2).toml", source), 409, "same-version")
        refused(add(admin, "quantum copy.toml", source), 409, "same-name")
        refused(admin.upload("classic", 'name = "quantum blackjack PLUS"'), 409, "same-name")


def test_a_trial_does_not_keep_the_live_rules_out_of_a_new_currency(admin, player):
    live = admin.newest("classic")
    accepted(admin.upload("classic", "decks = 8"))
    opened = admin.form("games/classic", "games/classic/currencies")(currency="JPY", scale="10")
    route = "games/classic/limits/JPY"
    assert opened.headers["location"] == f"/office/{route}?version={live}"
    assert f"{route}?version={live}" in admin.page("games/classic").text
    limits = admin.read(route, version=live)["limits"]
    assert limits["bets"]["main"] == {"min": 1000, "max": 500_000}
    accepted(admin.put(route, version=live, reviewed=True, **limits))
    accepted(admin.post(f"{route}/release", version=live))
    assert offered(player, "JPY") == {"classic": live}

    again = admin.form("games/classic", "games/classic/currencies")(currency="JPY", scale="1")
    assert "JPY%20is%20already%20in%20production" in again.headers["set-cookie"]
    assert admin.read(route, version=live)["limits"] == limits


def test_a_discarded_version_leaves_the_office_but_not_its_rounds(casino, admin):
    accepted(admin.upload("classic", "decks = 4"))
    before = admin.newest("classic")
    trial = accepted(admin.upload("classic", "decks = 8"))["newest_version"]
    accepted(admin.post("games/classic/currencies", currency="JPY", scale=10))
    seat, page = Previewer(casino.http, admin.token), f"games/classic/versions/{trial}"
    round = leave_open(seat, "classic")
    assert admin.form(page, f"{page}/discard")().status_code == 303

    casino.restart()
    game, seat = admin.read("games/classic"), Previewer(casino.http, admin.token)
    assert (game["newest_version"], len(game["versions"])) == (before, 2)
    assert admin.read("games/classic/limits/JPY")["limits"]["bets"]["main"]["min"] == 1000
    assert "has been discarded" in words(admin.page(page))
    refused(admin.post("games/classic/limits/FUN/release", version=trial), 404, "no-such-version")
    assert seat.finish(round)["game_version"] == trial
    assert admin.page(f"rounds/{round['id']}/replay").status_code == 200
    assert audited(casino.url)["ok"]
    assert accepted(admin.upload("classic", "decks = 8"))["versions"][0]["version"] == trial


def test_what_players_have_and_what_is_on_disk_is_not_discarded(casino, admin):
    only = accepted(add(admin, "mine.toml", "decks = 2"))["newest_version"]
    accepted(add(admin, "live.toml", "decks = 2"))
    admin.release("live", "EUR")
    with casino.unchanged():
        for route, why in [
            (f"games/classic/versions/{admin.newest('classic')}", "in production in FUN"),
            (f"games/mine/versions/{only}", "remove the game instead"),
            ("games/classic", "reads at start-up"),
            ("games/live", "in production in EUR"),
        ]:
            assert why in refused(admin.request("DELETE", route), 409, "in-use")["detail"]
        refused(admin.request("DELETE", "games/none"), 404, "no-such-game")


def test_the_reports_mark_a_removed_game_and_take_no_name_from_a_discarded_trial(admin):
    trial = accepted(admin.upload("classic", 'name = "Trial"'))["newest_version"]
    accepted(admin.request("DELETE", f"games/classic/versions/{trial}"))
    accepted(add(admin, "mine.toml", 'name = "Mine"'))
    accepted(admin.request("DELETE", "games/mine"))
    accepted(add(admin, "again.toml", 'name = "Mine"'))
    shown = words(admin.page("reports"))
    assert "Classic Blackjack" in shown
    assert "Trial" not in shown
    assert (shown.count("Mine"), shown.count("Mine (removed)")) == (2, 1)


def test_a_removed_game_is_gone_but_its_round_finishes_and_it_can_come_again(casino, admin, player):
    accepted(add(admin, "mine.toml", "decks = 2"))
    version = admin.release("mine")["newest_version"]
    round = leave_open(player, "mine")
    accepted(admin.post("games/mine/limits/FUN/withdraw"))
    assert admin.form("games/mine", "games/mine/remove")().status_code == 303

    casino.restart()
    assert "mine" not in [game["id"] for game in admin.read("games")]
    refused(admin.get("games/mine"), 404, "no-such-game")
    cookie = {"Cookie": f"cutcard_player={player.token}"}
    assert casino.http.get("/play/mine", headers=cookie).status_code == 200
    player.finish(round)
    assert casino.http.get(f"/history/{round['id']}", headers=cookie).status_code == 200
    for path in (f"rounds/{round['id']}", f"games/mine/versions/{version}", "reports", "audit"):
        assert admin.page(path).status_code == 200, path
    assert audited(casino.url)["ok"]

    (fun,) = accepted(add(admin, "mine.toml", "decks = 2"))["currencies"]
    assert (fun["production"], fun["preview"]["reviewed_by"]) == (None, None)
