"""Many players at private tables, and two workers on a bad network.

Only the winner of a race is left to the scheduler, and the books are the same whichever it is.
To try more numbers: CUTCARD_FAULT_RUNS=100 pytest tests/faults/test_simulation.py
"""

import random

import pytest

from tests.support.clients.gambler import Gambler, check_the_house
from tests.support.house.simulation import RUNS, Simulation, two_workers

PLAYERS = 10
TURNS = 120


class PrivatePlay(Simulation):
    def __init__(self, workers, chance):
        super().__init__(workers, chance)
        self.gamblers = [
            Gambler(self.any_worker(), random.Random(chance.random())) for _ in range(PLAYERS)
        ]

    def play(self):
        for turn in range(TURNS):
            self.chance.choice([*self.faults, self.crowd_in])(self.chance.choice(self.gamblers))
            if turn % 50 == 49:
                self.restart()

    def crowd_in(self, dealt_to):
        """Several players at one moment, each twice. Only one deals, to keep the seeds in order."""
        others = [each for each in self.chance.sample(self.gamblers, 4) if each is not dealt_to]
        crowd = [dealt_to, *(each for each in others if each.request().route != "rounds")]
        responses = self.send_at_once([each.request() for each in crowd] * 2)
        for gambler, first, second in zip(crowd, responses, responses[len(crowd) :], strict=False):
            assert first.content == second.content
            gambler.hear(first)


@pytest.mark.parametrize("run", RUNS)
def test_faults_never_lose_or_repeat_an_action(fair_casino, tmp_path, monkeypatch, run):
    with two_workers(fair_casino, tmp_path, monkeypatch, run) as workers:
        simulation = PrivatePlay(workers, random.Random(run))
        simulation.no_fault(simulation.gamblers[0])  # FastAPI builds its routes on first use.
        simulation.play()
        assert simulation.broken
        assert check_the_house(fair_casino.http, fair_casino.url, simulation.gamblers)
