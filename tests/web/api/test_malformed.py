"""No body, however broken, gets a 5xx or changes anything."""

import json
from contextlib import closing

import pytest

from tests.support.clients.player import main, refused
from tests.support.house.casino import WIN, Casino

BODIES = {
    "empty": b"",
    "cut short": b'{"amount": 1',
    "null": b"null",
    "list": b"[]",
    "number": b"100",
    "text": b'"stand"',
    "no fields": b"{}",
    "not UTF-8": b'{"\xff\xfe": 1}',
    "NUL": b"\0\0\0\0\0",
    "surrogate key": rb'{"\ud800": 1, "amount": 1}',
    "raw surrogate": b'{"game": "?", "step": "?", "amount": "?"}'.replace(b"?", b"\xed\xa0\x80"),
    "long key": b'{"amount": 1, "step": 0, "action": "hit", "%s": 1}' % (b"k" * 9000),
    "deep lists": b"[" * 30_000 + b"]" * 30_000,
    "deep objects": b'{"a":' * 9000 + b"1" + b"}" * 9000,
    "deep amount": b'{"amount": %s}' % (b"[" * 500 + b"]" * 500),
}
ODD_VALUES = ["\ud800", "\0", "{max}", "x" * 9000, "", 1.5, 10**4000, True, [[]], {"a": {}}]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with closing(Casino.stacked(tmp_path_factory.mktemp("malformed"))) as casino:
        player = casino.guest()
        round = casino.deal(player, WIN, "bust-bonus")
        casino.shuffler.stack(WIN)
        good = {
            "deposits": {"amount": 100},
            "rounds": {"game": "classic", "bets": [main()]},
            f"rounds/{round['id']}/actions": {"step": 0, "action": "stand"},
        }
        yield casino, player, good


def assert_refused(casino, player, route, body):
    with casino.unchanged():
        response = player.post(route, body, key="key")
    assert 400 <= response.status_code < 500, body[:80]
    refused(response, response.status_code)["detail"].encode()  # No half of a surrogate pair.


@pytest.mark.parametrize("name", BODIES)
def test_a_broken_body(table, name):
    casino, player, good = table
    for route in good:
        assert_refused(casino, player, route, BODIES[name])


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
def test_an_odd_value_in_any_field(table, value):
    casino, player, good = table
    for route, body in good.items():
        for field in [*body, "unknown"]:
            assert_refused(casino, player, route, json.dumps(body | {field: value}))
    for field in main():
        body = {"game": "classic", "bets": [main() | {field: value}]}
        assert_refused(casino, player, "rounds", json.dumps(body))


@pytest.mark.parametrize("seed", ["\ud800", "a\0b", "a\n", "x" * 257, 7], ids=range(5))
def test_a_client_seed_is_a_short_line_of_text(table, seed):
    casino, player, good = table
    with casino.unchanged():
        response = player.post("rounds", json.dumps(good["rounds"] | {"client_seed": seed}))
    assert "client_seed" in refused(response, 422, "bad-request")["detail"]


# A page on another site can send the first three without asking our leave.
@pytest.mark.parametrize(
    "content_type", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", ""]
)
def test_good_json_under_another_content_type(table, content_type):
    casino, player, good = table
    for route, body in good.items():
        with casino.unchanged():
            response = player.post(route, json.dumps(body), content_type=content_type)
        assert "application/json" in refused(response, 422, "bad-request")["detail"]


def test_the_sentence_names_the_field(table):
    _, player, _ = table
    problem = refused(player.start(bets=[main(), {"seat": 2, "amount": 100}]), 422)
    assert problem["detail"] == "bets.1.bet: Field required."
