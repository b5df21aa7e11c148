"""An operator who talks to the back office: to its API with a token, to its pages with a cookie."""

import html
import re
from datetime import UTC, datetime, timedelta

from argon2 import PasswordHasher

from cutcard.house.office.access import operators
from cutcard.house.office.access.operators import Role
from cutcard.house.office.audit_log import COMMAND_LINE
from tests.support.clients.player import accepted

API = "/api/v1/office"
PASSWORD = "correct horse battery"
_QUICK_HASH = PasswordHasher(time_cost=1, memory_cost=32, parallelism=1).hash(PASSWORD)


def hire(house, name="ada", role="admin"):
    with house.database.writing() as db:
        operators.add(db, COMMAND_LINE, name, Role(role), _QUICK_HASH)


def hidden(page, name):
    """What the page's first hidden field of that name holds."""
    return re.search(rf'name="{name}"\s+value="([^"]*)"', page.text)[1]


def forms(page):
    """The hidden fields of each POST form, by its action as `submit` takes it."""
    found = re.findall(
        r'(?s)<form [^>]*method="post" action="/office/(.*?)"(.*?)</form>', page.text
    )
    field = re.compile(r'type="hidden" name="(.*?)" value="(.*?)"')
    return {html.unescape(action): dict(field.findall(inside)) for action, inside in found}


def words(page):
    """The page as a person reads it."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


class Operator:
    """`get`, `post`, `put`, `page` and `submit` return the response; the others must succeed."""

    def __init__(self, casino, name="ada", role="admin"):
        self.casino = casino
        hire(casino.house, name, role)
        session = casino.http.post(f"{API}/sessions", json={"name": name, "password": PASSWORD})
        self.token = accepted(session)["token"]
        self.cookie = {"Cookie": f"cutcard_office={self.token}"}

    def request(self, method, route, key=None, stamp=None, **sent):
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {} if key is None else {"Idempotency-Key": key}
        headers |= {} if stamp is None else {"Cutcard-Stamp": stamp}
        return self.casino.http.request(method, f"{API}/{route}", headers=headers, **sent)

    def get(self, route, **query):
        return self.request("GET", route, params=query)

    def post(self, route, key=None, stamp=None, **body):
        return self.request("POST", route, key, stamp, json=body)

    def put(self, route, stamp=None, **body):
        return self.request("PUT", route, stamp=stamp, json=body)

    def page(self, path):
        return self.casino.http.get(f"/office/{path}", headers=self.cookie, follow_redirects=False)

    @property
    def csrf(self):
        return hidden(self.page("audit"), "csrf")

    def submit(self, path, fields=(), files=None):
        return self.casino.http.post(
            f"/office/{path}",
            data={"csrf": self.csrf, **dict(fields)},
            files=files,
            headers=self.cookie,
            follow_redirects=False,
        )

    def form(self, path, action):
        """Loads the page at once. What it returns sends that page's form, whenever it is called."""
        loaded = forms(self.page(path))[action]
        return lambda files=None, **typed: self.submit(action, loaded | typed, files)

    def read(self, route, **query):
        return accepted(self.get(route, **query))

    def items(self, route, **query):
        return self.read(route, **query)["items"]

    def newest(self, game):
        return self.read(f"games/{game}")["newest_version"]

    def open_currency(self, game, currency):
        return accepted(self.post(f"games/{game}/currencies", currency=currency))

    def try_limits(self, game, currency="FUN", reviewed=True, bets=(), **changes):
        """The newest version's limits, with these changes. A bet's are its least and its most."""
        route = f"games/{game}/limits/{currency}"
        saved = self.read(route)
        sheet = saved["limits"] | changes
        sheet["bets"] |= {bet: {"min": low, "max": high} for bet, (low, high) in dict(bets).items()}
        return self.put(route, version=saved["version"], reviewed=reviewed, **sheet)

    def try_release(self, game, currency):
        return self.post(f"games/{game}/limits/{currency}/release", version=self.newest(game))

    def release(self, game, currency="FUN", **changes):
        """Opens the currency, reviews the newest version's limits, and releases it."""
        self.open_currency(game, currency)
        accepted(self.try_limits(game, currency, **changes))
        return accepted(self.try_release(game, currency))

    def upload(self, game, source):
        content = source.encode() if isinstance(source, str) else source
        return self.request("POST", f"games/{game}/versions", content=content)

    def try_grant(self, *players, key=None, **terms):
        tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        usual = {"currency": "FUN", "value": 1000, "games": ["classic"], "expires_at": tomorrow}
        return self.post("golden-chips", key, players=list(players), **usual | terms)

    def grant(self, player, **terms):
        """The id of the grant."""
        return accepted(self.try_grant(player, **terms))[0]["id"]
