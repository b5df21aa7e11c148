"""What a player sends to make an account, sign in to it, and change it."""

import json

from tests.support.clients.operator import PASSWORD
from tests.support.clients.player import Player, accepted

NEW_PASSWORD = "another long password"


def register(player, name="Zoë", password=PASSWORD):
    return player.post("account", json.dumps({"name": name, "password": password}))


def sign_in(casino, name="Zoë", password=PASSWORD):
    body = json.dumps({"name": name, "password": password})
    headers = {"Content-Type": "application/json"}
    return casino.http.post("/api/v1/sessions", content=body, headers=headers)


def stamped(player, method, route, stamp, key=None, **body):
    headers = {"Authorization": f"Bearer {player.token}", "Cutcard-Stamp": stamp}
    headers |= {"Idempotency-Key": key} if key else {}
    return player.http.request(method, f"/api/v1/{route}", headers=headers, json=body or None)


def elsewhere(casino, **typed):
    return Player(casino.http, accepted(sign_in(casino, **typed))["token"])
