"""`cutcard operator`, on the database of a house that is running."""

import sys
from contextlib import closing

import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from tests.support.clients.operator import API, PASSWORD, Operator
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard


@pytest.fixture
def casino(tmp_path, monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")
    with closing(Casino(tmp_path)) as casino:
        yield casino


@pytest.fixture
def operator(casino, tmp_path, monkeypatch):
    def operator(*arguments, piped=b"", database=casino.path):
        (tmp_path / "stdin").write_bytes(piped)
        with (tmp_path / "stdin").open("rb") as pipe:
            monkeypatch.setattr(sys, "stdin", pipe)
            return cutcard("operator", *arguments, "--database", f"sqlite:///{database}")

    return operator


def sign_in(casino, name, password):
    return casino.http.post(f"{API}/sessions", json={"name": name, "password": password})


@pytest.mark.parametrize("piped", [b"%s", b"%s\n", b"%s\r\n", b"\xef\xbb\xbf%s\r\nmore\r\n"])
def test_an_operator_is_added_with_the_first_line_of_a_pipe(casino, operator, piped):
    ran = operator("add", "Rita", "--read-only", piped=piped % PASSWORD.encode())
    assert (ran.status, ran.out) == (0, f"Added rita (read-only) to {casino.path}\n")
    assert accepted(sign_in(casino, "rita", PASSWORD))["role"] == "read-only"


def test_a_reset_ends_the_old_password_its_sessions_and_a_lock_out(casino, operator):
    ada = Operator(casino)
    for _ in range(5):
        sign_in(casino, "ada", "forgotten")
    assert operator("reset-password", "ada", piped=b"a new long password").status == 0
    refused(ada.get("games"), 401)
    refused(sign_in(casino, "ada", PASSWORD), 401)
    accepted(sign_in(casino, "ada", "a new long password"))


def test_a_removed_operator_is_out_at_once_and_stays_in_the_log(casino, operator):
    ada, bea = Operator(casino), Operator(casino, "bea")
    assert operator("remove", "bea").out == "Removed bea\n"
    refused(bea.get("games"), 401)
    assert operator("list", "--json").rows == [[{"name": "ada", "role": "admin"}]]
    logged = [(each["who"], each["action"]) for each in ada.items("audit", subject="operators/bea")]
    assert logged[:2] == [("the command line", "remove-operator"), ("bea", "sign-in")]


def test_each_mistake_gets_one_message_and_changes_nothing(casino, operator, tmp_path):
    Operator(casino)
    with casino.unchanged():
        for ran, words in [
            (operator("add", "ADA"), "already an operator called ada"),
            (operator("add", "two words"), "no spaces"),
            (operator("add", "bea"), "12 to 256 characters"),
            (operator("add", "bea", piped=b"x" * 257), "12 to 256 characters"),
            (operator("reset-password", "bea"), 'no operator called "bea"'),
            (operator("list", database=tmp_path / "typo.db"), "there is no database at"),
        ]:
            assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
            assert words in ran.err
    assert not (tmp_path / "typo.db").exists()
