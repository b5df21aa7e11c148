"""A copy of the database lets nobody in."""

import base64
import hashlib

from sqlalchemy import select

from cutcard.house.auth.passwords import MEMORY_SETTING
from cutcard.house.office.access.sign_in import OperatorAccounts
from cutcard.house.storage.schema import metadata
from tests.support.clients.operator import API, PASSWORD
from tests.support.clients.player import Player, accepted


def everything(casino):
    with casino.house.database.reading() as db:
        rows = [row for table in metadata.tables.values() for row in db.execute(select(table))]
    values = [value for row in rows for value in row]
    return b"\n".join(each if isinstance(each, bytes) else str(each).encode() for each in values)


def test_every_kind_of_token_is_stored_only_as_its_hash(casino, monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")
    casino.restart()
    secrets = [PASSWORD.encode()]

    def check(token):
        secrets.extend([token.encode(), base64.urlsafe_b64decode(f"{token}=")])
        stored = everything(casino)
        assert hashlib.sha256(token.encode()).digest() in stored
        assert [secret for secret in secrets if secret in stored] == []
        return token

    def token_from(path, token="", **body):
        headers = {"Authorization": f"Bearer {token or 'none'}", "Idempotency-Key": path}
        return check(accepted(casino.http.post(path, json=body, headers=headers))["token"])

    check(casino.http.get("/play/classic").cookies["cutcard_player"])
    account = {"name": "ada", "password": PASSWORD}
    guest = Player(casino.http, token_from("/api/v1/guests"))
    accepted(guest.post("account", account, key="account"))
    token_from("/api/v1/sessions", **account)
    link = check(OperatorAccounts(casino.house.database).new_setup_token())
    check(accepted(casino.http.post(f"{API}/setup", json={"token": link, **account}))["token"])
    session = token_from(f"{API}/sessions", **account)
    token_from(f"{API}/password", session, current=PASSWORD, password=f"{PASSWORD} staple")
