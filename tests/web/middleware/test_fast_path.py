"""The short way to a deal or an action answers just as FastAPI's own does."""

import pytest

from cutcard.web.middleware import fast_path
from tests.support.clients.player import accepted, main
from tests.support.house.casino import LOW

pytestmark = pytest.mark.databases("sqlite")

BODIES = [
    '{"step": 0, "action": "split"}',
    '{"step": 7, "action": "hit"}',
    '{"step": 0, "action": "hit", "action": "dance"}',
    '{"step": 0.0, "action": "hit"}',
    '{"step": "0", "action": "hit"}',
    '{"step": false, "action": "hit"}',
    '{"step": NaN, "action": "hit"}',
    '{"step": 1e400, "action": "hit"}',
    '{"step": 100000000000000000000000, "action": "hit"}',
    '{"step": 1' + "0" * 5000 + ', "action": "hit"}',
    '{"step": 0, "action": "\\ud800"}',
    '{"step": 0, "action": "h\\u0000t"}',
    '{"step": 0, "action": "hit", "seat": 1}',
    '{"step": 0, "action": "hit", "tip": 1}',
    '\ufeff{"step": 0, "action": "split"}',
    '{"step": 0, "action": "split"} x',
    "[]",
    "",
]


def seen(response):
    headers = dict(response.headers) | {"x-request-id": None, "cutcard-time": None}
    return response.status_code, headers, response.content


def test_both_ways_give_the_same_answers(casino, player, monkeypatch):
    bets = [main()]
    round = casino.deal(player, LOW, bets=bets, key="deal")
    path = f"rounds/{round['id']}/actions"

    def answers():
        yield player.start(bets=bets, key="deal")
        yield player.start(bets=bets, key="")
        yield player.start(bets=bets, key="k" * 256)
        yield player.start("no-such-game")
        yield player.post(path, BODIES[0], content_type="text/plain")
        yield casino.http.post(f"/api/v1/{path}", json={"step": 0, "action": "hit"})
        yield from (player.post(path, body) for body in BODIES)

    short = list(map(seen, answers()))
    monkeypatch.setattr(fast_path, "_ROUTES", ())
    assert short == list(map(seen, answers()))


def test_an_ordinary_action_takes_the_short_way(casino, player, monkeypatch):
    monkeypatch.setattr(casino.http.app.router, "middleware_stack", None)
    assert accepted(player.act(casino.deal(player, LOW), "stand"))["finished"]
