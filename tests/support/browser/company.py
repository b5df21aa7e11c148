"""The rest of a shared table, for a test of one browser at it: programs, and the house's clock."""

from sqlalchemy import update

from cutcard.house.storage.schema import house_clock

CLOCK_S = 120  # No slow machine runs it out by accident.


class Company:
    """One friend, who opens the table and plays seat 1 through the API."""

    def __init__(self, casino):
        self._casino = casino

    def open(self, game, **clocks):
        self._token = self._casino.http.post("/api/v1/guests").json()["token"]
        clocks = {"bet_seconds": CLOCK_S, "decision_seconds": CLOCK_S} | clocks
        self._route = f"tables/{self._ask('POST', 'tables', game=game, **clocks)['id']}"
        self.sit(1)
        return self._casino.url + self._route

    @property
    def table(self):
        return self._ask("GET", self._route)

    @property
    def round(self):
        return self._ask("GET", f"rounds/{self.table['round']}")

    def sit(self, seat):
        self._ask("POST", f"{self._route}/seats", seat=seat, name="<b>Ada</b>", client_seed="hers")

    def bet(self):
        self._ask("POST", f"{self._route}/bets", bets=[{"seat": 1, "bet": "main", "amount": 500}])

    def act(self, action):
        round = self.round
        self._ask("POST", f"rounds/{round['id']}/actions", step=round["step"], action=action)

    def run_out_the_clock(self):
        with self._casino.house.database.writing() as db:
            later = house_clock.c.ticked_ms + 1000 * CLOCK_S
            db.execute(update(house_clock).values(ticked_ms=later))

    def _ask(self, method, route, **body):
        headers = {"Authorization": f"Bearer {self._token}"}
        reply = self._casino.http.request(
            method, f"/api/v1/{route}", json=body or None, headers=headers
        )
        assert reply.is_success, reply.text
        return reply.json()
