"""A forgotten password is replaced with the recovery code."""

import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.house.players import recovery
from tests.support.clients.accounts import NEW_PASSWORD, elsewhere, register, sign_in, stamped
from tests.support.clients.operator import PASSWORD
from tests.support.clients.player import Player, accepted, outcomes, refused
from tests.support.house.casino import dump


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")


@pytest.fixture
def code(player):
    return accepted(register(player))["recovery_code"]


def recover(at, code, password=NEW_PASSWORD, name="Zoë", key=None):
    body = {"name": name, "recovery_code": code, "new_password": password}
    headers = {"Idempotency-Key": key} if key else {}
    return at.http.post("/api/v1/recoveries", json=body, headers=headers)


def test_a_code_sets_a_new_password_once_and_signs_out_every_other_device(casino, player, code):
    assert "recovery_code" not in accepted(player.get("account"))
    assert list(refused(recover(casino, code, "short"), 422)["fields"]) == ["new_password"]
    copied = code.lower().replace("-", " ").replace("o", "0").replace("i", "1")
    back = accepted(recover(casino, copied, name="ZOË"))
    assert accepted(Player(casino.http, back["token"]).get("account"))["player"] == player.id
    assert "recovery code was used" in refused(player.get("me"), 401)["detail"]
    refused(sign_in(casino), 401)
    elsewhere(casino, password=NEW_PASSWORD)
    for password in (NEW_PASSWORD, PASSWORD):
        refused(recover(casino, code, password), 401, "wrong-password")
    stored = "".join(dump(casino.url)).lower()
    for secret in (code, recovery.plain(code), recovery.plain(back["recovery_code"])):
        assert secret.lower() not in stored
        assert secret.encode().hex() not in stored
    accepted(recover(casino, back["recovery_code"], PASSWORD))


def test_a_recovery_sent_again_under_its_key_shows_the_same_next_code(casino, code, race):
    answers = [accepted(each) for each in race(lambda at, _: recover(at, code, key="k"), 3)]
    assert len({answer["recovery_code"] for answer in answers}) == 1
    for answer in answers:
        accepted(Player(casino.http, answer["token"]).get("me"))
    refused(recover(casino, code, PASSWORD, key="k"), 401)
    refused(recover(casino, "another code", key="k"), 401)
    accepted(recover(casino, answers[0]["recovery_code"]))


def test_of_those_who_race_with_one_code_one_gets_in(code, race):
    responses = race(lambda at, number: recover(at, code, f"{NEW_PASSWORD} {number}"), 3)
    assert outcomes(responses) == ["accepted"] + ["wrong-password"] * 2


def test_a_new_code_takes_the_password_and_ends_the_last(casino, player, code):
    def renew(password=PASSWORD):
        return stamped(player, "POST", "account/recovery-code", seen, password=password)

    seen = accepted(player.get("account"))["stamp"]
    assert accepted(register(elsewhere(casino)))["recovery_code"] is None
    refused(renew(NEW_PASSWORD), 422, "not-your-password")
    renewed = accepted(renew())
    assert accepted(renew()) == renewed  # As after a lost reply.
    assert accepted(register(player))["recovery_code"] is None
    refused(recover(casino, code), 401)
    accepted(player.send("PUT", "account/password", password=PASSWORD, new_password=NEW_PASSWORD))
    accepted(recover(casino, renewed["recovery_code"]))
    guest = casino.guest().post("account/recovery-code", {"password": PASSWORD})
    refused(guest, 409, "still-a-guest")


def test_an_account_from_before_codes_has_none_until_it_asks(casino, player, code):
    casino.query("UPDATE logins SET recovery_sha256 = NULL, recovery_made_at = NULL")
    assert accepted(player.get("account"))["recovery_made_at"] is None
    for typed in (code, ""):
        refused(recover(casino, typed), 401)
    made = accepted(player.post("account/recovery-code", {"password": PASSWORD}))
    accepted(recover(casino, made["recovery_code"]))


def test_wrong_codes_are_slowed_but_wrong_passwords_do_not_stop_a_recovery(casino, code):
    for _ in range(5):
        refused(sign_in(casino, password=NEW_PASSWORD), 401)
    code = accepted(recover(casino, code))["recovery_code"]
    unknown = refused(recover(casino, code, name="nobody"), 401)
    for _ in range(5):
        assert refused(recover(casino, "AAAA-AAAA"), 401) == unknown
    refused(recover(casino, code), 429, "too-many-attempts")
