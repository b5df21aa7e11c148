"""The limits on size, nesting and rate, with and without a proxy."""

import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutcard.web.middleware.guards import is_deeper
from cutcard.web.middleware.rate_limits import RateLimited, RateLimits, share_in
from cutcard.web.server.settings import DEFAULTS, Settings
from tests.support.clients.operator import words
from tests.support.clients.player import Player, accepted, refused
from tests.support.clients.site import Site
from tests.support.house.casino import app_for, client_of

pytestmark = pytest.mark.databases("sqlite")

PROXY, ANN, BOB = "192.0.2.1", "198.51.100.7", "198.51.100.8"


@pytest.fixture
def clock(monkeypatch):
    """Stands still, in seconds, until a test moves it."""

    def clock():
        return int(clock.now * 10**9)

    clock.now = 1000
    monkeypatch.setattr(time, "monotonic_ns", clock)
    return clock


@pytest.fixture
def server(casino):
    """Takes settings, and gives a function that connects from an address."""

    def server(**settings):
        app = app_for(casino.house, Settings(**settings))
        return lambda address=ANN, **headers: client_of(app, address, **headers)

    return server


def forwarded(*addresses):
    return {"X-Forwarded-For": ", ".join(addresses), "X-Forwarded-Proto": "https"}


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_may_reach_its_limit_but_not_pass_it(casino, player, sent):
    def deposit(size):
        headers = {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}
        body = sent(b'{"amount": 1}'.ljust(size))
        return casino.http.post("/api/v1/deposits", content=body, headers=headers)

    with casino.unchanged():
        assert "65536 bytes" in refused(deposit(65_537), 413, "body-too-large")["detail"]
    accepted(deposit(65_536))


def test_a_rule_file_has_a_limit_of_its_own(casino, admin):
    casino.settings = Settings(max_body_bytes=1024, max_rule_file_bytes=2000)
    casino.restart()
    accepted(admin.upload("classic", "decks = 2".ljust(2000)))
    with casino.unchanged():
        too_long = "decks = 4".ljust(2001)
        problem = refused(admin.upload("classic", too_long), 413, "body-too-large")
        page = admin.submit("versions", files={"file": ("mine.toml", too_long)})
    assert problem["detail"] == "A rule file is at most 2000 bytes."
    assert page.status_code == 413
    assert problem["detail"] in words(page)


@pytest.mark.parametrize("opens", ["[", "{a="])
def test_a_rule_file_that_nests_without_end_is_refused(admin, opens):
    refused(admin.upload("classic", f"decks = {opens * 30_000}"), 422, "bad-rules")


def test_json_may_nest_to_its_limit_but_not_past_it(player):
    def nested(depth):
        return player.post("deposits", f'{{"amount": {"[" * (depth - 1)}{"]" * (depth - 1)}}}')

    refused(nested(32), 422, "bad-request")
    assert "32 deep" in refused(nested(33), 400, "body-too-deep")["detail"]


def depth_of(value):
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(depth_of, value), default=0) if isinstance(value, list) else 0


TEXT = st.text('[]{}"\\a\u225b', max_size=6)  # In UTF-16 the last is a bracket and a quote.
JSON = st.recursive(TEXT, lambda of: st.lists(of) | st.dictionaries(TEXT, of), max_leaves=8)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(JSON, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_brackets_in_text_are_not_nesting(value, encoding):
    body = json.dumps([value], ensure_ascii=False).encode(encoding)
    assert is_deeper(body, depth_of(value))
    assert not is_deeper(body, depth_of(value) + 1)


def test_an_address_waits_as_long_as_it_is_told_and_no_other_does(server, clock):
    connect = server(requests_per_minute=3)
    for _ in range(3):
        accepted(connect().get("/api/v1/currencies"))
    response = connect().get("/api/v1/currencies")
    assert "3 a minute" in refused(response, 429, "too-many-requests")["detail"]
    assert response.headers["retry-after"] == "20"
    accepted(connect(BOB).get("/api/v1/currencies"))
    accepted(connect().get("/healthz"))
    assert connect().get("/static/icon.svg").status_code == 200
    clock.now += 19
    assert connect().get("/api/v1/currencies").headers["retry-after"] == "1"
    clock.now += 1
    accepted(connect().get("/api/v1/currencies"))


def test_guests_are_limited_however_they_come(casino, server, clock):
    connect = server(guests_per_hour=2)
    browser = connect(Accept="text/html")
    accepted(connect().post("/api/v1/guests"))
    for _ in range(2):  # The second visit is not a new guest.
        assert browser.get("/play/classic").status_code == 200
    demo = Site(casino).launch(None)
    with casino.unchanged():
        assert connect().get(demo).status_code == 429
        for path in ("/api/v1/guests", "/api/v1/guests%0A"):
            refused(connect().post(path), 429, "too-many-guests")
        page = connect(Accept="text/html").get("/play/classic")
    assert (page.status_code, page.headers["retry-after"]) == (429, "1800")
    assert "the limit is 2 an hour; try again in 30 min." in words(page)


def test_deposits_are_limited_and_play_goes_on(casino, server, clock):
    player = Player(server(deposits_per_hour=1)())
    accepted(player.deposit(5))
    refused(player.deposit(5), 429, "too-many-deposits")
    assert player.me()["balance"] == 100_005


def test_behind_a_named_proxy_each_client_has_its_own_limit(server, clock):
    connect = server(guests_per_hour=1, trusted_proxies=("192.0.2.0/24",))

    def status(peer, *addresses):
        return connect(peer, **forwarded(*addresses)).post("/api/v1/guests").status_code

    assert [status(PROXY, ANN), status(PROXY, BOB), status(PROXY, ANN)] == [200, 200, 429]
    assert status(PROXY, "203.0.113.5", ANN) == 429  # The client wrote the first itself.
    assert status(PROXY, ANN, "192.0.2.2") == 429  # Through two proxies.
    assert status(ANN, "203.0.113.5") == 429


def test_only_a_named_proxy_is_believed_about_tls(server, caplog):
    named = server(trusted_proxies=(PROXY,))(PROXY, Host="203.0.113.9", **forwarded(ANN))
    response = named.get("/play/classic")
    assert "; Secure" in response.headers["set-cookie"]
    assert response.headers["strict-transport-security"] == "max-age=31536000"
    link = named.get("/office/", follow_redirects=False).headers["location"]
    assert link == "https://203.0.113.9/office"

    unnamed = server()(PROXY, **forwarded(ANN))
    for _ in range(2):
        response = unnamed.get("/play/classic")
        assert "; Secure" not in response.headers["set-cookie"]
        assert "strict-transport-security" not in response.headers
    assert caplog.text.count(f"if {PROXY} is your proxy, name it with --trusted-proxy") == 1


def test_an_unnamed_proxy_on_this_machine_keeps_cookies_secure_but_gives_no_address(server, clock):
    connect = server(guests_per_hour=1)
    assert (
        "; Secure"
        in connect("127.0.0.1", **forwarded(ANN)).get("/play/classic").headers["set-cookie"]
    )
    assert connect("127.0.0.1", **forwarded(BOB)).post("/api/v1/guests").status_code == 429


def is_let_in(allowance, address, version="1.1", **headers):
    sent = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"client": (address, 1), "http_version": version}
    try:
        allowance.take(scope | {"headers": [(b"host", b"localhost:8000"), *sent]})
    except RateLimited:
        return False
    return True


def test_the_default_rates_are_those_for_a_public_site(clock):
    rate_limits = RateLimits(DEFAULTS)
    limited = rate_limits.requests, rate_limits.guests, rate_limits.deposits, rate_limits.lab_tables
    let_in = [sum(is_let_in(each, ANN) for _ in range(7000)) for each in limited]
    assert let_in == [6000, 200, 1000, 200]
    assert all(is_let_in(each, "127.0.0.1") for each in limited for _ in range(7000))


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"public_urls": ("https://cards.example",)}, {}),
        ({"trusted_proxies": (PROXY,)}, {}),
        ({"guests_per_hour": 200}, {}),
        ({}, {"x-forwarded-for": ANN}),
        ({}, {"x-real-ip": ANN}),
        ({}, {"forwarded": f"for={ANN}"}),
        ({}, {"host": "203.0.113.9"}),
        ({}, {"version": "1.0"}),
    ],
)
def test_loopback_is_limited_at_any_sign_of_a_proxy_or_by_a_rate_that_is_given(clock, given, sent):
    guests = RateLimits(Settings(**given)).guests
    assert sum(is_let_in(guests, "127.0.0.1", **sent) for _ in range(300)) == 200


def test_zero_is_no_limit(clock):
    guests = RateLimits(Settings(guests_per_hour=0)).guests
    assert all(is_let_in(guests, ANN) for _ in range(25_000))


def test_an_ipv6_network_is_one_address_and_ipv4_is_not_such_a_network(clock):
    guests = RateLimits(Settings(guests_per_hour=1)).guests
    addresses = "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", f"::ffff:{ANN}", f"::ffff:{BOB}"
    assert [is_let_in(guests, each) for each in addresses] == [True, False, True, True, True]
    assert not is_let_in(guests, ANN)


def test_workers_share_one_allowance(tmp_path, clock):
    share_in(tmp_path)
    shared = Settings(guests_per_hour=3, shared_directory=tmp_path)
    workers = [RateLimits(shared).guests for _ in range(2)]
    assert [is_let_in(worker, ANN) for worker in workers * 2] == [True, True, True, False]


def test_a_crowd_neither_frees_a_busy_address_nor_is_blamed_for_it(clock):
    guests = RateLimits(Settings(guests_per_hour=5)).guests
    while is_let_in(guests, ANN):
        pass
    assert all(is_let_in(guests, f"10.0.{n // 256}.{n % 256}") for n in range(6000))
    assert not is_let_in(guests, ANN)
