"""Wrong passwords stop the one who guesses, and nobody else."""

import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.web.server.settings import Settings
from tests.support.clients.operator import API, PASSWORD
from tests.support.clients.player import accepted
from tests.support.house.casino import app_for, client_of

ANN, BOB, PROXY = "198.51.100.7", "198.51.100.8", "192.0.2.1"
ROUTES = f"{API}/sessions", "/api/v1/sessions"


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


@pytest.fixture(params=ROUTES, ids=["office", "players"])
def route(request, admin, player):
    accepted(player.send("POST", "account", name="ada", password=PASSWORD))
    return request.param


def signs_in(client, route):
    return client.post(route, json={"name": "ada", "password": PASSWORD}).status_code == 200


def guesses(clients, route, name="ada"):
    """How many of them had a password checked."""
    bodies = ({"name": name.format(n), "password": "wrong"} for n in range(len(clients)))
    statuses = [
        each.post(route, json=body).status_code for each, body in zip(clients, bodies, strict=True)
    ]
    assert set(statuses) <= {401, 429}
    return statuses.count(401)


def via(app, proxy, client):
    return client_of(app, proxy, **{"X-Forwarded-For": client})


@pytest.mark.parametrize(
    ("network", "checked"), [("2001:db8::{:x}", 5), ("2001:db8:0:{:x}::1", 15), ("10.0.0.{}", 15)]
)
@pytest.mark.databases("sqlite")
def test_one_network_cannot_lock_a_name_out(casino, route, network, checked):
    app = casino.http.app
    assert guesses([client_of(app, network.format(n)) for n in range(55)], route) == checked
    assert signs_in(client_of(app, "2001:db8:1::1"), route)


def test_many_networks_get_fifty_guesses_at_a_name(casino, route):
    assert guesses([client_of(casino.http.app, f"10.0.{n}.1") for n in range(55)], route) == 50


@pytest.mark.parametrize("named", [(), (PROXY,), ("203.0.113.1",)], ids=["none", "it", "another"])
@pytest.mark.databases("sqlite")
def test_a_guesser_behind_a_proxy_locks_out_no_neighbour(casino, route, named):
    app = app_for(casino.house, Settings(trusted_proxies=named))
    guesser = [via(app, PROXY, f"10.{n}.0.1, {BOB}") for n in range(30)]  # He wrote the first.
    assert (guesses(guesser, route), guesses(guesser, route, "name{}")) == (5, 15)
    assert signs_in(via(app, PROXY, ANN), route)


@pytest.mark.databases("sqlite")
def test_a_guesser_who_poses_as_a_proxy_locks_out_only_his_own_network(casino, route):
    app = casino.http.app
    posing = [via(app, f"2001:db8:0:{n}::1", f"10.{n}.0.1") for n in range(55)]
    himself = [client_of(app, f"2001:db8:0:{n}::1") for n in range(25)]
    assert guesses(posing + himself, route) == 30
    assert signs_in(client_of(app, ANN), route)


@pytest.mark.databases("sqlite")
def test_a_proxy_that_gives_no_address_is_not_taken_for_one_guesser(casino, route):
    everyone = client_of(casino.http.app, **{"X-Forwarded-Proto": "https"})
    assert (guesses([everyone] * 25, route, "name{}"), guesses([everyone] * 20, route)) == (25, 20)
    assert signs_in(everyone, route)
    assert guesses([everyone] * 35, route) == 30
    assert signs_in(casino.http, route)
