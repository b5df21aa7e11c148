"""`cutcard deal --show`, up to where a browser takes over."""

import json
import socket
import threading
from importlib import import_module

from cutcard.web.pages import scripted
from tests.support.house.casino import client_of
from tests.support.processes.command import cutcard

ROUND = {
    "game": "classic",
    "shoe": "Ts 9d Kh 8c",
    "bets": [{"seat": 1, "bet": "main", "amount": 1000}],
    "actions": ["stand"],
}


def script(directory, *rounds):
    path = directory / "rounds.jsonl"
    path.write_text("\n".join(json.dumps(ROUND | round) for round in rounds))
    return path


def test_it_prints_the_same_and_opens_a_browser_on_the_rounds_that_played(tmp_path, monkeypatch):
    opened, has_opened, shown = [], threading.Event(), []
    monkeypatch.setattr("webbrowser.open", lambda url: (opened.append(url), has_opened.set()))
    monkeypatch.setattr(scripted, "show", lambda _, rounds: shown.extend(rounds))
    monkeypatch.setattr(import_module("cutcard.cli.play.deal"), "MOST_SHOWN", 2)
    path = script(tmp_path, {"name": "<b>"}, {"actions": []}, {"name": 7}, {})

    ran = cutcard("deal", path, "--json", "--show")
    assert (ran.status, ran.out) == (1, cutcard("deal", path, "--json").out)
    assert has_opened.wait(60)
    assert opened[0].startswith("http://127.0.0.1:")
    assert ran.err == f"Watch the first 2 rounds at {opened[0]} (Ctrl-C stops it)\n"
    assert [name for name, *_ in shown] == ["<b>", "7"]

    http = client_of(scripted.create_show(shown))
    assert '<h1 class="clipped">&lt;b&gt;</h1>' in http.get("/").text
    for number in ("0", "3", "x"):
        assert http.get(f"/?round={number}").status_code == 404


def test_with_nothing_to_show_or_a_port_in_use_it_says_so(tmp_path):
    ran = cutcard("deal", script(tmp_path, {"actions": []}), "--show", "--no-browser")
    assert (ran.status, ran.err) == (
        1,
        "cutcard: no round could be played, so there is nothing to show\n",
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = cutcard("deal", script(tmp_path, {}), "--show", "--no-browser", "--port", port)
    assert ran.status == 1
    assert f"cannot listen on 127.0.0.1 port {port}" in ran.err
