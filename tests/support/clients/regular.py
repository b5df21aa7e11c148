"""A gambler who also sits at shared tables, with a tab open at each."""

import json
import random
from itertools import accumulate

from cutcard.house.auth.tokens import hashed
from cutcard.house.tables.shared.seating import LONGEST_CLOCK_S
from tests.support.clients.gambler import Gambler, Tab, is_unavailable
from tests.support.clients.player import PASSES, Player, accepted, main
from tests.support.clients.table import Table
from tests.support.storage.databases import query

SEATS = range(1, 8)
LATE_BET = "bust-bonus"
# The table can move on while a request is on its way.
_REFUSALS = {
    "seats": {"seat-taken"},
    "bets": {"round-open", "not-your-seat", "not-enough-money"},
    "leave": {"round-open"},
    "actions": {"stale-step", "round-over", "not-enough-money"},
}
_OUT_OF_TURN = {"not-your-turn", "insurance-first", "hands-done"}
_ROUNDS = """
    SELECT id, actions FROM rounds JOIN round_players ON round_id = id
    JOIN shared_tables USING (table_id) WHERE player_id = ? AND link = ?
    ORDER BY shoe_id, rounds_before"""
_STATEMENT = """
    SELECT CASE WHEN a.id = credit_account_id THEN amount_minor ELSE -amount_minor END,
        round_id, event_index
    FROM transfers JOIN accounts a ON a.id IN (debit_account_id, credit_account_id)
    WHERE player_id = ? ORDER BY transfers.id"""


class CannotLook(Exception):
    """The answer was 503."""


def unhurried_tables(http):
    """No clock runs out unless a test winds it on."""
    host, clocks = Player(http), dict.fromkeys(("bet_seconds", "decision_seconds"), LONGEST_CLOCK_S)
    return [Table.opened(host, game, **clocks) for game in ("bust-bonus", "break-the-house")]


class Sitter(Tab):
    """Looks at the table, through `reach()`, before each new request."""

    def __init__(self, token, chance, table, reach):
        super().__init__(token, chance, table.id)
        self.table, self._reach = table, reach
        self.number = None
        self._actions = {}  # Those that were accepted.
        self._wagers = []  # For each that was accepted, what may be dealt of it.
        self._with_bets_down = None  # The table, as it was then.

    def place_in(self, table):
        return next((each for each in table["players"] if each["player"] == self.number), None)

    def hear(self, response, request=None):
        request, self._asking = request or self._asking, None
        kind, body = request.route.rpartition("/")[2], request.body
        if not response.is_success:
            problem = response.json()
            out_of_turn = _OUT_OF_TURN if body.get("action") == "stand" else set()
            assert problem["code"] in _REFUSALS[kind] | out_of_turn, (request, problem)
            self._missing = problem.get("missing", 0)
            return None
        answer = accepted(response)
        if kind == "deposits":
            self._deposited += body["amount"]
        elif kind == "actions":
            said = " ".join(str(body[n]) for n in ("action", "seat", "amount") if n in body)
            assert (answer["id"], body["step"]) not in self._actions
            assert answer["step"] > body["step"]
            self._actions[answer["id"], body["step"]] = said
            self._note(answer)
        else:
            self.number = answer["you"]
            if kind == "bets":
                self._wagers.append([_in_order(body["bets"])])
            elif kind == "leave" and "seat" in body and self._with_bets_down:
                self._take_back(body["seat"], answer)
            self._with_bets_down = answer if self._bets_in(answer) else None
        self.answered.append((request, response.content))
        return answer

    def look(self, http=None):
        """Bets that are down stay down, until they are dealt or the player is told why not."""
        table = self._get(f"tables/{self.table.id}", http)
        if (before := self._with_bets_down) and not self._asking:
            assert self._bets_in(table) == ([] if self._is_dealt(table) else self._bets_in(before))
        return table

    def fetch(self, id, http=None):
        return self._note(self._get(f"rounds/{id}", http))

    def bet(self, bets):
        return self.ask(f"tables/{self.table.id}/bets", {"bets": bets})

    def act(self, round, action, **fields):
        body = {"step": round["step"], "action": action, **fields}
        return self.ask(f"rounds/{round['id']}/actions", body)

    def check_nothing_is_lost(self, http):
        self.look(http)
        for id in self.rounds:
            self.fetch(id, http)

    def check_rounds(self, http, stored_actions):
        """Each holds what the player asked for, once. All else is the house passing for them."""
        wagers = iter(self._wagers)
        assert self.rounds.keys() <= stored_actions.keys()
        for id, everyones in stored_actions.items():
            round, own = self.fetch(id, http), self.own_among(everyones)
            asked = {step: said for (its, step), said in self._actions.items() if its == id}
            assert asked.items() <= dict(enumerate(own)).items()
            assert {said for step, said in enumerate(own) if step not in asked} <= set(PASSES)
            bets = [bet for bet in round["bets"] if bet["player"] == self.number]
            later = [f"{b['bet']} {b['seat']} {b['amount']}" for b in bets if b["bet"] == LATE_BET]
            assert later == [said for said in own if said.startswith(LATE_BET)]
            opening = [bet for bet in bets if bet["bet"] not in (LATE_BET, "insurance")]
            # This uses them up, so none is dealt twice.
            assert any(_in_order(opening) in each for each in wagers), (opening, self._wagers)

    def own_among(self, stored_actions):
        parts = (action.split(": ") for action in json.loads(stored_actions))
        return [said for player, said in parts if int(player) == self.number]

    def _take_back(self, seat, table):
        """The seat's bets come back and the others stand, unless the deal came first."""
        (whole,) = self._wagers[-1]
        rest = [bet for bet in whole if bet[0] != seat]
        if self._is_dealt(table):
            self._wagers[-1].append(rest)
        else:
            assert _in_order(self._bets_in(table)) == rest
            self._wagers[-1] = [rest]

    def _is_dealt(self, table):
        """Or refused at the deal, since bets were last seen down."""
        return table["round"] != self._with_bets_down["round"] or table["refused"]

    def _get(self, route, http):
        if is_unavailable(response := Player(http or self._reach(), self.token).get(route)):
            raise CannotLook
        return accepted(response)

    def _bets_in(self, table):
        return (self.place_in(table) or {"bets": []})["bets"]

    def _note(self, round):
        """A late answer is of an earlier moment than the last look."""
        known = self.rounds.get(round["id"], round)
        earlier, later = sorted([known, round], key=lambda each: len(each["events"]))
        assert later["events"][: len(earlier["events"])] == earlier["events"]
        self.rounds[round["id"]] = later
        return round

    def _choose(self):
        if self._missing:
            amount, self._missing = self._missing + self._chance.randrange(20_000), 0
            return "deposits", {"amount": amount}
        chance, table, here = self._chance, self.look(), f"tables/{self.table.id}"
        place = self.place_in(table)
        if not place or chance.random() < 0.03:
            return f"{here}/seats", {"seat": chance.choice(SEATS)}
        if chance.random() < 0.04:
            return f"{here}/leave", chance.choice([{}, {"seat": chance.choice(place["seats"])}])
        if table["phase"] == "betting":
            return f"{here}/bets", {"bets": self._opening(table["game"], place["seats"])}
        if table["round"] != table["last_round"]:
            return f"{here}/bets", {"bets": [main(100, place["seats"][0])]}  # Too soon.
        round = self.fetch(table["round"])
        moves = [name for name in round["legal"] if name != LATE_BET]
        body = {"step": round["step"], "action": chance.choice(moves or ["stand"])}
        if round["offers"] and chance.random() < (0.2 if moves else 0.7):
            offer = chance.choice(round["offers"])
            amount = chance.randint(100, offer["max"])
            body |= {"action": LATE_BET, "seat": offer["seat"], "amount": amount}
        return f"rounds/{round['id']}/actions", body

    def _opening(self, game, seats):
        bets = [main(self._chance.randrange(100, 40_000, 2), seat) for seat in seats[:2]]
        if game == "break-the-house":
            bets.append({"seat": seats[0], "bet": game, "amount": 100})
        return [] if self._chance.random() < 0.05 else bets


def _in_order(bets):
    return sorted((bet["seat"], bet["bet"], bet["amount"]) for bet in bets)


class Regular(Gambler):
    """Others' actions move this player's money, so each reply's balance is checked afterwards."""

    def __init__(self, reach, chance, tables):
        super().__init__(reach(), chance)
        self.sitters = [
            Sitter(self.token, random.Random(chance.random()), t, reach) for t in tables
        ]
        self.tabs += self.sitters

    def settle_up(self, http, url):
        ((id,),) = query(url, "SELECT player_id FROM tokens WHERE sha256 = ?", hashed(self.token))
        for sitter in self.sitters:
            sitter.check_rounds(http, dict(query(url, _ROUNDS, id, sitter.table.id)))
        drew = super().settle_up(http, url)
        self._check_balances(query(url, _STATEMENT, id))
        return drew

    def _check_balances(self, statement):
        """Each is one that the wallet really had, while its round stood as the reply shows it."""
        balances = [0, *accumulate(change for change, *_ in statement)]
        assert min(balances) >= 0
        assert balances[-1] == self.balance
        for request, content in (each for tab in self.tabs for each in tab.answered):
            answer = json.loads(content)
            if request.route == "deposits":
                its = [n for n, (change, id, _) in enumerate(statement, 1) if not id]
                then = [n for n in its if statement[n - 1][0] == request.body["amount"]]
            elif "balance" in answer:
                its = [(n, at) for n, (_, id, at) in enumerate(statement, 1) if id == answer["id"]]
                shown = len(answer["events"])
                first = max(n for n, at in its if at < shown)
                then = range(first, min((n for n, at in its if at >= shown), default=len(balances)))
            else:
                continue
            assert answer["balance"] in [balances[n] for n in then], request
