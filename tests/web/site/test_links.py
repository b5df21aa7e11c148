"""Launches and replay links: who can open them, for how long, and in whose frame."""

from contextlib import closing
from unittest.mock import Mock

import pytest

from cutcard.house.office import sites
from cutcard.house.sites import links
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.upkeep import Upkeep
from cutcard.rules.files.rule_file import SHIPPED
from tests.support.clients.player import Player, accepted, refused
from tests.support.clients.site import ORIGIN, setup_of
from tests.support.house.casino import WIN
from tests.support.house.clock import Clock
from tests.support.processes.server import until

IN_A_FRAME = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe", "Accept": "text/html"}
only_sqlite = pytest.mark.databases("sqlite")


def ancestors(page):
    return page.headers["content-security-policy"].partition("frame-ancestors ")[2]


def test_a_link_gives_its_token_once_and_no_cookie(casino, site):
    url = site.launch(game="qbjp")
    page = casino.http.get(url, headers=IN_A_FRAME)
    setup = setup_of(page)
    assert (setup["game"]["id"], setup["deposit"]) == ("quantum", None)
    assert "set-cookie" not in page.headers
    token = setup["site"]["token"]
    assert Player(casino.http, token).me()["balance"] == 0

    again, reloaded = casino.http.get(url), casino.http.get(f"{url}/table")
    assert (again.status_code, reloaded.status_code) == (410, 200)
    assert token not in again.text + reloaded.text
    refused(Player(casino.http, url.rpartition("/")[2]).get("me"), 401)
    for each in (page, again, reloaded):
        assert (ancestors(each), each.headers["cache-control"]) == (ORIGIN, "no-store")
        assert "x-frame-options" not in each.headers


@pytest.mark.parametrize("who", ["ann", None])
def test_of_browsers_that_race_for_a_link_one_gets_it(site, race, who):
    url = site.launch(who)
    statuses = sorted(page.status_code for page in race(lambda worker, _: worker.http.get(url)))
    assert statuses == [200] + [410] * 7


@only_sqlite
def test_nothing_else_can_be_framed(casino, site, admin):
    round = casino.deal(casino.guest(), WIN)
    for path in ("/", "/play/classic", "/office/games", "/lab", "/school", "/launch/unknown"):
        page = casino.http.get(path, headers=admin.cookie)
        assert (ancestors(page), page.headers["x-frame-options"]) == ("'none'", "DENY")
    for path in ("/play/classic", "/office/games", "/lab"):
        assert casino.http.get(path, headers=IN_A_FRAME | admin.cookie).status_code == 403
    assert ancestors(admin.page(f"rounds/{round['id']}/replay")) == "'self'"
    as_an_image = IN_A_FRAME | {"Sec-Fetch-Dest": "image"}
    assert casino.http.get(site.launch(), headers=as_an_image).status_code == 403


def test_links_and_sessions_run_out(casino, site, monkeypatch):
    clock, url, player = Clock(monkeypatch), site.launch(), site.seat()
    clock.move(seconds=121)
    links.sweep(casino.house.database)
    assert casino.http.get(url).status_code == 410
    refused(player.start(), 402)
    other = site.seat("bob")
    clock.move(hours=24, seconds=1)
    accepted(site.post("sign-outs", player="bob"))  # Before any sweep.
    refused(other.start(), 401)
    with closing(Upkeep(casino.house, 0.04)) as upkeep:
        upkeep.start()
        until(lambda: player.get("me").status_code == 401)
    clock.move(days=8)
    casino.restart()
    assert casino.query("SELECT * FROM launches") == []
    assert casino.http.get(url).status_code == 404


def test_a_sign_out_ends_one_players_sessions_and_a_revocation_all(casino, site, rival):
    site.transfer(1000)
    ann, bob, demo, theirs = site.seat(), site.seat("bob"), site.seat(None), rival.seat()
    round, unspent = casino.deal(ann, WIN), site.launch()
    refused(rival.post("sign-outs", player="bob"), 404)
    accepted(site.post("sign-outs", player="ann"))
    refused(ann.act(round, "stand"), 401)
    assert casino.http.get(unspent).status_code == 410
    assert site.seat().finish(round)["balance"] == 1100

    watch = accepted(site.post("replays", round=round["id"]))["url"]
    site.change(sites.rotate_key, site.id)
    bob.me()
    site.change(sites.revoke, site.id)
    site.change(sites.rotate_key, site.id)
    assert [each.get("me").status_code for each in (bob, demo, theirs)] == [401, 401, 200]
    assert casino.http.get(watch).status_code == 410


@only_sqlite
def test_an_outage_is_shown_in_the_frame_and_spends_no_link(casino, site, monkeypatch):
    url = site.launch()
    with monkeypatch.context() as outage:
        outage.setattr(casino.house.database, "writing", Mock(side_effect=DatabaseUnavailable))
        page = casino.http.get(url, headers=IN_A_FRAME)
    assert (page.status_code, ancestors(page)) == (503, ORIGIN)
    assert casino.http.get(url).status_code == 200


def test_a_demo_is_a_new_guest_who_is_in_no_feed(casino, site):
    refused(site.try_launch(None, currency="EUR"), 422)
    demo = site.seat(None)
    demo.finish(casino.deal(demo, WIN))
    assert accepted(demo.deposit(1))["balance"] == 100_101
    assert site.seat(None).me()["balance"] == 100_000
    assert site.feed() == []


@only_sqlite
def test_a_launch_that_could_not_be_played_is_refused_to_the_server(casino, site, admin):
    site.transfer(100, "bob")
    casino.deal(site.seat("bob"), WIN)
    late = site.launch("cy")
    accepted(admin.post("games/classic/pause", paused=True))
    with casino.unchanged():
        refused(site.try_launch(), 409, "game-paused")
        refused(site.try_launch(game="poker"), 404, "no-such-game")
        refused(site.try_launch(game="qbjp", currency="EUR"), 404, "no-such-currency")
    assert len(site.seat("bob").me()["open_rounds"]) == 1
    page = casino.http.get(late, headers=IN_A_FRAME)
    assert (page.status_code, ancestors(page)) == (409, ORIGIN)
    assert "paused" in page.text


@only_sqlite
def test_a_code_that_two_games_have_is_not_guessed_at(casino, site):
    source = (SHIPPED / "quantum.toml").read_text()
    casino.restart(mine=source.replace('id = "quantum"', 'id = "mine"'))
    assert "quantum and mine" in refused(site.try_launch(game="qbjp"), 422)["detail"].lower()
    assert setup_of(casino.http.get(site.launch(game="mine")))["game"]["id"] == "mine"


@only_sqlite
@pytest.mark.parametrize("field", ["lobby_url", "cashier_url"])
def test_the_ways_back_lead_only_to_the_site(casino, site, field):
    elsewhere = f"{ORIGIN}.evil.example/", f"{ORIGIN}@evil.example/", f"{ORIGIN}:8443/"
    for address in (*elsewhere, "javascript:alert(1)", "/lobby", "http://lucky.example/"):
        refused(site.try_launch(**{field: address}), 422, "bad-address")
    url = site.launch(**{field: 'HTTPS://Lucky.example:443/a?b=1&c="#d'})
    assert f'href="{ORIGIN}/a?b=1&amp;c=%22#d"' in casino.http.get(url).text


def test_a_replay_link_shows_one_own_round_for_a_while(casino, site, rival, monkeypatch):
    clock = Clock(monkeypatch)
    site.transfer(100)
    round, guests = casino.deal(site.seat(), WIN), casino.deal(casino.guest(), WIN)
    refused(rival.post("replays", round=round["id"]), 404, "no-such-round")
    refused(site.post("replays", round=guests["id"]), 404, "no-such-round")
    url = accepted(site.post("replays", round=round["id"]))["url"]
    for _ in range(2):
        page = casino.http.get(url, headers=IN_A_FRAME)
        assert setup_of(page)["replay"]["events"] == round["events"]  # So no hole card.
    assert ancestors(page) == ORIGIN
    clock.move(minutes=16)
    assert casino.http.get(url).status_code == 410
