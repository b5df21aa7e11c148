"""Two houses that differ only in hidden cards and server seeds say the same, byte for byte.

Clocks, tokens and rounds' ids are made the same in both, so only commitments, requests' ids and
durations are set aside. The routes come from the application, so a new one cannot escape.
"""

import hashlib
import io
import itertools
import json
import logging
import os
import re
import secrets
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from fastapi.routing import iter_route_contexts

from cutcard.house.players import player_store
from cutcard.house.storage import schema
from cutcard.house.storage.packing import unpack
from cutcard.house.tables import round_store
from cutcard.house.tables.shared import clock, procedure, table_store
from cutcard.rules.errors import Refusal
from cutcard.web.server.logs import JsonLines
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main
from tests.support.clients.table import Table
from tests.support.house.casino import WIN, Casino

pytestmark = pytest.mark.usefixtures("no_studies")

# The cards in sight, the two ways that the rest may lie, and the actions taken.
TABLES = {
    "classic": ("8s 6d 8h", ("Kc 2d 9d 9s 9h", "4c As Ah Td Ts"), []),
    "quantum": ("5s Ad 6h", ("Kc Td 2d", "4c 2s Ts 9s"), ["decline"]),  # No peek.
    "break-the-house": ("9s Ad 7h", ("Kc 2d 9d", "4c Ks 9h 9s"), []),  # Before the peek.
    "bust-bonus": ("Ts 6d 9h", ("Kc Kd", "4c As"), ["stand"]),  # At the last call.
}
COSTLY = {"double", "split", "insure", "bust-bonus"}
NOW = datetime.now(UTC)


class _Stopped(datetime):
    @classmethod
    def now(cls, tz=None):
        return NOW


class Listener(logging.Handler):
    """Notes all that one house says: replies, log lines, and what its coach is told."""

    def __init__(self, casino):
        super().__init__()
        self.casino, self.heard = casino, []
        casino.http.event_hooks["response"].append(self.hear)

    def emit(self, record):
        line = json.loads(JsonLines().format(record))
        self.heard.append(("log", str(line | dict.fromkeys(["time", "duration_ms", "request_id"]))))

    def submit(self, _lane, _task, question):
        self.heard.append(("coach", repr(question[-1])))
        raise Refusal("coach-unavailable", "this coach only listens")

    def hear(self, response):
        headers = dict(response.headers) | {"x-request-id": None, "cutcard-time": None}
        body = response.read()
        if is_packed := body.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(body)) as book:
                body = b"".join(book.read(name) for name in book.namelist() if "xl/" in name)
        if is_timed := response.url.path == "/metrics":
            body = re.sub(rb"(_bucket|_sum|_created)(\{.*\})? \S+", rb"\1\2", body)
        if is_packed or is_timed:
            headers["content-length"] = None
        said = f"{response.status_code} {headers} {body.decode()}"
        self.heard.append((f"{response.request.method} {response.url.path}", said))

    def transcript(self):
        seeds = self.casino.query("SELECT server_seed FROM shoes")
        seeds += self.casino.query("SELECT next_server_seed FROM players")
        seeds += self.casino.query("SELECT next_server_seed FROM shared_tables")
        commitments = re.compile("|".join(hashlib.sha256(seed).hexdigest() for (seed,) in seeds))
        return [(where, commitments.sub("…", said)) for where, said in self.heard]


def ask_everything(casino, player, admin, rounds, preview, table):
    routes = {
        (method, route.path)
        for route in iter_route_contexts(casino.http.app.routes)
        for method in route.methods or ()
    }
    known = {"players": player.id, "code": "FUN", "version": admin.newest("classic")}
    known["tables"] = table.id
    as_operator = admin.cookie | {"X-CSRF-Token": admin.csrf}
    as_player = {"Cookie": f"cutcard_player={player.token}"}

    def fill(match):
        is_game = match[1] in ("games", "play")
        return f"{match[1]}/{'classic' if is_game else known.get(match[1], known.get(match[2], 1))}"

    def urls(path):
        ids = [round["id"] for round in ([preview] if "/preview/" in path else rounds)]
        each = {path.replace("{kind}", kind) for kind in ("csv", "xlsx")}
        each = {re.sub(r"(rounds|history)/\{id\}", rf"\1/{id}", p) for p in each for id in ids}
        return sorted(re.sub(r"([^/]*)/\{(\w+)[^}]*\}", fill, p) for p in each)

    def signs_out(route):
        return "sign-out" in route[1] or route[1].endswith("/current")

    for method, path in sorted(routes, key=lambda route: (signs_out(route), route)):
        headers = as_operator if "/office" in path else as_player
        for url in urls(path) if not path.endswith("/events") else ():  # It would never end.
            casino.http.cookies.clear()
            query, body = {"game": "classic"}, None if method in ("GET", "HEAD") else {}
            casino.http.request(
                method, url, params=query, json=body, headers=headers, follow_redirects=False
            )
    return routes


def play_in(casino, way):
    """Returns the routes that were asked."""
    admin, player = Operator(casino), casino.guest()
    rounds = [player.finish(casino.deal(player, WIN))]  # Its shoe stays in use.
    for game, (shown, hidden, actions) in TABLES.items():
        round = casino.deal(player, f"{shown} {hidden[way]}", game)
        for action in actions:
            round = accepted(player.act(round, action, key=f"{game}-{action}"))
        rounds.append(round)
    casino.shuffler.stack(f"8s 6d 8h {TABLES['classic'][1][way]}")
    preview = accepted(admin.post("preview/rounds", game="classic", bets=[main()]))

    table = Table.seating([player, friend := casino.guest()], "bust-bonus")
    casino.shuffler.stack(f"Ts 9s 6d 9h 9c {('Kc Kd', '4c As')[way]}")
    table.bet_all([player, friend])
    accepted(table.act(player, "stand"))
    accepted(table.act(friend, "stand"))
    rounds.append(table.round_of(player))

    # With no money, each of these is refused only after the engine has drawn its cards.
    all_of_it = {"currency": "FUN", "amount": -player.me()["balance"], "reason": "To test"}
    accepted(admin.post(f"players/{player.id}/adjustments", **all_of_it))
    for round in rounds:
        assert player.act(round, "surrender").is_client_error
        for action in sorted(COSTLY.intersection(round["legal"])):
            bet = {"seat": 1, "amount": 100} if action == "bust-bonus" else {}
            assert player.act(round, action, **bet).status_code == 402
    casino.shuffler.stack(("As 9d Kh 8c", "2s 9d 3h 8c")[way])
    assert player.start("break-the-house-2d").status_code == 402

    casino.http.get("/stream")
    routes = ask_everything(casino, player, admin, rounds, preview, table)
    casino.http.get("/metrics")
    return routes


def listen_to(directory, way):
    directory.mkdir()
    numbers, log = itertools.count(), logging.getLogger("cutcard")
    with pytest.MonkeyPatch.context() as patch, closing(Casino.stacked(directory)) as casino:
        patch.setattr(schema, "datetime", _Stopped)
        patch.setattr(round_store, "new_id", lambda: f"{next(numbers):032x}")
        patch.setattr(secrets, "token_bytes", lambda _=None: next(numbers).to_bytes(32))
        for module in (player_store, table_store, procedure):
            patch.setattr(module, "new_server_seed", lambda: os.urandom(32))
        patch.setattr(clock, "LONGEST_GAP_MS", 0)
        casino.http.headers["Accept-Encoding"] = "identity"
        listener = Listener(casino)
        patch.setattr(casino.http.app.state.pool, "submit", listener.submit)
        patch.setattr(log, "handlers", [listener])
        patch.setattr(log, "propagate", False)

        @casino.http.app.get("/stream")
        def every_event():
            stored = casino.query("SELECT packed FROM table_updates ORDER BY id")
            return [json.loads(unpack(packed)) for (packed,) in stored]

        @casino.http.app.get("/planted")
        def planted():
            return casino.query("SELECT next_server_seed FROM players")[0][0].hex()

        routes = play_in(casino, way)
        return routes, listener.transcript()


def test_hidden_cards_and_live_seeds_change_nothing_that_the_house_says(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "cutcard")
    (routes, one), (_, other) = (listen_to(tmp_path / str(way), way) for way in (0, 1))
    differing = [(a[0], a[1], b[1]) for a, b in zip(one, other, strict=True) if a != b]
    leaks = [each for each in differing if each[0] != "GET /planted"]
    assert leaks == []
    assert len(differing) == 1, "the route that was added to leak was not caught"

    assert len(routes) > 100
    answered = " ".join(where for where, said in one if said.startswith("200 "))
    for part in ("/history/", "/play/", "/replay", "/preview/rounds/", ".xlsx", "/metrics"):
        assert part in answered
    assert all(part in answered for part in ("/office/tables/", "/v1/tables/", "/stream"))
    assert {"coach", "log"} <= {where for where, _ in one}
