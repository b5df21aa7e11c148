"""What another site's page can do to the server through a browser: link to it."""

import pytest

from cutcard.web.server.settings import Settings
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused
from tests.support.clients.site import Site
from tests.support.house.casino import app_for, client_of

pytestmark = pytest.mark.databases("sqlite")

PUBLIC = "https://cards.example"


def test_only_loopback_names_and_ip_addresses_are_served(casino):
    def games(host):
        return casino.http.get("/api/v1/games", headers={"Host": host, "Origin": f"http://{host}"})

    for host in ("localhost:8000", "LOCALHOST.", "a.localhost", "[::1]:80", "[::1]", "192.0.2.9:1"):
        accepted(games(host))
    for host in ("evil.example:8000", "localhost.evil.example", "127.0.0.1.example", "xlocalhost"):
        assert "--public-url" in refused(games(host), 421, "unknown-host")["detail"]


def test_a_person_at_an_unknown_name_is_told_what_to_do_and_a_health_check_passes(casino):
    visitor = client_of(casino.http.app, Host="cards.lan:8000", Accept="text/html")
    with casino.unchanged():
        for path in ("/play/classic", "/lab", "/office"):
            page = visitor.get(path)
            assert page.status_code == 421
            assert "cards.lan" in words(page)
            assert "--public-url" in words(page)
    assert visitor.get("/static/icon.svg").status_code == 200
    accepted(visitor.get("/healthz"))


def test_a_public_url_is_served_as_tls_whatever_the_proxy_leaves_out(casino):
    app = app_for(casino.house, Settings(public_urls=(PUBLIC,)))
    page = client_of(app, Host="cards.example").get("/play/classic")
    assert "; Secure" in page.headers["set-cookie"]
    accepted(client_of(app, Host="127.0.0.1:8000", Origin=PUBLIC).post("/api/v1/guests"))
    refused(client_of(app, Host="www.cards.example").get("/api/v1/games"), 421)
    from_within = client_of(app, Host="10.0.0.5:8000")
    link = accepted(Site(casino).post("launches", http=from_within, game="qbjp"))
    assert link["url"].startswith(f"{PUBLIC}/launch/")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_sites_page_changes_nothing_and_spends_no_allowance(casino, headers):
    app = app_for(casino.house, Settings(open_lab=True, requests_per_minute=1))
    foreign = client_of(app, **headers)
    with casino.unchanged():
        refused(foreign.get("/play/classic"), 403, "cross-origin")
        for path in ("/api/v1/guests", "/api/v1/sessions", "/api/v1/rounds", "/lab/play"):
            refused(foreign.post(path), 403, "cross-origin")
        assert foreign.post("/office/sign-in", data={"name": "ada"}).status_code == 403
    own = client_of(app, Origin="http://localhost", **{"Sec-Fetch-Site": "same-origin"})
    accepted(own.post("/api/v1/guests"))


def test_another_site_may_link_to_a_page_but_not_send_a_form(casino):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert casino.http.get("/play/classic", headers=link).status_code == 200
    refused(casino.http.post("/api/v1/guests", headers=link), 403, "cross-origin")
