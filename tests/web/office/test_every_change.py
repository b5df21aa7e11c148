"""Every route that changes something refuses a stale stamp, and every form sends one.

The routes are the application's own list, so a new one fails here until it has been thought of.
"""

import re
from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts

from cutcard.house.storage.schema import now
from tests.support.clients.operator import API, PASSWORD, forms, words
from tests.support.clients.player import accepted, refused
from tests.support.clients.site import Site
from tests.support.house.casino import WIN

pytestmark = pytest.mark.usefixtures("no_studies")

# These depend on nothing that a page shows. A change of password names the present one itself.
UNSTAMPED = {"setup", "sign-in", "sign-out", "sessions", "sessions/current", "password"}
PLAYERS_ROUTES = "preview/"  # An admin at the table, where a round's `step` does the job.

GAME = "break-the-house"
RULES = "decks = 4"


@pytest.fixture
def names(casino, admin, player):
    """What each path is aimed at, in a house where every change would be a real one."""
    accepted(player.send("POST", "account", name="Zoë", password=PASSWORD))
    grant, round = admin.grant(player.id), casino.deal(player, WIN)
    accepted(admin.request("POST", "versions?file_name=trial.toml", content=RULES))
    live = admin.newest(GAME)
    accepted(admin.post(f"games/{GAME}/paytables/{GAME}", paytable="2"))
    accepted(admin.try_limits(GAME))
    accepted(admin.post(f"games/{GAME}/pause", paused=True))  # Only Resume can be out of date.
    table = accepted(admin.post("tables", name="Main floor", game="classic"))["id"]
    accepted(admin.post(f"tables/{table}/pause", paused=True))
    ids = {
        "tables": table,
        "sites": Site(casino).id,
        "currencies": admin.open_currency("classic", "JPY")["currency"],
        "players": player.id,
        "rounds": round["id"],
        "grant_id": grant,
        "code": "FUN",
    }
    return ids | {"game_id": GAME, "bet": GAME, "version": admin.newest(GAME), "live": live}


def changes(casino, prefix):
    found = [
        (method, route.path.removeprefix(prefix), route)
        for route in iter_route_contexts(casino.http.app.routes)
        for method in sorted(route.methods or ())
        if route.path.startswith(prefix) and method not in ("GET", "HEAD")
    ]
    stamped = [each for each in found if each[1] not in UNSTAMPED]
    assert len(stamped) > 15
    return [each for each in stamped if not each[1].startswith(PLAYERS_ROUTES)]


def test_every_form_sends_a_stamp_and_a_stale_one_is_refused(casino, admin, names):
    game, new, live = f"games/{GAME}", names["version"], names["live"]
    pages = [game, f"{game}/versions/{new}", "games/trial", "games", "chips"]
    pages += [f"{game}/limits/FUN?version={version}" for version in (new, live)]
    pages += [f"players/{names['players']}", f"rounds/{names['rounds']}"]
    pages += ["tables", f"tables/{names['tables']}"]
    pages += ["sites", f"sites/{names['sites']}", f"currencies/{names['currencies']}"]
    drawn = [form for page in pages for form in forms(admin.page(page)).items()]
    assert {action for action, hidden in drawn if not hidden.get("stamp")} <= UNSTAMPED

    limits = admin.read(f"{game}/limits/FUN")["limits"]
    typed = {f"bets.{bet}.{end}": "2" for bet in limits["bets"] for end in ("min", "max")}
    typed |= {"table_max": "100", "chips.0": "2", "paused": "false", "paytable": "3"}
    typed |= {"players": names["players"], "value": "2", "count": "1", "games": "classic"}
    typed |= {"expires_at": (now() + timedelta(days=2)).date().isoformat(), "scale": "1"}
    typed |= {"name": "Zed", "amount": "1", "reason": "R", "currency": "FUN"}
    typed |= {"game": "classic", "bet_seconds": "5", "decision_seconds": "5"}
    typed |= {"origins": "https://zed.example"}
    for _, path, route in changes(casino, "/office/"):
        its = [each for each in drawn if route.path_regex.match(f"/office/{each[0]}".split("?")[0])]
        assert its, f"none of these pages has a form for {path}"
        action, hidden = its[0]
        sent = hidden | typed | ({"currency": "EUR"} if path.endswith("currencies") else {})
        for stamp in ("stale", ""):
            with casino.unchanged():
                page = admin.submit(action, sent | {"stamp": stamp}, {"file": ("new.toml", RULES)})
            assert page.status_code == 409, (path, words(page))
            assert "changed after you last looked" in words(page), path


def test_every_json_route_refuses_a_stale_stamp(casino, admin, names):
    fields = admin.read(f"games/{GAME}/limits/FUN")["limits"] | {"table_max": 70_000}
    fields |= {"version": names["version"], "paused": False, "coach": False, "paytable": "3"}
    fields |= {"players": [names["players"]], "value": 200, "games": ["classic"]}
    fields |= {"expires_at": (now() + timedelta(days=2)).isoformat(), "currency": "FUN"}
    fields |= {"name": "Zed", "blocked": True, "amount": 1, "reason": "R", "game": "classic"}
    fields |= {"origins": ["https://zed.example"], "gift": False}
    described = casino.http.app.openapi()

    def fill(match):
        return f"{match[1]}/{names.get(match[1]) or names[match[2]]}"

    for method, path, _ in changes(casino, f"{API}/"):
        operation = described["paths"][f"{API}/{path}"][method.lower()]
        assert "Cutcard-Stamp" in [each["name"] for each in operation.get("parameters", [])], path
        sent = {"content": RULES, "params": {"file_name": "new.toml"}}
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            schema = described["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]]
            usable = fields | ({"currency": "EUR"} if path.endswith("currencies") else {})
            sent = {"json": {name: usable[name] for name in schema["properties"] if name in usable}}
        url = (
            "games/trial" if path == "games/{game_id}" else re.sub(r"([^/]*)/\{(\w+)\}", fill, path)
        )
        with casino.unchanged():
            refused(admin.request(method, url, stamp="stale", **sent), 409, "out-of-date")
