"""The simulation at two shared tables, whose players sit at both and also play privately.

Here the winner of a race changes what is dealt next, so a number need not give the same run twice.
To try more: CUTCARD_FAULT_RUNS=100 pytest tests/faults/test_shared_simulation.py
"""

import random
import time
from contextlib import suppress

import pytest

from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.tables.shared.seating import LONGEST_CLOCK_S
from cutcard.house.tables.shared.timekeeper import Timekeeper
from tests.support.clients.gambler import check_the_house
from tests.support.clients.player import Player, accepted, main, outcomes, refused
from tests.support.clients.regular import LATE_BET, SEATS, Regular, unhurried_tables
from tests.support.clients.table import wind_on
from tests.support.house.simulation import RUNS, Simulation, at_once, two_workers

PLAYERS = 4
TURNS_BETWEEN_RACES = 20
MOST_STEPS = 2000  # Only so that a table that is stuck fails the test.


class SharedPlay(Simulation):
    def __init__(self, workers, chance):
        super().__init__(workers, chance, longest_transaction=30)
        self.tables = unhurried_tables(self.any_worker())
        self.regulars = [
            Regular(self.any_worker, random.Random(chance.random()), self.tables)
            for _ in range(PLAYERS)
        ]
        self.tabs = [tab for regular in self.regulars for tab in regular.tabs]
        for worker in workers:  # FastAPI builds its routes on first use.
            Player(worker.http, self.regulars[0].token).me()

    def play(self):
        races = [self.reach_for_one_seat, self.bet_at_once, self.bet_as_the_hole_card_is_shown]
        races += [self.act_as_time_runs_out, self.bet_as_time_runs_out, self.stake_it_all_thrice]
        races += [self.give_up_a_seat_before_the_deal, self.break_the_timekeeper]
        for race in races:
            for _ in range(TURNS_BETWEEN_RACES):
                fault = self.chance.choice([*self.faults, self.crowd_in])
                awaited = self.awaited_at(table := self.chance.choice(self.tables), self.see(table))
                fault(self.chance.choice(self.chance.choice([awaited, awaited, self.tabs])))
            for tab in self.tabs:
                tab.get_last_answer(self.any_worker())
            race(self.chance.choice(self.tables))
            if self.chance.random() < 0.3:
                self.restart()

    def crowd_in(self, first):
        crowd = [first, *(tab for tab in self.chance.sample(self.tabs, 5) if tab is not first)]
        for tab in crowd:
            tab.request()
        self.each_twice(crowd)

    def reach_for_one_seat(self, table):
        self.clear(table)
        rivals = self.sitters_at(table)
        for sitter in rivals:
            sitter.ask(f"tables/{table.id}/seats", {"seat": 1})
        assert outcomes(self.each_twice(rivals)) == ["accepted", *["seat-taken"] * (PLAYERS - 1)]

    def bet_at_once(self, table):
        state, sitters = self.ready_to_bet(table)
        before = self.rounds_at(table)
        for sitter in sitters:
            sitter.bet(_least_bet(sitter, state))
        assert outcomes(self.each_twice(sitters)) == ["accepted"] * len(sitters)
        (dealt,) = self.rounds_at(table).keys() - before.keys()
        assert {sitter.look()["round"] for sitter in sitters} == {dealt}

    def bet_as_the_hole_card_is_shown(self, _):
        """One who has said no-more-bets thinks again, as the last of the others says it."""
        table = self.tables[0]

        def last_and_late(state):
            last, *others = self.awaited_at(table, state)
            if state["phase"] != "playing" or others:
                return None
            if (round := last.fetch(state["last_round"]))["phase"] != "last-call":
                return None
            dealt_in = {bet["player"] for bet in round["bets"]} - {last.number}
            others = (each for each in self.sitters_at(table) if each.number in dealt_in)
            late = next((each for each in others if each.fetch(round["id"])["offers"]), None)
            return late and (last, late, late.rounds[round["id"]])

        last, late, before = last_and_late(self.play_until(table, last_and_late))
        self.post(late, "deposits", amount=100)
        seat = before["offers"][0]["seat"]
        requests = [
            last.act(last.fetch(before["id"]), "no-more-bets"),
            late.act(before, LATE_BET, seat=seat, amount=100),
        ]
        shown, bet = self.send_at_once(requests)
        assert last.hear(shown)["finished"]
        if not late.hear(bet):
            refused(bet, 409, "round-over")
        after = late.fetch(before["id"])
        its = [
            e["type"] for e in after["events"] if (e.get("bet"), e.get("seat")) == (LATE_BET, seat)
        ]
        its_stake = after["staked"] - before["staked"]
        assert (its, its_stake) == ((["staked", "settled"], 100) if bet.is_success else ([], 0))

    def act_as_time_runs_out(self, table):
        def to_hit(state):
            first = self.awaited_at(table, state)[0]
            return (
                state["phase"] == "playing" and "hit" in first.fetch(state["last_round"])["legal"]
            )

        state = self.play_until(table, to_hit)
        (sitter,) = self.awaited_at(table, state)
        round = sitter.rounds[state["last_round"]]
        response = self.race_the_clock(sitter.act(round, "hit"))
        if not sitter.hear(response):
            refused(response, 409, "stale-step")
        since = sitter.own_among(self.rounds_at(table)[round["id"]])[round["step"] :]
        # The house also answers the last call for one who cannot afford a bet.
        since = [said for said in since if said != "no-more-bets"]
        assert since == ["hit" if response.is_success else "stand"]

    def bet_as_time_runs_out(self, table):
        state, (first, late, *_) = self.ready_to_bet(table)
        before = late.look()["round"]
        first.bet(_least_bet(first, state))
        assert self.no_fault(first)["bets_close_at"]
        response = self.race_the_clock(late.bet(_least_bet(late, state)))
        if not late.hear(response):
            refused(response, 409, "round-open")
        dealt, seen = first.look()["round"], late.look()
        assert state["last_round"] != dealt == seen["last_round"]
        # After a blackjack, the late bet is in time for the next round.
        is_taken = seen["round"] != before or bool(late.place_in(seen)["bets"])
        assert is_taken == response.is_success

    def stake_it_all_thrice(self, _):
        """Each table waits only for two players, who bet in both and privately at one moment."""
        pair = self.chance.sample(self.regulars, 2)
        states = [self.ready_to_bet(table)[0] for table in self.tables]
        for table, state in zip(self.tables, states, strict=True):
            for sitter in self.sitters_at(table):
                if all(sitter not in each.tabs for each in pair):
                    sitter.bet(_least_bet(sitter, state))
                    assert self.no_fault(sitter)
        for regular in pair:
            balance = Player(self.any_worker(), regular.token).me()["balance"]
            stake = min(balance - balance % 2, 50_000)
            for sitter, state in zip(regular.sitters, states, strict=True):
                sitter.bet([main(stake, sitter.place_in(state)["seats"][0])])
            regular.ask("rounds", {"game": "break-the-house-2d", "bets": [main(stake)]})
        self.each_twice([tab for regular in pair for tab in regular.tabs])

    def give_up_a_seat_before_the_deal(self, table):
        """Of a player's three, one goes in good time, and one as the last bets go down."""
        state, (first, *others) = self.ready_to_bet(table)
        here, seats = f"tables/{table.id}", [*first.place_in(state)["seats"], *SEATS[-2:]]
        self.post(first, "deposits", amount=200)
        for seat in seats[1:]:
            self.post(first, f"{here}/seats", seat=seat)
        self.post(first, f"{here}/bets", bets=[main(100, seat) for seat in seats])
        self.post(first, f"{here}/leave", seat=seats.pop())
        first.ask(f"{here}/leave", {"seat": seats[1]})
        for sitter in others:
            sitter.bet(_least_bet(sitter, state))
        left, *_ = self.each_twice([first, *others])
        dealt = first.fetch(first.look()["round"])
        played = [
            b["seat"] for b in dealt["bets"] if (b["player"], b["bet"]) == (first.number, "main")
        ]
        # A round that ends as it is dealt does not hold its seats.
        is_after_deal = not left.is_success or left.json()["round"] == dealt["id"]
        assert played == (seats if is_after_deal else seats[:1])

    def break_the_timekeeper(self, table):
        state = self.play_until(table, lambda state: state["phase"] == "playing")
        steps = {s: s.fetch(state["last_round"])["step"] for s in self.awaited_at(table, state)}
        house = self.chance.choice(self.workers).house
        wind_on(house, LONGEST_CLOCK_S)
        with self.breaking(), suppress(DatabaseUnavailable):
            Timekeeper(house).tick()
        Timekeeper(house).tick()
        for sitter, step in steps.items():
            assert sitter.fetch(state["last_round"])["step"] > step

    def race_the_clock(self, request):
        house = self.chance.choice(self.workers).house
        wind_on(house, LONGEST_CLOCK_S)
        head_start_s = self.chance.uniform(0, 0.01)  # A request has further to go.

        def tick():
            time.sleep(head_start_s)
            Timekeeper(house).tick()

        return at_once([self.sending(request), tick])[0]

    def each_twice(self, tabs):
        """A refusal leaves nothing, so the other copy may find the table changed and get in."""
        responses, heard = self.send_at_once([tab.request() for tab in tabs] * 2), []
        for tab, *copies in zip(tabs, responses, responses[len(tabs) :], strict=False):
            assert all(each.status_code < 500 for each in copies)
            assert len({each.content for each in copies if each.is_success}) <= 1
            heard.append(min(copies, key=lambda each: each.status_code))
            tab.hear(heard[-1])
        return heard

    def ready_to_bet(self, table):
        """Everyone has one seat, no bet down, and enough for one."""
        self.clear(table)
        sitters = self.chance.sample(self.sitters_at(table), PLAYERS)
        for sitter, seat in zip(sitters, SEATS, strict=False):
            self.post(sitter, "deposits", amount=100)
            self.post(sitter, f"tables/{table.id}/seats", seat=seat)
        return self.see(table), sitters

    def clear(self, table):
        """All leave at once. The house plays out their hands, and may first deal some more."""
        for sitter in self.sitters_at(table):
            sitter.ask(f"tables/{table.id}/leave", {})
        self.each_twice(self.sitters_at(table))
        assert (self.see(table)["phase"], self.see(table)["players"]) == ("betting", [])

    def play_until(self, table, condition):
        for _ in range(MOST_STEPS):
            if condition(state := self.see(table)):
                return state
            self.no_fault(self.chance.choice(self.awaited_at(table, state)))
        raise AssertionError(state)

    def awaited_at(self, table, state):
        def is_awaited(sitter):
            place = sitter.place_in(state)
            if state["phase"] == "playing":
                return place and place["decides_by"]
            return not (place and place["bets"])

        return list(filter(is_awaited, self.sitters_at(table)))

    def sitters_at(self, table):
        return [regular.sitters[self.tables.index(table)] for regular in self.regulars]

    def see(self, table):
        return accepted(self.any_worker().get(f"/api/v1/tables/{table.id}"))

    def rounds_at(self, table):
        """The stored actions of each."""
        its = "SELECT id, actions FROM rounds JOIN shared_tables USING (table_id) WHERE link = ?"
        return dict(self.workers[0].query(its, table.id))

    def post(self, tab, route, **body):
        tab.ask(route, body)
        assert self.no_fault(tab)


def _least_bet(sitter, state):
    return [main(100, sitter.place_in(state)["seats"][0])]


@pytest.mark.parametrize("run", RUNS)
def test_faults_and_races_never_lose_or_repeat_an_action(
    fair_casino, tmp_path, monkeypatch, caplog, run
):
    with two_workers(fair_casino, tmp_path, monkeypatch, run) as workers:
        for worker in workers:
            worker.keeps_time = True
            worker.restart()
        simulation = SharedPlay(workers, random.Random(run))
        simulation.play()
        assert simulation.broken
        check_the_house(fair_casino.http, fair_casino.url, simulation.regulars)
    assert [line for line in caplog.records if line.threadName == "timekeeper"] == []
