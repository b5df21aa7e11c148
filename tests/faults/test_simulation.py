"""Many players and two workers on a bad network. One number fixes the cards and every fault.

Only the winner of a race is left to the scheduler, and the books are the same whichever it is.
To try more numbers: CUTCARD_FAULT_RUNS=100 pytest tests/faults/test_simulation.py
"""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from cutcard.house.players import player_store
from tests.support.clients.gambler import Gambler, check_the_house, is_unavailable
from tests.support.clients.player import outcomes, refused
from tests.support.house.casino import Casino
from tests.support.storage.faults import failing_at

PLAYERS = 10
TURNS = 120


class Simulation:
    def __init__(self, workers, chance):
        self.workers, self.chance = workers, chance
        self.gamblers = [
            Gambler(self.any_worker(), random.Random(chance.random())) for _ in range(PLAYERS)
        ]
        self.broken = 0

    def any_worker(self):
        return self.chance.choice(self.workers).http

    def play(self):
        faults = [self.no_fault, self.lose_the_reply, self.break_the_transaction]
        faults += [self.deliver_late, self.click_twice, self.crowd_in]
        for turn in range(TURNS):
            self.chance.choice(faults)(self.chance.choice(self.gamblers))
            if turn % 50 == 49:
                self.chance.choice(self.workers).restart()

    def no_fault(self, gambler):
        gambler.hear(gambler.request().send(self.any_worker()))

    def lose_the_reply(self, gambler):
        gambler.request().send(self.any_worker())

    def break_the_transaction(self, gambler):
        with failing_at(self.chance.randrange(20)) as fault:
            response = gambler.request().send(self.any_worker())
        if is_unavailable(response):
            assert fault.struck
            self.broken += 1
        else:
            gambler.hear(response)

    def deliver_late(self, gambler):
        """A copy of an old request arrives after newer ones, with its key or without."""
        if gambler.answered:
            request, answer = self.chance.choice(gambler.answered)
            assert request.send(self.any_worker()).content == answer
            if "step" in request.body:
                refused(request._replace(key=None).send(self.any_worker()), 409, "stale-step")

    def click_twice(self, gambler):
        """Under two keys. The step lets only one through."""
        request = gambler.request()
        if "step" in request.body:
            clicks = [request, request._replace(key=f"{request.key} again")]
            responses = self.at_once(clicks)
            assert outcomes(responses) in (["accepted", "stale-step"], ["not-enough-money"] * 2)
            won = responses[1].is_success
            gambler.hear(responses[won], clicks[won])

    def crowd_in(self, dealt_to):
        """Several players at one moment, each twice. Only one deals, to keep the seeds in order."""
        others = [each for each in self.chance.sample(self.gamblers, 4) if each is not dealt_to]
        crowd = [dealt_to, *(each for each in others if each.request().route != "rounds")]
        responses = self.at_once([each.request() for each in crowd] * 2)
        for gambler, first, second in zip(crowd, responses, responses[len(crowd) :], strict=False):
            assert first.content == second.content
            gambler.hear(first)

    def at_once(self, requests):
        barrier, workers = Barrier(len(requests)), [self.any_worker() for _ in requests]

        def send(request, http):
            barrier.wait()
            return request.send(http)

        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(send, requests, workers))


@pytest.mark.parametrize("run", range(int(os.environ.get("CUTCARD_FAULT_RUNS", "1"))))
def test_faults_never_lose_or_repeat_an_action(fair_casino, tmp_path, monkeypatch, run):
    seeds = random.Random(f"seeds {run}")
    monkeypatch.setattr(player_store, "new_server_seed", lambda: seeds.randbytes(32))
    with closing(Casino(tmp_path, url=fair_casino.url)) as second_worker:
        simulation = Simulation([fair_casino, second_worker], random.Random(run))
        simulation.no_fault(simulation.gamblers[0])  # FastAPI builds its routes on first use.
        simulation.play()
        assert simulation.broken
        assert check_the_house(fair_casino.http, fair_casino.url, simulation.gamblers)
