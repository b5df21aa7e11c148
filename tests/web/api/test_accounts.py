import json
import sqlite3
from contextlib import closing

import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.house.mistakes import Mistakes
from cutcard.house.players import names
from cutcard.web.identity import COOKIE
from tests.support.clients.accounts import NEW_PASSWORD, elsewhere, register, sign_in, stamped
from tests.support.clients.operator import PASSWORD, Operator
from tests.support.clients.player import Player, accepted, refused
from tests.support.house.casino import WIN, Casino, dump
from tests.support.rounds.rule_data import DATA


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


def test_a_guest_takes_a_name_and_finds_their_table_on_another_device(casino, player):
    guest = {"player": player.id, "name": None, "fresh": True}
    assert accepted(player.get("account")).items() >= guest.items()
    round = casino.deal(player, WIN)
    named = accepted(register(player, " Zoe\u0308 "))
    assert named.items() >= {"player": player.id, "name": "Zoë", "fresh": False}.items()
    assert accepted(register(player)) == named  # As after a lost reply.
    phone = elsewhere(casino, name="ZOË ")
    assert phone.finish(round)["balance"] == player.me()["balance"] == 100_100
    stored = "".join(dump(casino.url))
    assert "$argon2id$" in stored
    for secret in (PASSWORD, phone.token):
        assert secret not in stored
        assert secret.encode().hex() not in stored.lower()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("\u0130pek", "ipek"),
        ("Y\u0131ld\u0131z", "YILDIZ"),
        ("ada", "\uff21\uff24\uff21"),
        ("ada", "a\u200dd\u3164a\ufe0f"),
        ("Ann Lee", " ann\u00a0 lee\n"),
        ("O'Brien", "O\u2019Brien"),
        ("한글", "\u1112\u1161\u11ab\u1100\u1173\u11af"),
    ],
)
def test_a_name_is_the_same_however_it_is_typed(name, typed):
    assert names.key_of(names.tidied(name)) == names.key_of(typed)


def test_an_accent_makes_another_name():
    assert names.key_of("Zoë") != names.key_of("Zoe")


@pytest.mark.parametrize(
    "typed", ["", " a ", "a" * 33, "--", "a\0b", "a\u202eb", "a\u200bb", "ab\ud800", "\u3164\u3164"]
)
def test_a_name_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Mistakes):
        names.tidied(typed)


def test_a_refusal_names_its_field_and_changes_nothing(casino, player):
    accepted(register(player))
    other = casino.guest()
    with casino.unchanged():
        assert list(refused(register(other, "zoË"), 422, "name-taken")["fields"]) == ["name"]
        short = refused(register(other, "Max", "short"), 422, "bad-password")
        assert list(short["fields"]) == ["password"]
        refused(register(other, "a\ud800b"), 422)
        refused(register(player, "Max"), 409, "already-named")
        refused(other.send("DELETE", "sessions/current"), 409, "still-a-guest")
    refused(register(player, password=NEW_PASSWORD), 409, "already-named")


def test_guessing_is_slowed_and_does_not_tell_which_names_exist(casino, player):
    accepted(register(player, "ada"))
    for unknown in ("nobody", "", "a\0b"):
        refused(sign_in(casino, unknown), 401, "wrong-password")
    for typed in ("ada", "ADA", "Ada", " ada", "\uff41da"):
        refused(sign_in(casino, typed, NEW_PASSWORD), 401, "wrong-password")
    assert int(sign_in(casino, "ada").headers["retry-after"]) > 0
    change = player.send("PUT", "account/password", password=PASSWORD, new_password=NEW_PASSWORD)
    refused(change, 429, "too-many-attempts")
    assert Operator(casino, "ada").token  # An operator of that name is someone else.


def test_a_new_password_signs_out_the_other_devices(casino, player):
    def change(password, new_password):
        return player.send("PUT", "account/password", password=password, new_password=new_password)

    accepted(register(player))
    phone = elsewhere(casino)
    refused(change("not the password", NEW_PASSWORD), 422, "not-your-password")
    assert list(refused(change(PASSWORD, "short"), 422)["fields"]) == ["new_password"]
    accepted(phone.get("me"))
    for _ in ("first", "after a lost reply"):
        accepted(change(PASSWORD, NEW_PASSWORD))
    refused(phone.get("me"), 401)
    refused(sign_in(casino), 401)
    accepted(elsewhere(casino, password=NEW_PASSWORD).send("DELETE", "sessions/current"))
    accepted(player.get("me"))


def test_swapped_passwords_are_refused_and_never_taken_for_a_repeat(casino, player):
    def change(seen, password, new_password):
        typed = {"password": password, "new_password": new_password}
        return stamped(player, "PUT", "account/password", seen["stamp"], **typed)

    first = accepted(register(player))
    swapped = {"password": NEW_PASSWORD, "new_password": PASSWORD}
    refused(player.send("PUT", "account/password", **swapped), 422, "not-your-password")
    assert "already" in refused(change(first, PASSWORD, PASSWORD), 422)["fields"]["new_password"]
    second = accepted(change(first, PASSWORD, NEW_PASSWORD))
    phone = elsewhere(casino, password=NEW_PASSWORD)
    assert accepted(change(first, PASSWORD, NEW_PASSWORD)) == second  # A late copy.
    # Going back to the old password with the fields swapped is the same request, but for its stamp.
    refused(change(second, PASSWORD, NEW_PASSWORD), 422, "not-your-password")
    accepted(phone.get("me"))


def test_a_change_to_an_account_that_has_moved_on_is_refused(casino, player):
    def stale(method, route, seen, **body):
        refused(stamped(player, method, route, seen["stamp"], "key", **body), 409, "out-of-date")

    guest, mine = accepted(player.get("account")), {"name": "Zoë", "password": PASSWORD}
    casino.deal(player, WIN)  # Play does not move it on.
    named = accepted(stamped(player, "POST", "account", guest["stamp"], **mine))
    assert accepted(stamped(player, "POST", "account", guest["stamp"], **mine)) == named
    stale("POST", "account", guest, name="Max", password=PASSWORD)
    stale("POST", "account", guest, name="Zoë", password=NEW_PASSWORD)
    renewed = accepted(player.post("account/recovery-code", {"password": PASSWORD}))
    stale("POST", "account/recovery-code", named, password=PASSWORD)
    stale("PUT", "account/password", named, password=PASSWORD, new_password=NEW_PASSWORD)
    assert accepted(player.get("account"))["stamp"] == renewed["stamp"]


def test_signing_out_brings_back_the_browsers_guest_and_never_another_account(casino):
    def in_browser():
        return accepted(casino.http.get("/api/v1/account"))

    for name in ("Zoë", "Max"):
        accepted(register(casino.guest(), name))
    casino.http.get("/play/classic")
    guest, cookie = in_browser(), casino.http.cookies[COOKIE]
    sign_in(casino)
    session = elsewhere(casino, name="Max")
    assert in_browser()["name"] == "Max"
    old_tab = {"Cutcard-Player": str(guest["player"])}
    refused(casino.http.post("/api/v1/deposits", json={"amount": 1}, headers=old_tab), 401)
    accepted(casino.http.delete("/api/v1/sessions/current"))
    assert (in_browser(), casino.http.cookies[COOKIE]) == (guest, cookie)
    refused(session.get("me"), 401)


def test_the_office_finds_a_name_and_every_page_keeps_it_text(casino, player, admin):
    accepted(register(player, "<i>Zoë</i> 100%"))
    accepted(register(casino.guest(), "Max 1000"))
    for words in ("ZOE\u0308", "100%"):
        found = admin.items("players", q=words)
        assert [(each["id"], each["account_name"]) for each in found] == [
            (player.id, "<i>Zoë</i> 100%")
        ]
    lobby = casino.http.get("/", headers={"Cookie": f"{COOKIE}={player.token}"})
    for page in (lobby, admin.page("players"), admin.page(f"players/{player.id}")):
        assert "&lt;i&gt;Zoë" in page.text
        assert "<i>Zoë" not in page.text


def test_a_guest_of_the_first_release_has_a_history_and_can_take_a_name(tmp_path):
    release = DATA / "releases/0001.sql"
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(release.read_text(encoding="utf-8"))
    with closing(Casino(tmp_path)) as casino:
        guest = Player(casino.http, json.loads(release.with_suffix(".json").read_text())["token"])
        accepted(register(guest))
        phone = elsewhere(casino)
        assert phone.me() == guest.me()
        past = {round["id"] for round in accepted(phone.get("rounds?count=100"))["rounds"]}
        finished = casino.query("SELECT id FROM rounds WHERE finished_at IS NOT NULL")
        assert past == {id for (id,) in finished} != set()
