"""Walks the application's own list of routes, so that a new route cannot escape these checks."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi.routing import iter_route_contexts

from tests.support.clients.operator import API, Operator
from tests.support.clients.player import accepted
from tests.support.clients.site import Site
from tests.support.house.casino import Casino, dump

pytestmark = pytest.mark.usefixtures("no_studies")

HOLE_CARD = "7c"
NAME, SEED, BALANCE = "Wilhelmina", "her-own-seed", 7_654_321
# All that can be reached without being an operator. Each has tests of its own.
UNGUARDED = {
    ("GET", "/office/sign-in"),
    ("POST", "/office/sign-in"),
    ("GET", "/office/setup"),
    ("POST", "/office/setup"),
    ("POST", f"{API}/sessions"),
    ("POST", f"{API}/setup"),
}
# What any operator may do to their own session and password.
THEIR_OWN = {
    ("POST", "/office/sign-out"),
    ("DELETE", f"{API}/sessions/current"),
    ("POST", "/office/password"),
    ("POST", f"{API}/password"),
}


@pytest.fixture
def house(tmp_path):
    """One player has a name, chips and an open round, and one game is in preview."""
    with closing(Casino.stacked(tmp_path)) as casino:
        admin, owner = Operator(casino), casino.guest()
        accepted(admin.request("POST", "versions?file_name=unreleased.toml", content=b"decks = 2"))
        accepted(admin.post(f"players/{owner.id}/name", name=NAME))
        accepted(owner.deposit(BALANCE - 100_000 + 100))
        grant = admin.grant(owner.id)
        round = casino.deal(owner, f"Ts 9d 8h {HOLE_CARD} 2s", client_seed=SEED)
        yield SimpleNamespace(
            casino=casino,
            admin=admin,
            reader=Operator(casino, "rita", "read-only"),
            owner=owner,
            round=round,
            values={
                "players": owner.id,
                "sites": Site(casino).id,
                "id": round["id"],
                "round_id": round["id"],
                "game_id": "classic",
                "code": "FUN",
                "version": admin.newest("classic"),
                "grant_id": grant,
            },
        )


def routes(house, in_office):
    found = {
        (method, route.path)
        for route in iter_route_contexts(house.casino.http.app.routes)
        for method in route.methods or ()
        if method != "HEAD" and ("/office" in route.path) == in_office
    }
    assert len(found) > 12
    return sorted(found - UNGUARDED)


def call(house, method, path, headers):
    """Aims the route at the owner, their round and their grant."""

    def fill(match):
        return f"{match[1]}/{house.values.get(match[1], house.values.get(match[2], 1))}"

    url = re.sub(r"([^/]*)/\{(\w+)[^}]*\}", fill, path)
    body = None if method == "GET" else {"step": 0, "action": "stand"}
    house.casino.http.cookies.clear()
    return house.casino.http.request(
        method, url, headers=headers, json=body, follow_redirects=False
    )


def as_bearer(token):
    return {"Authorization": f"Bearer {token}"}


def as_cookies(token):
    return {"Cookie": f"cutcard_office={token}; cutcard_player={token}"}


def test_the_office_turns_away_strangers_and_players(house):
    token = house.owner.token
    with house.casino.unchanged():
        for method, path in routes(house, in_office=True):
            for headers in ({}, as_bearer(token), as_cookies(token)):
                response = call(house, method, path, headers)
                if path.startswith(API):
                    assert response.status_code == 401, (method, path)
                else:
                    assert response.status_code == 303, (method, path)
                    assert response.headers["location"].startswith("/office/sign-in")
                    assert not response.content


def test_a_read_only_operator_changes_nothing_and_cannot_play(house):
    browser = house.reader.cookie | {"X-CSRF-Token": house.reader.csrf}
    with house.casino.unchanged():
        for method, path in routes(house, in_office=True):
            if (method, path) not in THEIR_OWN and (method != "GET" or "/preview" in path):
                for headers in (as_bearer(house.reader.token), browser):
                    response = call(house, method, path, headers)
                    assert response.status_code == 403, (method, path)
                    assert "needs an admin" in response.text


def test_no_change_is_made_with_a_cookie_alone(house):
    with house.casino.unchanged():
        for method, path in routes(house, in_office=True):
            for csrf in ({}, {"X-CSRF-Token": house.reader.csrf}) if method != "GET" else ():
                response = call(house, method, path, house.admin.cookie | csrf)
                assert response.status_code == 403, (method, path)
                assert "came from another site" in response.text


def test_outside_the_office_nobody_gets_at_another_player(house):
    def owners_rows():
        marks = house.round["id"], NAME, str(BALANCE)
        return [row for row in dump(house.casino.path) if any(mark in row for mark in marks)]

    before = owners_rows()
    private = re.compile(f"{NAME}|{SEED}|{BALANCE}|76,543.21|{house.round['id']}")
    operators = as_bearer(house.admin.token), house.reader.cookie
    for method, path in routes(house, in_office=False):
        others = as_bearer(house.casino.guest().token), as_cookies(house.casino.guest().token)
        for headers in ({}, *others, *operators):
            response = call(house, method, path, headers)
            if house.round["id"] in response.url.path:
                assert response.status_code in (401, 404, 422), (method, path)
                assert SEED not in response.text, (method, path)
            elif response.is_success:
                assert not private.search(response.text), (method, path)
                # An operator may start a draft from a game in preview.
                lists_previews = path == "/lab" and headers in operators
                assert ("unreleased" in response.text.lower()) == lists_previews, (method, path)
    assert owners_rows() == before
    assert private.search(call(house, "GET", "/api/v1/me", as_bearer(house.owner.token)).text)


def test_operators_read_everything_but_a_hole_card_or_a_secret(house):
    query = house.casino.query
    seeds = query("SELECT server_seed FROM shoes UNION SELECT next_server_seed FROM players")
    hidden = [seed.hex() for (seed,) in seeds]
    secret = re.compile("|".join([*hidden, rf"[\"'> ]{HOLE_CARD}[\"'<, ]", "7♣", "argon2"]))
    seen = ""
    for method, path in routes(house, in_office=True):
        if method == "GET":
            for operator in (house.admin,) if "/preview" in path else (house.admin, house.reader):
                response = call(house, method, path, operator.cookie)
                assert response.status_code in (200, 202, 303, 404, 422), path
                assert "sign-in" not in response.headers.get("location", ""), path
                assert not secret.search(response.text), path
                seen += response.text
    assert all(shown in seen for shown in (NAME, SEED, '"9d"'))

    house.owner.finish(house.round)  # The search would have found the card, had it been there.
    assert secret.search(house.reader.get(f"rounds/{house.round['id']}").text)
    assert secret.search(house.reader.page(f"rounds/{house.round['id']}/replay").text)
