"""Headers, crashes, the log and the metrics."""

import json
import logging
import re

import pytest
from fastapi.routing import iter_route_contexts
from prometheus_client.parser import text_string_to_metric_families

from cutcard.house.house import House
from cutcard.web.server.logs import JsonLines
from cutcard.web.server.settings import Settings
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import WIN, client_of

pytestmark = pytest.mark.databases("sqlite")

BROWSER = {"Accept": "text/html"}
SECRET = "the hole card is 8c"


@pytest.fixture
def log(caplog):
    """Gives the lines so far, as the server would write them."""
    caplog.set_level(logging.INFO, "cutcard")
    caplog.handler.setFormatter(JsonLines())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


@pytest.fixture
def crashing(monkeypatch):
    def crash(*_):
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise RuntimeError(SECRET) from error

    monkeypatch.setattr(House, "currencies", crash)


def series(casino, name):
    families = text_string_to_metric_families(casino.http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return {
        tuple(value for _, value in sorted(sample.labels.items())): sample.value
        for sample in samples
        if sample.name == f"cutcard_{name}"
    }


@pytest.mark.usefixtures("crashing")
def test_every_kind_of_response_has_the_headers(casino):
    casino.settings = Settings(guests_per_hour=1)
    casino.restart()
    get, post = casino.http.get, casino.http.post
    etag = get("/static/icon.svg").headers["etag"]
    responses = [
        get("/play/classic"),
        get("/office", follow_redirects=False),
        get("/static/icon.svg", headers={"If-None-Match": etag}),
        get("/nothing"),
        post("/api/v1/rounds", content=b" " * 70_000),
        post("/api/v1/guests"),
        get("/api/v1/currencies"),
    ]
    assert [each.status_code for each in responses] == [200, 303, 304, 404, 413, 429, 500]
    for response in responses:
        policy = dict(
            each.split(" ", 1) for each in response.headers["content-security-policy"].split("; ")
        )
        assert policy["default-src"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["cache-control"] in ("no-store", "no-cache")
    assert len({each.headers["x-request-id"] for each in responses}) == len(responses)


@pytest.mark.usefixtures("crashing")
def test_a_crash_is_a_problem_whose_id_finds_its_place_in_the_log(casino, log):
    response = casino.http.get("/api/v1/currencies", headers=BROWSER)
    id = refused(response, 500, "server-error")["request_id"]
    failure, request = log()
    assert id == response.headers["x-request-id"] == failure["request_id"] == request["request_id"]
    assert [error["type"] for error in failure["errors"]] == ["RuntimeError", "KeyError"]
    assert failure["errors"][0]["stack"][-1].endswith("crash")
    assert (request["status"], request["code"]) == (500, "server-error")

    page = casino.http.get("/", headers=BROWSER)
    assert (page.status_code, page.headers["content-type"]) == (500, "text/html; charset=utf-8")
    assert page.headers["x-request-id"] in words(page)
    assert SECRET not in f"{log()} {response.text} {page.text}"


def test_a_request_is_logged_without_anything_that_it_carried(casino, player, log):
    round = casino.deal(player, WIN, client_seed="typed-seed")
    player.fetch(round)
    casino.http.get("/office/setup?token=typed-token")
    casino.http.post("/api/v1/sessions", json={"password": "typed-password"})
    casino.http.request("TYPED", "/typed-path")
    assert [(line["method"], line["route"], line["status"], line["code"]) for line in log()] == [
        ("POST", "/api/v1/rounds", 200, None),
        ("GET", "/api/v1/rounds/{id}", 200, None),
        ("GET", "/office/setup", 403, "bad-setup-link"),
        ("POST", "/api/v1/sessions", 422, "bad-request"),
        ("other", "other", 404, "not-found"),
    ]
    seen = f"{log()} {casino.http.get('/metrics').text}"
    assert not re.search(f"typed|{player.token}|{round['id']}", seen, re.IGNORECASE)


def test_text_cannot_break_out_of_its_line():
    text = 'a\n{"level": "error"}\r\x1b[2J\u2028\ud800 %s'
    # Not through a logger, since pytest's workers cannot pass on half a surrogate pair.
    line = JsonLines().format(
        logging.LogRecord("cutcard", logging.WARNING, "", 0, "%s", (text,), None)
    )
    assert json.loads(line)["message"] == text
    assert line.isprintable()


def test_requests_are_counted_and_timed(casino, player):
    round = casino.deal(player, WIN)
    accepted(player.act(round, "stand"))
    refused(player.act(round, "stand"), 409)
    casino.http.get("/static/icon.svg")
    actions = "POST", "/api/v1/rounds/{id}/actions"
    assert series(casino, "http_requests_total") == {
        ("POST", "/api/v1/guests", "200"): 1,
        ("POST", "/api/v1/rounds", "200"): 1,
        (*actions, "200"): 1,
        (*actions, "409"): 1,
        ("GET", "/static/*", "200"): 1,
    }
    assert series(casino, "http_request_duration_seconds_count")[actions] == 2
    assert series(casino, "problems_total") == {("stale-step",): 1}


def test_a_routes_label_is_its_pattern_whatever_the_path_holds(casino):
    contexts = iter_route_contexts(casino.http.app.routes)
    patterns = {each.path_format for each in contexts if each.methods} - {"/openapi.json"}
    for pattern in patterns:
        casino.http.request("TRACE", re.sub(r"{\w+}", "odd", pattern))
    casino.http.get("/odd/path")
    casino.http.get("/fonts/odd/path")
    labels = {route for _, route, _ in series(casino, "http_requests_total")}
    assert labels == patterns | {"other", "/fonts/*"}


def test_metrics_are_for_this_machine_alone(casino):
    app = casino.http.app
    assert client_of(app).get("/metrics").status_code == 200
    for stranger in (
        client_of(app, "198.51.100.7"),
        client_of(app, **{"X-Forwarded-For": "127.0.0.1"}),
        client_of(app, Host="rebound.example"),
    ):
        problem = refused(stranger.get("/metrics"), 403, "metrics-private")
        assert "CUTCARD_METRICS_TOKEN" in problem["detail"]


def test_with_a_token_metrics_are_for_whoever_has_it(casino, player):
    casino.settings = Settings(metrics_token="t" * 16)
    casino.restart()

    def scrape(token):
        headers = {"Host": "cutcard:8000", "Authorization": f"Bearer {token}"}
        return client_of(casino.http.app, "198.51.100.7", **headers).get("/metrics")

    assert scrape("t" * 16).status_code == 200
    for response in (scrape("t" * 15), scrape(player.token), casino.http.get("/metrics")):
        refused(response, 403, "metrics-private")


def test_a_load_balancer_may_ask_with_head(casino):
    assert casino.http.head("/healthz").status_code == 200
