"""The real `cutcard serve`, as a process of its own on the loopback interface."""

import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from cutcard.house.storage.database import Database
from tests.support.clients.player import Player, accepted, refused
from tests.support.house.casino import query
from tests.support.processes.command import cutcard
from tests.support.processes.server import serving


@pytest.fixture
def serve(tmp_path):
    return partial(serving, tmp_path)


@pytest.fixture
def complaint(serve):
    def complaint(*arguments):
        with serve(*arguments) as server:
            return complaint_in(*server.wait())

    return complaint


def complaint_in(status, output, errors):
    assert (status, output) == (1, "")
    assert re.fullmatch(r"cutcard: .+\n", errors)
    return errors


def open_round(player, game):
    while (round := accepted(player.start(game)))["finished"]:
        pass
    return round


def test_the_first_admin_a_balance_and_an_open_round_survive_a_kill(serve, tmp_path):
    with serve() as server, server.connect() as http:
        assert str(tmp_path) in server.printed
        token = re.search(r"/office/setup\?token=(\S+)", server.printed)[1]
        first_admin = {"token": token, "name": "ada", "password": "a long enough password"}
        accepted(http.post("/api/v1/office/setup", json=first_admin))
        player = Player(http)
        accepted(player.deposit(123))
        round = open_round(player, "quantum")
    assert (tmp_path / "data" / "cutcard" / "cutcard.db").exists()

    with serve() as server, server.connect() as http:
        assert server.printed.endswith("/office\n")
        player = Player(http, player.token)
        assert player.me()["balance"] == round["balance"]
        assert player.me()["open_rounds"] == [round["id"]]
        assert player.fetch(round) == round
        done = player.finish(round)
        assert done["balance"] == round["balance"] + done["returned"]
        chunks = iter([b" " * 1000] * 70)  # No Content-Length gives this body away.
        refused(http.post("/api/v1/deposits", content=chunks), 413, "body-too-large")
        assert server.press_ctrl_c() == (0, "", "")


def test_two_workers_serve_a_users_games_from_one_database(serve, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "My Table.toml").write_text("decks = 2")
    options = "--workers", "2", "--games", "games", "--database", "sqlite:///house.db"
    with serve(*options) as server, server.connect() as http:
        player = Player(http)
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda n: accepted(player.deposit(1, key=str(n // 4))), range(40)))
        assert player.me()["balance"] == 100_010
        assert player.play("my-table")["shoe"]["size"] == 104
        assert player.play("quantum")["reveal"]
        assert server.press_ctrl_c() == (0, "", "")
    assert query(tmp_path / "house.db", "SELECT count(*) FROM rounds") == [(2,)]
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_ctrl_c_does_not_break_off_a_worker_that_is_starting(serve, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "if '--multiprocessing-fork' in sys.orig_argv:\n"
        "    open('interrupted', 'w').close()\n"
        "    signal.raise_signal(signal.SIGINT)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with serve("--workers", "2") as server, server.connect() as http:
        accepted(http.get("/healthz"))
        assert server.press_ctrl_c() == (0, "", "")
    assert (tmp_path / "interrupted").exists()


def test_a_port_in_use(complaint, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}: Address already in use" in complaint("--port", port)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--database", "house.db", "such as sqlite:///house.db"),
        ("--database", "", "such as sqlite:///house.db"),
        ("--database", "sqlite:///.", "cannot open the database"),
        ("--games", "missing", "missing: cannot list rule files"),
        ("--games", ".", "there are no rule files here"),
        ("--host", "", "--host is empty"),
    ],
)
def test_a_bad_option(option, value, words, tmp_path, monkeypatch):
    """In this process, to spare the imports."""
    monkeypatch.chdir(tmp_path)
    for home in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.setattr(
        "cutcard.web.server.serving.run", lambda *_: pytest.fail("it went on to serve")
    )
    assert words in complaint_in(*cutcard("serve", "--port", 0, option, value))


@pytest.mark.parametrize(
    ("source", "words"),
    [("decks = 9", "mine.toml: decks"), ('id = "other"', "already a game called other")],
)
def test_a_bad_rule_file(complaint, tmp_path, source, words):
    (tmp_path / "mine.toml").write_text(source)
    (tmp_path / "other.toml").write_text("decks = 6")
    assert words in complaint("--games", ".")


def test_a_database_with_a_damaged_page(complaint, tmp_path):
    path = tmp_path / "house.db"
    with closing(Database(f"sqlite:///{path}")) as books:
        books.migrate()
    [(size,)] = query(path, "PRAGMA page_size")
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'transfers'")
    damaged = bytearray(path.read_bytes())
    damaged[(page - 1) * size : page * size] = b"\xff" * size
    path.write_bytes(damaged)
    assert "house.db" in complaint("--database", "sqlite:///house.db")
    assert path.read_bytes() == damaged
