"""Draws requests with schemathesis, and puts in enough that is real to get them past a 404."""

import re
from datetime import UTC, datetime, timedelta

import hypothesis
from sqlalchemy import delete

from cutcard.house.storage.schema import sign_in_attempts
from tests.support.clients.operator import API, PASSWORD, Operator
from tests.support.clients.player import Player, accepted, main
from tests.support.clients.site import API as SITE_API
from tests.support.clients.site import Site
from tests.support.clients.table import Table

PLAYED = "classic"
MANAGED = "break-the-house-2d"  # The office's operations pause, withdraw and rewrite this one.
_REAL_SHARE = 0.85
_CAN_BE_WRONG = re.compile("application/json|integer|number|boolean|enum|date")
_MAY_LOCK_OUT = re.compile(r"(POST|PUT|DELETE) .*(session|password|loss-limit|block)")


def draw(operation, mode, count, seed):
    cases = []
    inputs = [operation.definition.raw.get(part) for part in ("parameters", "requestBody")]
    if mode.value == "negative" and not _CAN_BE_WRONG.search(str(inputs)):
        return cases  # Any text is valid there, and the search for some that is not takes long.

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        database=None,
        deadline=None,
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


class Insider:
    """Is signed in, as a player and as an admin, and knows the house's ids."""

    def __init__(self, casino, random):
        self._casino, self._random, self._sign_ins = casino, random, 0
        self._site = Site(casino)
        self._site.transfer(100_000)
        self._managed_site = Site(casino, "Managed")
        self._sign_in()

    def _sign_in(self):
        with self._casino.house.database.writing() as db:
            db.execute(delete(sign_in_attempts))
        self._sign_ins += 1
        self._name = f"operator{self._sign_ins}"
        self.admin = Operator(self._casino, self._name)
        self._player = Player(self._casino.http)
        self._player_id = self._casino.house.identify(self._player.token)
        self._grant = self.admin.grant(self._player_id, games=[PLAYED])

    def headers_for(self, operation):
        if operation.path.startswith(f"{SITE_API}/"):
            return self._site.headers | {"Idempotency-Key": str(self._random.random())}
        asker = self.admin if operation.path.startswith(API) else self._player
        return {"Authorization": f"Bearer {asker.token}"}

    def recover_from(self, operation):
        if _MAY_LOCK_OUT.match(operation.label):
            self._sign_in()

    def make_real(self, case, wholly):
        known = self._known(case.operation.path)
        for part in (case.path_parameters, case.query, case.body):
            for name in sorted(part.keys() & known.keys()) if isinstance(part, dict) else ():
                if wholly or self._random.random() < _REAL_SHARE or part[name] == PLAYED:
                    part[name] = known[name]

    def _known(self, path):
        known = {
            **dict.fromkeys(["currency", "code"], "FUN"),
            **dict.fromkeys(["amount", "value"], 1000),
            **dict.fromkeys(["password", "current", "new_password"], PASSWORD),
            **dict.fromkeys(["commitment", "seat", "typed", "version", "game_version"]),
            **dict.fromkeys(["id", "player"], self._player_id),
            "game": PLAYED,
            "games": [PLAYED],
            "bets": [main()],
            "grant_id": self._grant,
            "players": [self._player_id],
            "count": 1,
            "name": self._name,
            "reason": "a test",
            "kind": self._random.choice(["csv", "xlsx"]),
            "expires_at": (datetime.now(UTC) + timedelta(days=1)).isoformat(),
        }
        if path.startswith(f"{SITE_API}/"):
            known |= {"player": "ann", "lobby_url": None, "cashier_url": None}
            if path.endswith("replays"):
                known["round"] = self._site.seat().play()["id"]
        elif "/rounds/{id}" in path:
            prefix = "office/preview/" if "/preview/" in path else ""
            round = self._round(prefix, finished=path.endswith(("proof", "shoe")))
            action = self._random.choice(round["legal"] or ["stand"])
            known |= {"id": round["id"], "step": round["step"], "action": action}
            known["amount"] = None
        elif path.startswith(f"{API}/sites"):  # Not the site whose key is in use.
            known |= {"id": self._managed_site.id, "origins": ["https://other.example"]}
            known["name"] = f"Site {self._random.random()}"
        elif "/tables/{" in path:
            known |= dict.fromkeys(["id", "link"], self._table(path)) | {"seat": 1}
        elif "/games/{id}" in path:
            known["id"] = PLAYED
        elif "{game_id}" in path:
            known |= {"game_id": MANAGED, "version": self.admin.newest(MANAGED)}
            known |= {"bet": "break-the-house", "paytable": "2", "max_loss": 10**7}
            if path.endswith("{code}"):
                known |= self.admin.read(f"games/{MANAGED}/limits/FUN")["limits"]
        return known

    def _table(self, path):
        table = Table.opened(Player(self._casino.http), PLAYED)
        if path.endswith(("bets", "leave")):
            accepted(table.sit(self._player, 1))
        elif path.endswith("events"):  # The stream of an open table has no end.
            accepted(self.admin.post(f"tables/{table.id}/close"))
        return table.id

    def _round(self, prefix, finished):
        player = Player(self._casino.http, self.admin.token) if prefix else self._player
        if open_rounds := accepted(player.get(f"{prefix}me"))["open_rounds"]:
            round = accepted(player.get(f"{prefix}rounds/{open_rounds[0]}"))
        else:
            accepted(player.post(f"{prefix}deposits", {"amount": 1000}))
            round = accepted(player.post(f"{prefix}rounds", {"game": PLAYED, "bets": [main()]}))
        while finished and not round["finished"]:
            body = {"step": round["step"], "action": self._random.choice(round["legal"])}
            round = accepted(player.post(f"{prefix}rounds/{round['id']}/actions", body))
        if finished and self._random.random() < 0.5:
            player.post(f"{prefix}rounds/{round['id']}/retire-shoe", {})
        return round
