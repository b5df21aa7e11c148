"""The example site's way with transfers, which operators will copy, on a bad line."""

import io
from http.client import IncompleteRead
from urllib.error import HTTPError

import pytest
from fastapi.testclient import TestClient

from tests.support.browser.example_site import load_example
from tests.support.clients.player import accepted
from tests.support.house.clock import Clock

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
def example(casino, site, tmp_path):
    """Its `line` is what becomes of its next requests: an error, before or after they arrive."""
    example = load_example("http://localhost", site.key, tmp_path)
    example.line, example.held_up = [], []

    def deliver(request):
        sent = {"content": request.data, "headers": request.headers}
        reply = casino.http.request(request.get_method(), request.full_url, **sent)
        if reply.is_error:
            raise HTTPError(request.full_url, reply.status_code, "", {}, io.BytesIO(reply.content))
        return io.BytesIO(reply.content)

    def urlopen(request, timeout):
        if not example.line:
            return deliver(request)
        arrives, error = example.line.pop(0)
        deliver(request) if arrives else example.held_up.append(lambda: deliver(request))
        raise error

    example.urlopen = urlopen
    with TestClient(example.app) as example.http:
        accepted(example.http.post("/sign-in", json={"name": "ann"}))
        yield example


def books(example):
    reconciled = accepted(example.http.post("/reconcile"))
    assert reconciled["agree"]
    return reconciled["cash"], reconciled["balance"]


def test_a_proxys_refusal_is_not_taken_for_the_houses(example):
    not_found = HTTPError("", 404, "", {}, io.BytesIO(b"<h1>Not found</h1>"))
    example.line += [(True, IncompleteRead(b"")), (False, not_found)]
    example.transfer("ann", 700)
    example.send_transfers()
    assert books(example) == (99_300, 700)


def test_a_copy_that_lands_after_a_refusal_is_counted(example):
    example.line.append((False, TimeoutError()))
    example.transfer("ann", -1000)
    example.transfer("ann", 1500)  # The one before goes again first, and there is too little.
    example.held_up.pop()()
    assert books(example) == (99_500, 500)


def test_a_transfer_that_expires_gives_its_money_back_for_good(example, monkeypatch):
    example.line.append((False, TimeoutError()))
    example.transfer("ann", 700)
    Clock(monkeypatch).move(minutes=1, seconds=1)
    assert books(example) == (100_000, 0)
    with pytest.raises(HTTPError, match="409"):
        example.held_up.pop()()
