import pytest
from fastapi import Request, Response

from cutcard.web.identity import COOKIE, remember
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import WIN, dump


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Authorization": "Bearer"},
        {"Authorization": "Bearer wrong"},
        {"Authorization": b"Bearer \xff\xfe"},
        {"Authorization": "Basic YTpi"},
        {"Cookie": f"{COOKIE}=wrong"},
        {"Cookie": f"{COOKIE}="},
    ],
)
@pytest.mark.databases("sqlite")  # It is refused before anything is stored.
def test_a_stranger_is_told_how_to_sign_in(casino, player, headers):
    id = casino.deal(player, WIN)["id"]
    with casino.unchanged():
        for method, route, body in [
            ("GET", "me", None),
            ("GET", f"rounds/{id}", None),
            ("POST", "deposits", {"amount": 100}),
            ("POST", "rounds", {"game": "quantum", "bets": []}),
            ("POST", f"rounds/{id}/actions", {"step": 0, "action": "stand"}),
        ]:
            response = casino.http.request(method, f"/api/v1/{route}", json=body, headers=headers)
            assert "/api/v1/guests" in refused(response, 401, "not-signed-in")["detail"]
            assert response.headers["www-authenticate"] == "Bearer"


def test_the_cookie_stands_for_the_token(casino, player):
    cookie = {"Cookie": f"{COOKIE}={player.token}"}
    accepted(casino.http.post("/api/v1/deposits", json={"amount": 5}, headers=cookie))
    assert player.me()["balance"] == 100_005


def test_a_bearer_token_overrules_the_cookie_even_when_wrong(casino, player):
    other = casino.guest()
    casino.http.cookies.set(COOKIE, other.token)
    assert accepted(player.deposit(5))["balance"] == 100_005
    assert other.me()["balance"] == 100_000
    refused(casino.http.get("/api/v1/me", headers={"Authorization": "Bearer wrong"}), 401)


def test_another_players_round_looks_like_no_round(casino, player):
    round, other = casino.deal(player, WIN), casino.guest()
    with casino.unchanged():
        theirs = refused(other.get(f"rounds/{round['id']}"), 404, "no-such-round")
        assert refused(other.act(round, "stand"), 404) == theirs
        assert refused(other.act(round, "stand", step=7), 404) == theirs
    nobodys = refused(other.get("rounds/0"), 404)
    assert theirs["detail"].replace(round["id"], "0") == nobodys["detail"]


def test_the_database_holds_no_token(casino, player):
    stored = "".join(dump(casino.url))
    assert player.token not in stored
    assert player.token.encode().hex() not in stored.lower()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_kept_from_scripts_and_other_sites(scheme):
    scope = {"type": "http", "scheme": scheme, "path": "/", "headers": [(b"host", b"localhost")]}
    response = Response()
    remember(Request(scope), response, "token")
    attributes = set(response.headers["set-cookie"].split("; "))
    assert attributes >= {f"{COOKIE}=token", "HttpOnly", "SameSite=lax", "Path=/"}
    assert ("Secure" in attributes) == (scheme == "https")
