"""Setting up, signing in, and how long that lasts."""

from datetime import timedelta

import pytest

from cutcard.house.auth import throttle
from cutcard.house.auth.passwords import MEMORY_SETTING, Passwords
from cutcard.house.office.access import sign_in as sessions
from cutcard.house.office.access.sign_in import OperatorAccounts
from cutcard.house.storage.schema import now
from cutcard.rules.errors import CutcardError
from tests.support.clients.operator import API, PASSWORD, Operator, hidden, hire, words
from tests.support.clients.player import accepted, refused
from tests.support.house.casino import dump
from tests.support.storage.databases import on_every_database

NEW_PASSWORD = "a staple of my own"


@pytest.fixture
def token(casino):
    return OperatorAccounts(casino.house.database).new_setup_token()


@pytest.fixture
def later(monkeypatch):
    def later(**time):
        for module in (sessions, throttle):
            monkeypatch.setattr(module, "now", lambda: now() + timedelta(**time))

    return later


def set_up(http, token, name="ada", password=PASSWORD):
    return http.post(f"{API}/setup", json={"token": token, "name": name, "password": password})


def sign_in(http, name="ada", password=PASSWORD):
    return http.post(f"{API}/sessions", json={"name": name, "password": password})


def sign_in_form(casino, **fields):
    csrf = hidden(casino.http.get("/office/sign-in"), "csrf")
    typed = {"csrf": csrf, "name": "ada", "password": PASSWORD, **fields}
    return casino.http.post("/office/sign-in", data=typed, follow_redirects=False)


def test_a_new_house_has_no_operator_and_says_how_to_get_one(casino):
    assert casino.query("SELECT * FROM operators") == []
    assert "has no operator yet" in words(casino.http.get("/office"))
    refused(set_up(casino.http, ""), 403, "bad-setup-link")


def test_the_link_works_once(casino, token):
    assert casino.http.get(f"/office/setup?token={token}").status_code == 200
    refused(set_up(casino.http, token, password="short"), 422, "bad-password")
    refused(set_up(casino.http, token, name="the server"), 422, "bad-name")
    assert accepted(set_up(casino.http, token))["role"] == "admin"
    with casino.unchanged():
        refused(set_up(casino.http, token, "eve"), 403, "bad-setup-link")
        assert casino.http.get(f"/office/setup?token={token}").status_code == 403
        assert OperatorAccounts(casino.house.database).new_setup_token() is None


@on_every_database
def test_a_link_that_is_used_twice_at_once_makes_one_admin(casino, token, race):
    responses = race(lambda worker, n: set_up(worker.http, token, f"ada{n}"), threads=4)
    assert sorted(response.status_code for response in responses) == [200, 403, 403, 403]
    assert casino.query("SELECT count(*) FROM operators") == [(1,)]


@pytest.mark.parametrize("ending", ["a day", "a restart", "an operator"])
def test_what_ends_a_link(casino, token, later, ending):
    if ending == "a day":
        later(hours=24)
    elif ending == "a restart":
        OperatorAccounts(casino.house.database).new_setup_token()
    else:
        hire(casino.house, "bea")
    refused(set_up(casino.http, token), 403, "bad-setup-link")


def test_the_database_holds_no_password_and_no_token(casino, token):
    stored = str(dump(casino.url))
    session = accepted(set_up(casino.http, token))["token"]
    stored += str(dump(casino.url))
    assert "$argon2id$" in stored
    for secret in (PASSWORD, token, session):
        assert secret not in stored
        assert secret.encode().hex() not in stored.lower()


def test_the_usual_hash_takes_64_mib(monkeypatch):
    monkeypatch.delenv(MEMORY_SETTING)
    assert Passwords().hash(PASSWORD).startswith("$argon2id$v=19$m=65536,t=3,p=4$")
    monkeypatch.setenv(MEMORY_SETTING, "lots")
    with pytest.raises(CutcardError, match=MEMORY_SETTING):
        Passwords()


def test_a_name_and_a_password_as_another_keyboard_types_them(casino, token):
    accepted(set_up(casino.http, token, "zo\u00eb", "cr\u00e8me de la table"))
    accepted(sign_in(casino.http, "Zoe\u0308 ", "cre\u0300me de la table"))


def test_a_wrong_name_is_answered_as_a_wrong_password(casino, admin):
    wrong_password = refused(sign_in(casino.http, password="wrong"), 401, "wrong-password")
    assert sign_in(casino.http, "nobody").json() == wrong_password


def test_five_failures_stop_sign_in_for_a_while_even_across_a_restart(casino, admin, later):
    for _ in range(5):
        refused(sign_in(casino.http, password="wrong"), 401)
    casino.restart()
    response = sign_in(casino.http, " ADA")
    refused(response, 429, "too-many-attempts")
    assert 800 < int(response.headers["Retry-After"]) <= 900
    assert "try again in 15 min" in words(sign_in_form(casino))
    assert OperatorAccounts(casino.house.database).sign_in("ada", PASSWORD, "another address").token
    later(minutes=15)
    accepted(sign_in(casino.http))


@on_every_database
def test_failures_sent_together_are_all_counted(admin, race):
    responses = race(lambda worker, _: sign_in(worker.http, password="wrong"))
    assert sorted(response.status_code for response in responses) == [401] * 5 + [429] * 3


def test_one_address_cannot_try_name_after_name(casino):
    statuses = [sign_in(casino.http, f"name{n}").status_code for n in range(21)]
    assert statuses == [401] * 20 + [429]


def test_a_session_lasts_eight_hours(admin, later):
    later(hours=7, minutes=59)
    accepted(admin.get("games"))
    later(hours=8)
    refused(admin.get("games"), 401, "not-signed-in")
    assert admin.page("players?q=7").headers["location"] == (
        "/office/sign-in?next=%2Foffice%2Fplayers%3Fq%3D7"
    )


def test_signing_out_ends_the_session_on_the_server(casino, admin):
    script = Operator(casino, "rita", "read-only")
    assert admin.submit("sign-out").status_code == 303
    accepted(script.request("DELETE", "sessions/current"))
    for operator in (admin, script):
        refused(operator.get("games"), 401)


@pytest.mark.parametrize(
    ("wanted", "goes_to"),
    [("/office/audit", "/office/audit"), ("//elsewhere.invalid/office/", "/office/games")],
)
def test_the_form_sets_a_guarded_cookie_and_stays_in_the_office(casino, admin, wanted, goes_to):
    response = sign_in_form(casino, next=wanted)
    assert response.headers["location"] == goes_to
    assert {"HttpOnly", "SameSite=lax"} <= set(response.headers["set-cookie"].split("; "))


def test_the_sign_in_and_set_up_forms_need_their_csrf_token(casino, token):
    typed = {"token": token, "name": "ada", "password": PASSWORD, "again": PASSWORD}
    with casino.unchanged():
        assert sign_in_form(casino, csrf="0" * 64).status_code == 403
        assert casino.http.post("/office/setup", data=typed).status_code == 403


@on_every_database
def test_an_operator_changes_their_own_password_and_is_signed_out_elsewhere(casino):
    rita = Operator(casino, "rita", "read-only")
    typed = {"current": PASSWORD, "password": NEW_PASSWORD, "again": NEW_PASSWORD}
    assert "two passwords differ" in words(rita.submit("password", typed | {"again": "x"}))
    assert "not your password" in words(rita.submit("password", typed | {"current": "x"}))
    assert rita.submit("password", typed).status_code == 303
    assert "password is changed" in words(casino.http.get("/office/games"))
    refused(rita.get("games"), 401)
    refused(sign_in(casino.http, "rita"), 401)
    accepted(sign_in(casino.http, "rita", NEW_PASSWORD))


def test_a_session_is_no_way_round_the_throttle(admin):
    def change(current):
        return admin.post("password", current=current, password=NEW_PASSWORD).status_code

    assert [change(current) for current in ["wrong"] * 5 + [PASSWORD]] == [422] * 5 + [429]


def test_a_change_of_password_that_would_change_nothing_is_refused(casino, admin):
    for current, new, field in [
        (NEW_PASSWORD, PASSWORD, "current"),
        (PASSWORD, PASSWORD, "password"),
    ]:
        problem = refused(admin.post("password", current=current, password=new), 422)
        assert list(problem["fields"]) == [field]
        page = admin.submit("password", {"current": current, "password": new, "again": new})
        assert (page.status_code, problem["detail"] in words(page)) == (422, True)
    assert admin.items("audit", q="reset-password") == []
    accepted(sign_in(casino.http))
