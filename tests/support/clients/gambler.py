"""A player who keeps books of their own, from nothing but the answers that reached them."""

from typing import NamedTuple

from cutcard.fairness.seeds import Seeds, commitment
from cutcard.fairness.shuffle import shuffle_for_round
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.processes.command import cutcard
from tests.support.storage.databases import query, shipped_games

# Each game, and a side bet to place with the deal.
TABLES = {"classic": "", "quantum": "21+3", "break-the-house": "break-the-house", "bust-bonus": ""}
TABLES |= {"spanish-21": "match-the-dealer", "free-bet": "pot-of-gold"}
OPENING_BALANCE = 100_000


class Request(NamedTuple):
    token: str
    route: str
    body: dict
    key: str

    def send(self, http):
        return Player(http, self.token).post(self.route, self.body, self.key)


class Tab:
    """Asks the same thing again until it is answered, as a tab of the browser does."""

    def __init__(self, token, chance, name=""):
        self.token = token
        self.answered = []  # Each request that was accepted, and its answer.
        self.rounds = {}
        self._chance, self._name = chance, name
        self._deposited = 0
        self._missing = 0
        self._asking = None
        self._asked = 0

    @property
    def gain(self):
        return self._deposited + sum(r["returned"] - r["staked"] for r in self.rounds.values())

    @property
    def open_rounds(self):
        return [round for round in self.rounds.values() if not round["finished"]]

    def request(self):
        return self._asking or self.ask(*self._choose())

    def ask(self, route, body):
        assert not self._asking
        self._asked += 1
        self._asking = Request(self.token, route, body, f"{self._name}{self._asked}")
        return self._asking

    def get_last_answer(self, http):
        if self._asking:
            self.hear(self._asking.send(http))


class Gambler(Tab):
    """Plays at private tables."""

    def __init__(self, http, chance):
        super().__init__(Player(http).token, chance)
        self.tabs = [self]

    @property
    def balance(self):
        return OPENING_BALANCE + sum(tab.gain for tab in self.tabs)

    def hear(self, response, request=None):
        """The answer to `request()`, or to a copy of it under another key."""
        request, self._asking = request or self._asking, None
        if response.status_code == 402:
            self._missing = response.json()["missing"]
            return None
        answer = accepted(response)
        if request.route == "deposits":
            self._deposited += request.body["amount"]
        else:
            before = self.rounds.get(answer["id"], {"step": -1, "events": []})
            assert answer["step"] == before["step"] + 1
            assert answer["events"][: len(before["events"])] == before["events"]
            self.rounds[answer["id"]] = answer
        assert answer["balance"] == self.balance >= 0 or len(self.tabs) > 1  # See `Regular`.
        self.answered.append((request, response.content))
        return answer

    def check_nothing_is_lost(self, http):
        """A request that got no answer may have moved its round one step on, or not."""
        player, doubtful = Player(http, self.token), self._asking.route if self._asking else ""
        for heard in self.rounds.values():
            stored = player.fetch(heard)
            assert stored["events"][: len(heard["events"])] == heard["events"]
            assert stored["step"] - heard["step"] in ((0, 1) if heard["id"] in doubtful else (0,))

    def settle_up(self, http, url):
        """Compares books with the house, and draws at each open round."""
        me = Player(http, self.token).me()
        assert me["balance"] == self.balance
        assert me["open_rounds"] == sorted(r["id"] for tab in self.tabs for r in tab.open_rounds)
        drawing = [round for round in self.open_rounds if "hit" in round["legal"]]
        for round in drawing:
            hit = self.ask(
                f"rounds/{round['id']}/actions", {"step": round["step"], "action": "hit"}
            )
            drawn = self.hear(hit.send(http))["events"][len(round["events"]) :]
            assert next(e["card"] for e in drawn if "card" in e) == _next_card(url, round)
        return len(drawing)

    def _choose(self):
        chance, open_rounds = self._chance, self.open_rounds
        if self._missing or chance.random() < 0.1:
            amount, self._missing = self._missing or chance.randint(1, 999), 0
            return "deposits", {"amount": amount}
        if len(open_rounds) < 3 and chance.random() < 0.9 - 0.3 * len(open_rounds):
            game = chance.choice(sorted(TABLES.keys() - {round["game"] for round in open_rounds}))
            bets = [main(chance.randrange(100, 40_000, 2), seat) for seat in (1, 2)]
            bets += [{"seat": 1, "bet": TABLES[game], "amount": 100}] if TABLES[game] else []
            return "rounds", {"game": game, "bets": bets}
        if not open_rounds:
            return self._choose()
        round = chance.choice(open_rounds)
        body = {"step": round["step"], "action": chance.choice(round["legal"])}
        if offer := next((o for o in round["offers"] if o["bet"] == body["action"]), None):
            body |= {"seat": offer["seat"], "amount": 100}
        return f"rounds/{round['id']}/actions", body


def _next_card(url, round):
    """From the seed whose hash the player was shown, at the place that they were told."""
    shoe = round["shoe"]
    seeds = (seed for (seed,) in query(url, "SELECT server_seed FROM shoes"))
    seed = next(seed for seed in seeds if commitment(seed) == shoe["commitment"])
    game = next(file.game for file in shipped_games() if file.game.id == round["game"])
    place = shoe["cards_dealt"], shoe["rounds_before"]
    return str(shuffle_for_round(game, Seeds(seed, shoe["client_seed"]), *place)[0][0])


def is_unavailable(response):
    if response.status_code != 503:
        return False
    refused(response, 503, "unavailable")
    assert response.headers["retry-after"] == "1"
    return True


def audited(url):
    ran = cutcard("audit", "--database", url, "--json")
    assert ran.status == 0, ran
    return ran.rows[0]


def check_the_house(http, url, gamblers):
    """What must hold after any fault. Returns how many open rounds drew their next card."""
    tabs = [tab for gambler in gamblers for tab in gambler.tabs]
    for tab in tabs:
        tab.check_nothing_is_lost(http)
    for tab in tabs:
        tab.get_last_answer(http)
    drew = sum(gambler.settle_up(http, url) for gambler in gamblers)
    assert query(url, "SELECT count(*) FROM receipts") == [(sum(len(t.answered) for t in tabs),)]
    assert audited(url)["rounds"] == len({id for tab in tabs for id in tab.rounds})
    return drew
