"""A site's server, which talks to `/api/v1/site` with its key."""

import json
import re
from itertools import count
from urllib.parse import quote

from cutcard.house.office import sites
from cutcard.house.office.audit_log import COMMAND_LINE
from cutcard.house.office.transaction import Transaction
from tests.support.clients.player import Player, accepted

API = "/api/v1/site"
ORIGIN = "https://lucky.example"


def setup_of(page):
    """What a page hands to its script."""
    return json.loads(re.search(r'id="setup">(.*?)</script>', page.text)[1])


class Site:
    """`get`, `post` and the methods that begin with `try` return the response."""

    def __init__(self, casino, name="Lucky", origins=(ORIGIN,)):
        self.casino, self._keys = casino, count()
        added = self.change(sites.add, name, origins)
        self.id, self.key = added.id, added.key

    def change(self, work, *arguments):
        with self.casino.house.database.writing() as db:
            return work(Transaction(db, self.casino.house.catalogue, COMMAND_LINE), *arguments)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.key}"}

    def get(self, route, **query):
        return self.casino.http.get(f"{API}/{route}", headers=self.headers, params=query)

    def post(self, route, key=None, http=None, **body):
        headers = self.headers | ({} if key is None else {"Idempotency-Key": key})
        return (http or self.casino.http).post(f"{API}/{route}", headers=headers, json=body)

    def try_launch(self, player="ann", game="classic", currency="FUN", **more):
        return self.post("launches", player=player, game=game, currency=currency, **more)

    def launch(self, *terms, **more):
        return accepted(self.try_launch(*terms, **more))["url"]

    def seat(self, *terms, **more):
        """The player, with the token that the page of a new launch is given."""
        page = self.casino.http.get(self.launch(*terms, **more))
        player = Player(self.casino.http, setup_of(page)["site"]["token"])
        player.id = self.casino.house.identify(player.token)
        return player

    def try_transfer(self, amount, player="ann", currency="FUN", key=None, **more):
        key = key or f"transfer-{next(self._keys)}"
        return self.post("transfers", key, player=player, currency=currency, amount=amount, **more)

    def transfer(self, *terms, **more):
        """The balance after it."""
        return accepted(self.try_transfer(*terms, **more))["balance"]

    def try_holding(self, player="ann", currency="FUN"):
        return self.get(f"players/{quote(player, safe='')}", currency=currency)

    def balance(self, *whose):
        return accepted(self.try_holding(*whose))["balance"]

    def feed(self, after=0, count=100):
        page, entries = {"next": after, "more": True}, []
        while page["more"]:
            page = accepted(self.get("feed", after=page["next"], count=count))
            entries += page["entries"]
        return entries
