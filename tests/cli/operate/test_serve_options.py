"""A real server as an operator runs it: settings, workers, the log and SIGTERM."""

import json
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from typer.testing import CliRunner

from cutcard.cli import app
from cutcard.cli.operate.serve_options import networks, origins, token
from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.rules.errors import CutcardError
from cutcard.web.server.serving import listen
from tests.support.clients.operator import API, PASSWORD
from tests.support.clients.player import Player, accepted
from tests.support.house.casino import lay_out_house
from tests.support.processes.server import PATIENCE_S, serving, until

DEPOSIT = b'{"amount": 7}'
# Stands in for the solvers and the coach, and takes for ever.
ENDLESS = """
import sys, time
if any(word.startswith("cutcard.web.") for word in sys.orig_argv):
    time.sleep(600)
"""


def begin(http, player, request, *headers):
    connection = socket.create_connection(("127.0.0.1", http.base_url.port), PATIENCE_S)
    lines = f"{request} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {player.token}"
    connection.sendall("\r\n".join([*lines, *headers, "", ""]).encode())
    return connection


def begin_deposit(http, player, size):
    headers = "Content-Type: application/json", f"Content-Length: {size}", "Expect: 100-continue"
    return begin(http, player, "POST /api/v1/deposits", *headers)


def sockets_of(worker, status):
    try:
        return [each for each in worker.net_connections("tcp") if each.status == status]
    except psutil.NoSuchProcess:
        return []


def listens(worker):
    return len(sockets_of(worker, psutil.CONN_LISTEN))


def taken_by(worker, connections):
    ports = {each.raddr.port for each in sockets_of(worker, psutil.CONN_ESTABLISHED)}
    return [each for each in connections if each.sock.getsockname()[1] in ports]


def connected(port):
    connection = HTTPConnection("127.0.0.1", port, PATIENCE_S)
    connection.connect()
    return connection


def new_guest(connection, address):
    connection.request("POST", "/api/v1/guests", headers={"X-Forwarded-For": address})
    with connection.getresponse() as response:
        return response.status


def test_two_workers_share_a_crowd_count_together_and_finish_a_request_after_sigterm(tmp_path):
    database = f"sqlite:///{lay_out_house(tmp_path / 'house.db')}"
    options = "--workers", "2", "--database", database, "--log-level", "info"
    with (
        serving(tmp_path, *options, CUTCARD_GUESTS_PER_HOUR="4") as server,
        server.connect() as http,
    ):
        player = Player(http)
        children = psutil.Process(server.process.pid).children
        until(lambda: len(children()) == 3)  # With multiprocessing's tracker.
        workers = [each for each in children() if "--multiprocessing-fork" in each.cmdline()]
        until(lambda: all(listens(worker) > 1 for worker in workers))
        with pytest.raises(CutcardError, match="already in use"):
            listen("127.0.0.1", http.base_url.port)
        with ExitStack() as stack:
            crowd = [
                stack.enter_context(closing(connected(http.base_url.port))) for _ in range(200)
            ]
            until(lambda: sum(len(taken_by(worker, crowd)) for worker in workers) == len(crowd))
            shares = [taken_by(worker, crowd) for worker in workers]
            assert min(map(len, shares)) > 55  # Over five standard deviations from an even deal.
            asking = enumerate(each for share in shares for each in share[:2])
            statuses = [new_guest(each, f"192.0.2.{number}") for number, each in asking]
        assert statuses == [200, 200, 200, 429]
        counted = 'cutcard_http_requests_total{method="POST",route="/api/v1/guests",status="200"}'
        until(lambda: f"{counted} 4.0" in http.get("/metrics").text)

        with begin_deposit(http, player, 10**12) as endless:
            assert endless.recv(100).startswith(b"HTTP/1.1 413")  # Before a byte of it is sent.
        with begin_deposit(http, player, len(DEPOSIT)) as slow:
            assert slow.recv(100).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            until(lambda: not any(map(listens, workers)))
            slow.sendall(DEPOSIT)
            assert b'"balance":100007' in b"".join(iter(lambda: slow.recv(9999), b""))
        status, _, errors = server.wait()
    assert status == 0
    lines = [json.loads(line) for line in errors.splitlines()]
    guests = [line for line in lines if line.get("route") == "/api/v1/guests"]
    assert {line["pid"] for line in guests} == {worker.pid for worker in workers}
    assert {line["address"] for line in guests} == {"127.0.0.1"}
    assert player.token not in errors
    assert list(tmp_path.glob("cutcard-*")) == []


def test_sigterm_stops_the_solvers_and_the_coach_in_the_middle_of_their_work(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(ENDLESS)
    database = f"sqlite:///{lay_out_house(tmp_path / 'house.db')}"
    environment = {"PYTHONPATH": str(tmp_path), MEMORY_SETTING: "32"}
    with (
        serving(tmp_path, "--database", database, "--shutdown-grace", "0", **environment) as server,
        server.connect() as http,
    ):
        token = re.search(r"token=(\S+)", server.printed)[1]
        first_admin = {"token": token, "name": "ada", "password": PASSWORD}
        admin = Player(http, accepted(http.post(f"{API}/setup", json=first_admin))["token"])
        version = accepted(admin.get("office/games/classic"))["newest_version"]
        assert accepted(admin.get(f"office/games/classic/versions/{version}"))["returns"] is None
        player = Player(http)
        round = until(lambda: (dealt := accepted(player.start()))["legal"] and dealt)
        with begin(http, player, f"GET /api/v1/rounds/{round['id']}/coach") as question:
            children = psutil.Process(server.process.pid).children
            thinking = until(lambda: len(children()) == 2 and children())
            server.process.terminate()
            assert question.recv(100).startswith(b"HTTP/1.1 503")
        assert server.wait()[0] == 0
    assert not any(each.is_running() and each.status() != "zombie" for each in thinking)


def test_one_of_two_workers_warms_up_and_a_killed_server_leaves_no_process(tmp_path):
    options = "--database", f"sqlite:///{lay_out_house(tmp_path / 'house.db')}", "--workers", "2"
    with serving(tmp_path, *options, "--warm-up") as server, server.connect():
        children = psutil.Process(server.process.pid).children
        until(lambda: len(children()) == 3)  # With multiprocessing's tracker.
        workers = [each for each in children() if "--multiprocessing-fork" in each.cmdline()]
        until(lambda: all(listens(worker) > 1 for worker in workers))
        until(lambda: any(each.nice() == 19 for each in children(recursive=True)))
        assert sum(len(worker.children()) for worker in workers) == 1
        server.process.kill()
        server.wait()  # Which ends only when no process holds the server's stderr.


def test_proxies_are_read_as_people_type_them():
    typed = ["127.0.0.1, ::1", " 10.1.2.3/8 "]
    assert networks(typed) == ("127.0.0.1/32", "::1/128", "10.0.0.0/8")
    with pytest.raises(CutcardError, match='"localhost" is not an address or a network'):
        networks(["localhost"])


def test_a_public_url_is_read_as_a_browser_would_write_it():
    typed = ["HTTPS://Cards.Example:443/", "http://cards.lan:8000, https://bücher.example"]
    written = "https://cards.example", "http://cards.lan:8000", "https://xn--bcher-kva.example"
    assert origins(typed) == written
    for wrong in ("cards.example", "https://a.example/cards", "https://*.example", "ftp://a"):
        with pytest.raises(CutcardError, match=r"must be like https://cards\.example, with no"):
            origins([wrong])


def test_a_metrics_token_that_could_be_guessed_is_refused():
    with pytest.raises(CutcardError, match="at least 16"):
        token("secret")


def test_a_public_server_prints_its_public_links_and_answers_to_that_name_alone(tmp_path):
    database = f"sqlite:///{lay_out_house(tmp_path / 'house.db')}"
    options = "--database", database, "--public-url", "https://cards.example"
    with (
        serving(tmp_path, *options, CUTCARD_METRICS_TOKEN="t" * 16) as server,
        server.connect() as http,
    ):
        link = re.search(r"https://cards\.example(/office/setup\?token=\S+)", server.printed)[1]
        assert http.get(link, headers={"Host": "cards.example"}).status_code == 200
        assert http.get(link, headers={"Host": "other.example"}).status_code == 421
        assert http.get("/metrics").status_code == 403
        assert http.get("/metrics", headers={"Authorization": f"Bearer {'t' * 16}"}).is_success


def test_a_bad_setting_in_the_environment_is_named():
    result = CliRunner().invoke(app, ["serve"], env={"CUTCARD_MAX_NESTING": "deep"})
    assert result.exit_code == 2
    assert "CUTCARD_MAX_NESTING" in result.output
